"""From answers to verdicts, in two steps.

`examine` is costly and depends only on the two texts, so its evidence can be stored. `decide` is
cheap, and is run again when peers arrive or the rules change.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from corpus_text.errors import ModelUnavailable
from quality.checks.catalogue import CHECKS, FACT_CHECKS
from quality.checks.conduct import Attempt, check_conduct
from quality.checks.evidence import (
    Evidence,
    check_changed,
    check_unchanged,
    examine,
    is_improved_by_most,
)
from quality.checks.facts import RULES_VERSION
from quality.checks.finding import Finding
from quality.checks.meaning import meaning_signature
from quality.checks.peers import compare_peers
from quality.checks.rules import Rules
from quality.ranking import rank

__all__ = [
    "Attempt",
    "Evidence",
    "Judgement",
    "ModelUnavailable",
    "Rules",
    "decide",
    "examine",
    "judge",
    "signature",
]

Verdict = Literal["accepted", "held", "excluded"]


class Judgement(NamedTuple):
    """`level` is the answer's reading level, and `rank` is higher for a better answer."""

    verdict: Verdict
    findings: tuple[Finding, ...]
    meaning: float
    level: float
    rank: float


def signature() -> str:
    """Name all that `examine` depends on. Evidence with another signature is out of date."""
    return f"{meaning_signature()}|checks:{RULES_VERSION}"


def judge(groups: Sequence[tuple[str, Sequence[Attempt]]], rules: Rules) -> list[list[Judgement]]:
    """Judge each group: an original with all the answers to it."""
    pairs = [(original, a.wording(original)) for original, attempts in groups for a in attempts]
    evidence = iter(examine(pairs))
    return [
        decide(original, attempts, list(islice(evidence, len(attempts))), rules)
        for original, attempts in groups
    ]


def decide(
    original: str, attempts: Sequence[Attempt], evidence: Sequence[Evidence], rules: Rules
) -> list[Judgement]:
    """Judge all the answers to one original, given the evidence on each."""
    refused = [_verdict(item.findings, rules) == "excluded" for item in evidence]
    peers = [attempt for attempt, out in zip(attempts, refused, strict=True) if not out]
    standings = iter(compare_peers(original, peers, rules))
    is_improvable = is_improved_by_most(evidence)
    judgements = []
    for attempt, item, out in zip(attempts, evidence, refused, strict=True):
        meaning = item.meaning.score
        if out:
            judgements.append(Judgement("excluded", item.findings, meaning, item.level, 0.0))
            continue
        standing = next(standings)
        if attempt.wording(original) == original:
            of_text = check_unchanged(original, item, is_improvable, rules)
        else:
            of_text = check_changed(item, rules)
        findings = (
            *item.findings,
            *of_text,
            *standing.findings,
            *check_conduct(original, attempt, rules),
        )
        gain = item.original_level - item.level
        score = rank(meaning, gain, standing.agreement, attempt.confidence)
        verdict = _verdict(findings, rules)
        judgements.append(Judgement(verdict, findings, meaning, item.level, score))
    return judgements


def _verdict(findings: Sequence[Finding], rules: Rules) -> Verdict:
    effects = {
        CHECKS[finding.check].effect
        for finding in findings
        if rules.hold_changed_facts or finding.check not in FACT_CHECKS
    }
    if "exclude" in effects:
        return "excluded"
    return "held" if effects else "accepted"
