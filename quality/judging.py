"""From answers to verdicts, in two steps.

`examine` is costly and depends only on the two texts, so its evidence can be stored. `decide` is
cheap, and is run again when peers arrive or the rules change.
"""

import zlib
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.errors import ModelUnavailable
from corpus_text.models.store import fetch_meaning_models
from quality.briefed import examine_briefed
from quality.checks.catalogue import CHECKS, FACT_CHECKS
from quality.checks.conduct import Attempt, check_conduct
from quality.checks.evidence import (
    Evidence,
    check_changed,
    check_unchanged,
    examine,
    is_improved_by_most,
)
from quality.checks.finding import Finding
from quality.checks.meaning import MODEL, Weights, meaning_signature
from quality.checks.peers import compare_peers
from quality.checks.rules import Rules
from quality.checks.wrappers import check_wrapper
from quality.ranking import rank
from readability.scoring import signature as level_signature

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
    """`meaning` is the probability that the answer is faithful, and `level` its reading level.

    `rank` is higher for a better answer to the same original.
    """

    verdict: Verdict
    findings: tuple[Finding, ...]
    meaning: float
    level: float
    rank: float


def signature() -> str:
    """Name the method of judging. Evidence with another signature is out of date."""
    return f"{meaning_signature()}|levels:{zlib.crc32(level_signature().encode()):08x}"


def judge(
    groups: Sequence[tuple[str, Sequence[Attempt]]], rules: Rules, brief: Brief = NO_BRIEF
) -> list[list[Judgement]]:
    """Judge each group: an original with all the answers to it. The model is fetched if need be."""
    fetch_meaning_models()
    pairs = [(original, a.wording(original)) for original, attempts in groups for a in attempts]
    evidence = iter(examine_briefed(pairs, [brief] * len(pairs)))
    return [
        decide(original, attempts, list(islice(evidence, len(attempts))), rules)
        for original, attempts in groups
    ]


def decide(
    original: str,
    attempts: Sequence[Attempt],
    evidence: Sequence[Evidence],
    rules: Rules,
    fit: Weights | None = None,
) -> list[Judgement]:
    """Judge all the answers to one original, given the evidence on each and a pool's own fit."""
    refused = [_verdict(item.findings, rules) == "excluded" for item in evidence]
    peers = [attempt for attempt, out in zip(attempts, refused, strict=True) if not out]
    standings = iter(compare_peers(original, peers, rules))
    is_improvable = is_improved_by_most(evidence)
    judgements = []
    for attempt, item, out in zip(attempts, evidence, refused, strict=True):
        meaning = 1 - item.meaning.refitted(fit)
        if out:
            judgements.append(Judgement("excluded", item.findings, meaning, item.level, 0.0))
            continue
        # Among timid answers, the one in real plain language is the outlier.
        is_sound = item.meaning.method == MODEL and meaning >= (1 + rules.min_meaning) / 2
        of_peers = [f for f in next(standings) if not (is_sound and f.check == "outlier")]
        if attempt.wording(original) == original:
            of_text = check_unchanged(original, item, is_improvable, rules)
        else:
            of_text = check_changed(item, meaning, rules)
        wrapper = filter(None, [check_wrapper(original, attempt.wording(original))])
        conduct = check_conduct(original, attempt, rules)
        findings = (*wrapper, *item.findings, *of_text, *of_peers, *conduct)
        score = rank(item, meaning, rules.min_meaning, rules.target_level, attempt.confidence)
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
