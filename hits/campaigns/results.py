"""What a campaign of ratings, simpler words or definitions found."""

from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from corpus_text.frequency import zipf
from hits.campaigns.ratings import (
    ASPECTS,
    accepted_answers,
    accepted_ratings,
    agreement,
    rating_interval,
)
from hits.models import Campaign
from quality.models import Pool
from quality.reports import ReportTable


class Results(NamedTuple):
    summary: ReportTable
    details: ReportTable


def _summary(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("summary", "Summary of accepted answers", "", rows, columns=columns)


def _details(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("details", "Details", "", rows, columns=columns)


def results(campaign: Campaign) -> Results | None:
    make = _BY_KIND.get(campaign.pool.kind)
    return make(campaign) if make else None


def _accepted_texts(campaign: Campaign) -> QuerySet:
    return accepted_answers(campaign).values_list("item__text", "item__details", "text")


def _rounded(value: float | None, places: int = 2) -> float | None:
    return None if value is None else round(value, places)


def _mean(values: list[Any]) -> float | None:
    return round(fmean(values), 2) if values else None


def _ratings(campaign: Campaign) -> Results:
    rated = accepted_ratings(campaign)
    summary = []
    for aspect in ASPECTS:
        by_item = [[given[aspect] for given in ratings] for ratings in rated.values()]
        means, alpha = [fmean(ratings) for ratings in by_item], agreement(by_item)
        low, high = rating_interval(means) or (None, None)
        summary.append([aspect, _mean(means), _rounded(low), _rounded(high), _rounded(alpha, 3)])
    details = [
        [*pair, len(ratings), *(_mean([given[aspect] for given in ratings]) for aspect in ASPECTS)]
        for pair, ratings in rated.items()
    ]
    return Results(
        _summary(
            ["aspect", "mean, 1 to 5", "95% low", "95% high", "Krippendorff's alpha"], summary
        ),
        _details(["original", "rewrite", "ratings", *ASPECTS], details),
    )


def _substitutes(campaign: Campaign) -> Results:
    given: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for line, details, text in _accepted_texts(campaign):
        given[line, details["word"]][text.lower()] += 1
    rows = [[*key, *top] for key, counts in given.items() for top in counts.most_common()]
    shares = [counts.most_common(1)[0][1] / counts.total() for counts in given.values()]
    summary = [[len(given), sum(counts.total() for counts in given.values()), _mean(shares)]]
    return Results(
        _summary(["words", "answers", "share who gave the top answer"], summary),
        _details(["sentence", "word", "substitute", "workers"], rows),
    )


def _definitions(campaign: Campaign) -> Results:
    right: defaultdict[str, list[bool]] = defaultdict(list)
    for word, details, text in _accepted_texts(campaign):
        right[word].append(text == details["definition"])
    frequency = {word: zipf(word) for word in right}
    bands: defaultdict[int, list[bool]] = defaultdict(list)
    for word, answers in right.items():
        bands[int(frequency[word])] += answers
    summary = [[f"{n} to {n + 1}", len(bands[n]), _mean(bands[n])] for n in sorted(bands)]
    rows = [
        [word, frequency[word], len(answers), _mean(answers)] for word, answers in right.items()
    ]
    return Results(
        _summary(["frequency band (Zipf)", "answers", "share right"], summary),
        _details(["word", "frequency (Zipf)", "answers", "share right"], rows),
    )


_BY_KIND: dict[str, Callable[[Campaign], Results]] = {
    Pool.Kind.RATE: _ratings,
    Pool.Kind.SUBSTITUTE: _substitutes,
    Pool.Kind.DEFINE: _definitions,
}
