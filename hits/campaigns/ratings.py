"""People's ratings of simplifications."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import krippendorff
import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from hits.campaigns.lifecycle import create_campaign
from hits.models import Campaign
from quality.items import NewItem
from quality.models import Answer, Pool, Verdict

ASPECTS = {
    "meaning": "The new text means the same as the old.",
    "grammar": "The new text is good English.",
    "simplicity": "The new text is easier to read.",
}
SCALE = {"1": "Not at all", "2": "A little", "3": "In part", "4": "Mostly", "5": "Fully"}
Pair = tuple[str, str]  # An original and a rewrite of it.


class RatedPair(NamedTuple):
    line_id: int | None
    original: str
    rewrite: str


def start_rating_campaign(owner: User, name: str, pairs: Sequence[RatedPair]) -> Campaign:
    """Return a draft. Workers are never told where a rewrite came from."""
    items = [NewItem(pair.original, pair.line_id, {"rewrite": pair.rewrite}) for pair in pairs]
    return create_campaign(owner, name, kind=Pool.Kind.RATE, items=items, target_level=None)


def accepted_answers(campaign: Campaign) -> QuerySet:
    answers = Answer.objects.filter(verdict__pool=campaign.pool_id)
    return answers.filter(verdict__state=Verdict.State.ACCEPTED).order_by("item", "pk")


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
