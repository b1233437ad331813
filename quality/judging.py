"""From answers to verdicts, in two steps.

`examine` is costly and depends only on the two texts, so its evidence can be stored. `decide` is
cheap, and is run again when peers arrive or the rules change.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from Levenshtein import ratio

from quality.checks.catalogue import CHECKS, FACT_CHECKS
from quality.checks.conduct import Attempt, check_conduct
from quality.checks.facts import check_facts
from quality.checks.finding import Finding
from quality.checks.garbage import check_garbage
from quality.checks.meaning import meaning_scores
from quality.checks.peers import compare_peers
from quality.checks.rules import Rules
from quality.ranking import rank
from readability.scoring import line_levels

__all__ = ["Attempt", "Evidence", "Judgement", "Rules", "decide", "examine", "judge"]

Verdict = Literal["accepted", "held", "excluded"]


@dataclass(frozen=True)
class Evidence:
    """What the two texts alone say about an answer."""

    findings: tuple[Finding, ...]
    meaning: float
    similarity: float
    level: float
    original_level: float

    def to_json(self) -> dict[str, Any]:
        findings = [[check, message, list(words)] for check, message, words in self.findings]
        return asdict(self) | {"findings": findings}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        findings = (Finding(check, text, tuple(words)) for check, text, words in stored["findings"])
        return cls(**{**stored, "findings": tuple(findings)})


class Judgement(NamedTuple):
    """`level` is the answer's reading level, and `rank` is higher for a better answer."""

    verdict: Verdict
    findings: tuple[Finding, ...]
    meaning: float
    level: float
    rank: float


def judge(groups: Sequence[tuple[str, Sequence[Attempt]]], rules: Rules) -> list[list[Judgement]]:
    """Judge each group: an original with all the answers to it."""
    pairs = [(original, a.wording(original)) for original, attempts in groups for a in attempts]
    evidence = iter(examine(pairs))
    return [
        decide(original, attempts, list(islice(evidence, len(attempts))), rules)
        for original, attempts in groups
    ]


def examine(pairs: Sequence[tuple[str, str]]) -> list[Evidence]:
    """Examine each (original, answer). For "already simple", the answer is the original."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    levels = dict(zip(texts, line_levels(texts), strict=True))
    evidence = []
    for (original, answer), meaning in zip(pairs, meaning_scores(pairs), strict=True):
        refusal = check_garbage(original, answer)
        findings = [refusal] if refusal else check_facts(original, answer)
        similarity = ratio(original, answer)
        evidence.append(
            Evidence(tuple(findings), meaning, similarity, levels[answer], levels[original])
        )
    return evidence


def decide(
    original: str, attempts: Sequence[Attempt], evidence: Sequence[Evidence], rules: Rules
) -> list[Judgement]:
    """Judge all the answers to one original, given the evidence on each."""
    refused = [_verdict(item.findings, rules) == "excluded" for item in evidence]
    peers = [attempt for attempt, out in zip(attempts, refused, strict=True) if not out]
    standings = iter(compare_peers(original, peers, rules))
    judgements = []
    for attempt, item, out in zip(attempts, evidence, refused, strict=True):
        if out:
            judgements.append(Judgement("excluded", item.findings, item.meaning, item.level, 0.0))
            continue
        standing = next(standings)
        findings = (
            *item.findings,
            *_check_thresholds(item, rules),
            *standing.findings,
            *check_conduct(original, attempt, rules),
        )
        gain = item.original_level - item.level
        score = rank(item.meaning, gain, standing.agreement, attempt.confidence)
        verdict = _verdict(findings, rules)
        judgements.append(Judgement(verdict, findings, item.meaning, item.level, score))
    return judgements


def _check_thresholds(item: Evidence, rules: Rules) -> Iterator[Finding]:
    if item.similarity == 1:
        if item.original_level >= rules.hard_level:
            yield Finding("too_near", "This line is hard to read, but it was left as it is.")
        return
    if item.similarity >= rules.near_similarity and item.level >= item.original_level:
        yield Finding("too_near", "This is almost the same as the original.")
    if item.similarity < rules.far_similarity:
        yield Finding("too_far", "This has very little in common with the original.")
    if item.meaning < rules.min_meaning:
        yield Finding("low_meaning", "This may not say the same thing as the original.")
    if item.level - item.original_level > rules.max_level_rise:
        yield Finding("not_simpler", "This is harder to read than the original.")


def _verdict(findings: Sequence[Finding], rules: Rules) -> Verdict:
    effects = {
        CHECKS[finding.check].effect
        for finding in findings
        if rules.hold_changed_facts or finding.check not in FACT_CHECKS
    }
    if "exclude" in effects:
        return "excluded"
    return "held" if "hold" in effects else "accepted"
