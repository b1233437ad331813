"""Judging the parts of one version. No Django."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import Brief
from quality.briefed import Examine, examine_briefed
from quality.checks.finding import Finding
from quality.checks.whole import Unit, check_deleted, check_inserted
from quality.judging import Attempt, Rules, decide, examine


class Judged(NamedTuple):
    findings: Sequence[Finding]
    meaning: float | None = None


def judge_units(units: Sequence[Unit], brief: Brief, run: Examine = examine) -> list[Judged]:
    """Judge each by itself. `Whole.sift` then takes out what the rest of the document explains."""
    linked = [unit for unit in units if all(unit)]
    evidence = iter(examine_briefed(linked, [brief] * len(linked), run))
    judged = []
    for original, rewrite in units:
        if original and rewrite:
            [judgement] = decide(original, [Attempt(rewrite)], [next(evidence)], Rules())
            judged.append(Judged(judgement.findings, judgement.meaning))
        else:
            judged.append(Judged(check_deleted(original) if original else check_inserted(rewrite)))
    return judged
