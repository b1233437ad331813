"""Verdicts on ratings, simpler words and chosen definitions."""

from corpus_text.words import words
from quality.checks.catalogue import CHECKS
from quality.checks.finding import Finding
from quality.checks.garbage import check_garbage
from quality.judging import Attempt, Judgement, Rules
from quality.models import Item, Pool

# Silent reading seldom passes 600 words a minute, even when skimming.
LEAST_SECONDS_PER_WORD = 0.1


def judge_other_kind(item: Item, attempt: Attempt, rules: Rules) -> Judgement:
    """An opinion cannot be wrong, and a wrong definition is the result, so few checks apply."""
    findings = []
    if item.pool.kind == Pool.Kind.SUBSTITUTE and (
        refusal := check_garbage((item.details or {}).get("word", ""), attempt.text)
    ):
        findings.append(refusal)
    least = LEAST_SECONDS_PER_WORD * len(words(item.text))
    if rules.check_time and attempt.seconds is not None and attempt.seconds < least:
        findings.append(Finding("too_fast", "This was done too fast to have been read."))
    if any(CHECKS[finding.check].effect == "exclude" for finding in findings):
        return Judgement("excluded", tuple(findings), 0, 0, 0)
    return Judgement("held" if findings else "accepted", tuple(findings), 0, 0, 0)
