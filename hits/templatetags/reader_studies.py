"""Drawing a reader study's results, and what it can detect."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from django import template
from django.db.models import QuerySet

from documents.models import Document, Version
from hits.models import Campaign
from hits.models.campaigns import MAX_ANSWERS_PER_LINE
from hits.reader_studies import design
from hits.reader_studies.findings import Finding, Interval
from hits.reader_studies.published import Published, results_of, results_on

register = template.Library()
register.simple_tag(results_of, name="reader_results_of")


@register.simple_tag
def reader_results_in(documents: QuerySet[Document]) -> list[Published]:
    return results_on(Version.objects.published().filter(document__in=documents))


@register.inclusion_tag("hits/reader_studies/size.html")
def study_size(campaign: Campaign) -> dict[str, Any]:
    study, readers = campaign.reader_study, campaign.pool.wanted
    return {
        "campaign": campaign,
        "is_ready": study.passages.filter(questions__isnull=False).exists(),
        "count": study.passages.count(),
        "gain": design.detectable_gain(study),
        "more": (more := min(2 * readers, MAX_ANSWERS_PER_LINE)),
        "gain_with_more": more > readers and design.detectable_gain(study, more),
        "partial": sum(
            any(text.uncovered for text in texts) for _, texts in design.overview(study)
        ),
    }


@register.filter
def points(share: float) -> str:
    return f"{100 * share:.0f}"


@register.inclusion_tag("hits/reader_studies/charts.html")
def study_charts(findings: Sequence[Finding]) -> dict[str, Any]:
    shares, gains, times, changes = (
        [(one.version, interval) for one in findings if (interval := getattr(one, name))]
        for name in ("share_right", "difference", "seconds", "time_change")
    )
    widest, longest, most = (
        max((abs(end or 0) for _, one in rows for end in one), default=0)
        for rows in (gains, times, changes)
    )
    widest, most = (min(ceil(10 * end + 0.01) / 10, 1) for end in (widest, most))
    longest = 10 * ceil(min(longest, 3 * max((one.value for _, one in times), default=0)) / 10)
    charts = [
        _chart("Answers that were right", shares, (0, 1), 100, "{:.1f}", "%"),
        _chart(
            "Difference from the original", gains, (-widest, widest), 100, "{:+z.1f}", " points"
        ),
        _chart("Typical reading time", times, (0, longest), 1, "{:,.1f}", " s"),
        _chart("Change in reading time", changes, (-most, most), 100, "{:+z,.0f}", "%"),
    ]
    verdicts = [
        (one.version, one.difference, one.time_change) for one in findings if one.difference
    ]
    return {"charts": [chart for chart in charts if chart["rows"]], "verdicts": verdicts}


def _chart(
    caption: str,
    rows: list[tuple[str, Interval]],
    ends: tuple[float, float],
    scale: int,
    form: str,
    unit: str,
) -> dict[str, Any]:
    def place(value: float) -> str:
        return f"{min(max((value - ends[0]) / (ends[1] - ends[0]), 0), 1):.1%}"

    def drawn(name: str, one: Interval) -> dict[str, Any]:
        value, low, high = (None if end is None else form.format(scale * end) for end in one)
        return {
            "name": name,
            "value": f"{value}{unit}",
            "range": f"{low} to {high}" if low else "too few to tell",
            "at": [place(end) for end in one if end is not None],
            "is_clear": ends[0] < 0 and one.sign,
        }

    return {
        "caption": caption,
        "rows": [drawn(*row) for row in rows],
        "ends": [f"{scale * end:{'+' * (ends[0] < 0)},.0f}" for end in ends],
        "has_zero": ends[0] < 0,
    }
