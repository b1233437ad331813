"""Scoring an entry, and comparing two."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.cache import cache
from django.db import transaction

from corpus_text.errors import InputError
from db.bulk import update_rows
from evaluation import scoring
from evaluation.models import Board, BoardLine, Entry, Output
from evaluation.sari import sari, sari_counts
from jobs.models import due_in
from quality.checks.catalogue import CHECKS
from quality.checks.finding import quote
from quality.checks.meaning import find_harm

TOP_GRADES = (6, 9, 12)
LEVELS = ("Grade 6 or below", "Grades 7 to 9", "Grades 10 to 12", "Above grade 12")
COMPARISON_SECONDS = 3600


def score_entry(entry: Entry) -> None:
    outputs = list(entry.outputs.select_related("line").order_by("line__position"))
    lines = [output.line for output in outputs]
    references = [line.references for line in lines]
    if entry.kind == Entry.Kind.REFERENCES:
        references = scoring.hold_out_references(references)[1]
    statistics = scoring.measure(
        [line.original for line in lines], [output.text for output in outputs], references
    )
    # A small group's score would say too much about its references.
    breakdown = _breakdown(statistics, [] if entry.board.is_held_back else lines)
    report = scoring.report(statistics)
    counted = zip(
        outputs,
        scoring.line_sari(statistics),
        statistics.column("harmful_edits"),
        statistics.to_json()["rows"],
        strict=True,
    )
    results = []
    for output, score, is_harmful, counts in counted:
        harms = _harms(output) if is_harmful else []
        fails = bool(harms) or not _beats_a_copy(output, score)
        results.append((score, json.dumps(harms), fails, json.dumps(counts), output.pk))
    with transaction.atomic():
        stored = Entry.objects.filter(pk=entry.pk)
        stored.update(sari=report["sari"], report=report, breakdown=breakdown)
        update_rows(Output, ["sari", "harms", "fails", "counts"], results)


def compare_entries(first: Entry, second: Entry) -> dict[str, scoring.Difference]:
    """Return the first's scores less the second's, with the paired test of each."""
    if not (first.report and second.report):
        raise InputError("One of these entries is still being scored. Try again in a moment.")
    signatures = [first.report["signature"], second.report["signature"]]
    key = f"comparison:{first.pk}:{first.sari}:{second.pk}:{second.sari}"
    made_with, differences = cache.get(key, (None, None))
    if made_with != signatures:
        differences = scoring.compare(*map(_statistics, (first, second), signatures))
        cache.set(key, (signatures, differences), COMPARISON_SECONDS)
    return differences


def _statistics(entry: Entry, signature: str) -> scoring.Statistics:
    rows = list(entry.outputs.order_by("line__position").values_list("counts", flat=True))
    return scoring.Statistics.from_json({"rows": rows, "signature": signature})


def _beats_a_copy(output: Output, score: float | None) -> bool:
    """A deletion never does, and an output that is one of the references always does."""
    line = output.line
    if not output.text:
        return False
    if output.text in line.references:
        return True
    copied = sari(sari_counts(line.original, line.original, line.references)).sari
    return (score or 0) > round(copied, scoring.DIGITS)


def _harms(output: Output) -> list[str]:
    """A finding's own message speaks to a worker, which would be odd beside a system's output."""
    harms = []
    for finding in find_harm([(output.line.original, output.text)])[0].findings:
        title = CHECKS[finding.check].title
        harms.append(f"{title}: {quote(finding.words)}" if finding.words else title)
    return harms


def _breakdown(statistics: scoring.Statistics, lines: Sequence[BoardLine]) -> dict[str, Any]:
    domains, levels = defaultdict(list), defaultdict(list)
    for index, line in enumerate(lines):
        domains[line.domain].append(index)
        if line.level is not None:
            levels[LEVELS[bisect_left(TOP_GRADES, round(line.level))]].append(index)

    def group(name: str, indexes: list[int]) -> dict[str, Any]:
        subset = statistics.subset(indexes)
        return {
            "name": name,
            "lines": len(indexes),
            "scores": scoring.scores(subset),
            "intervals": scoring.intervals(subset),
        }

    return {
        "domain": [group(name, domains[name]) for name in sorted(domains)],
        "level": [group(name, levels[name]) for name in LEVELS if name in levels],
    }


def rescore_outdated() -> None:
    """After an upgrade, scores made by the old rules are made again, on every open board."""
    scored = Entry.objects.filter(board__in=Board.objects.available(), due_at=None)
    signed = scored.filter(report__isnull=False).values_list("pk", "report__signature")
    if ids := [pk for pk, signature in signed if not scoring.is_current(signature)]:
        scored.filter(pk__in=ids).update(**due_in())
