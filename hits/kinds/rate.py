"""Rating a simplification."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any

import krippendorff
import numpy as np
from django.db.models import QuerySet

from documents.models import Rewrite, Version
from documents.operations import Operation
from hits.campaigns.sources import blind_order, documents_of, sample
from hits.kinds.base import (
    Kind,
    Question,
    Results,
    accepted_answers,
    details_table,
    rounded_mean,
    summary_table,
)
from hits.models import Campaign
from quality.models import Answer, Pool
from quality.pools.items import NewItem

ASPECTS = {
    "meaning": "The new text means the same as the old.",
    "grammar": "The new text is good English.",
    "simplicity": "The new text is easier to read.",
}
SCALE = {"1": "Not at all", "2": "A little", "3": "In part", "4": "Mostly", "5": "Fully"}
Pair = tuple[str, str]  # An original and a rewrite of it.


class Rate(Kind):
    name = Pool.Kind.RATE.value
    minutes_per_line = 0.4
    asks_lines = False
    aspects, scale = ASPECTS, SCALE

    def choose(self, campaign: Campaign) -> tuple[list[NewItem], dict[str, int]]:
        rewrites = _rewrites(documents_of(campaign))
        pairs = rewrites.order_by("pk").values_list("line__text", "line_id", "text")
        items = [NewItem(text, line, {"rewrite": new}) for text, line, new in pairs if new != text]
        return blind_order(campaign, sample(campaign, items)), {}

    def read(self, question: Question) -> Answer:
        ratings = {
            name: question.choice(name, SCALE, "Pick an answer in each row.") for name in ASPECTS
        }
        return Answer(item=question.item, ratings=ratings)

    def results(self, campaign: Campaign) -> Results:
        rated, sources = accepted_ratings(campaign), _sources(campaign)
        by_source = defaultdict(list)
        for pair, ratings in rated.items():
            for source in sources[pair]:
                by_source[source].append(ratings)
        summary = [[*row, "All", len(rated)] for row in _summary(list(rated.values()))]
        for source, own in sorted(by_source.items()):
            summary += [[*row, source, len(own)] for row in _summary(own)]
        details = [
            [
                *pair,
                len(ratings),
                *(rounded_mean([given[aspect] for given in ratings]) for aspect in ASPECTS),
                "; ".join(sorted(sources[pair])),
            ]
            for pair, ratings in rated.items()
        ]
        figures = ["mean, 1 to 5", "95% low", "95% high", "Krippendorff's alpha"]
        return Results(
            summary_table(["aspect", *figures, "version", "rewrites"], summary),
            details_table(["original", "rewrite", "ratings", *ASPECTS, "version"], details),
        )


def _summary(rated: list[list[dict[str, int]]]) -> Iterator[list[Any]]:
    for aspect in ASPECTS:
        by_item = [[given[aspect] for given in ratings] for ratings in rated]
        means, alpha = [fmean(ratings) for ratings in by_item], agreement(by_item)
        low, high = rating_interval(means) or (None, None)
        yield [aspect, rounded_mean(means), _rounded(low), _rounded(high), _rounded(alpha, 3)]


def _sources(campaign: Campaign) -> defaultdict[Pair, set[str]]:
    """Name the leaderboard entries that gave each rewrite, or else the versions that hold it."""
    sources = defaultdict(set)
    for text, details in campaign.pool.items.values_list("text", "details"):
        if details and "entries" in details:
            sources[text, details["rewrite"]].update(details["entries"])
    if not sources:
        asked = campaign.pool.items.values_list("line__document", "repeats__line__document")
        documents = {pk for row in asked.distinct() for pk in row if pk}
        fields = ("line__text", "text", "version__document__name", "version__slug")
        for original, rewrite, document, slug in _rewrites(documents).values_list(*fields):
            sources[original, rewrite].add(f"{document}/{slug}")
    return sources


def _rewrites(documents: Iterable[int]) -> QuerySet[Rewrite]:
    versions = Version.objects.published().filter(document__in=documents, is_selection=False)
    rewritten = Rewrite.objects.filter(version__in=versions, action=Rewrite.Action.REWRITTEN)
    return rewritten.exclude(operation=Operation.MERGED)  # It says more than its own line.


def _rounded(value: float | None, places: int = 2) -> float | None:
    return None if value is None else round(value, places)


def accepted_ratings(campaign: Campaign) -> dict[Pair, list[dict[str, int]]]:
    answers = accepted_answers(campaign)
    grouped = defaultdict(list)
    for text, details, ratings in answers.values_list("item__text", "item__details", "ratings"):
        grouped[text, details["rewrite"]].append(ratings)
    return grouped


def mean_ratings(campaign: Campaign) -> dict[Pair, dict[str, float]]:
    return {
        pair: {aspect: fmean(given[aspect] for given in ratings) for aspect in ASPECTS}
        for pair, ratings in accepted_ratings(campaign).items()
    }


def rating_interval(item_means: Sequence[float]) -> tuple[float, float] | None:
    """Return Student's 95% interval for the mean over items, or None with fewer than two.

    It takes each item's mean, because the ratings of one item are not independent.
    """
    from scipy.special import stdtrit  # Slow to import, and few pages need it.

    count = len(item_means)
    if count < 2:
        return None
    margin = float(stdtrit(count - 1, 0.975)) * stdev(item_means) / sqrt(count)
    return max(fmean(item_means) - margin, 1), min(fmean(item_means) + margin, len(SCALE))


def agreement(ratings: Sequence[Sequence[int]]) -> float | None:
    """Return Krippendorff's ordinal alpha for each item's ratings, or None if it has no value."""
    scale = [int(point) for point in SCALE]
    counts = np.array([[given.count(n) for n in scale] for given in ratings if len(given) > 1])
    if np.count_nonzero(counts.sum(axis=0)) < 2:
        return None
    return float(
        krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement="ordinal")
    )
