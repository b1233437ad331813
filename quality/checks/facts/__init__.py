"""What the wording alone shows of the facts that a rewrite must keep. No model is needed.

A sure rule is nearly always right, so it warns at submit and holds an answer by itself. The other
rules only raise doubts, which the judgement of meaning weighs.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from Levenshtein import opcodes

from quality.checks.facts.bounds import check_bounds, check_lost_limit
from quality.checks.facts.clauses import doubt_clauses
from quality.checks.facts.names import check_names
from quality.checks.facts.numbers import check_numbers
from quality.checks.facts.obligation import check_obligation, doubt_obligation
from quality.checks.facts.parties import doubt_parties
from quality.checks.facts.passage import Passage, passage
from quality.checks.facts.polarity import check_negation, doubt_polarity
from quality.checks.facts.references import check_blanks, check_references
from quality.checks.facts.weekdays import with_same_days
from quality.checks.finding import Finding

# Raise this with any change to what an answer's evidence holds, or to how it is judged.
RULES_VERSION = 6

Rule = Callable[[Passage, Passage], Iterable[Finding]]
_SURE = (
    check_numbers,
    check_bounds,
    check_lost_limit,
    check_references,
    check_blanks,
    check_names,
    check_negation,
    check_obligation,
)
_DOUBTFUL = (doubt_polarity, doubt_obligation, doubt_parties, doubt_clauses)


class Facts(NamedTuple):
    """Each check id comes at most once."""

    sure: tuple[Finding, ...] = ()
    doubts: tuple[Finding, ...] = ()


def check_facts(original: str, rewrite: str) -> list[Finding]:
    """Return a finding for each kind of fact that the rewrite surely changes, drops or invents."""
    before, after = _read(original, rewrite)
    # Only then can a doubt become sure, and a worker is waiting.
    is_slight = before.is_rule and (_is_swap(before, after) or _is_one_edit(before, after))
    return list(_compare(before, after, _SURE, *[_DOUBTFUL] * is_slight).sure)


def suspect_facts(original: str, rewrite: str) -> list[Finding]:
    """Return the doubts too. That suits a program's small edits, and is too strict for a person."""
    sure, doubts = compare_facts(original, rewrite)
    return [*sure, *doubts]


def compare_facts(original: str, rewrite: str) -> Facts:
    return _compare(*_read(original, rewrite), _SURE, _DOUBTFUL)


def _read(original: str, rewrite: str) -> tuple[Passage, Passage]:
    same_days = rewrite if rewrite == original else with_same_days(original, rewrite)
    return passage(original), passage(same_days)


def _compare(before: Passage, after: Passage, *groups: tuple[Rule, ...]) -> Facts:
    found: dict[str, tuple[Finding, bool]] = {}
    for rules in groups if before is not after else ():
        for finding, is_sure in _apply(rules, before, after):
            found.setdefault(finding.check, (finding, is_sure))
    return Facts(
        tuple(finding for finding, is_sure in found.values() if is_sure),
        tuple(finding for finding, is_sure in found.values() if not is_sure),
    )


@lru_cache(maxsize=512)  # After a warning, a worker sends most of a HIT's answers again.
def _apply(rules: tuple[Rule, ...], before: Passage, after: Passage) -> list[tuple[Finding, bool]]:
    return [
        (finding, _matters(finding, before) if rules is _SURE else _is_bare(finding, before, after))
        for rule in rules
        for finding in rule(before, after)
    ]


def _is_bare(doubt: Finding, original: Passage, rewrite: Passage) -> bool:
    """Whether the doubted edit is all that was done to a rule, so no rewording can explain it."""
    if not original.is_rule or doubt.check == "dropped_item":  # "Null and void" is "void".
        return False
    is_slight = _is_swap if doubt.check == "swapped_parties" else _is_one_edit
    return is_slight(original, rewrite)


def _is_swap(original: Passage, rewrite: Passage) -> bool:
    old, new = original.wording, rewrite.wording
    return len(old) == len(new) and sum(map(ne, old, new)) == 2


def _is_one_edit(original: Passage, rewrite: Passage) -> bool:
    old, new = original.wording, rewrite.wording
    edits = [(edit, end - start) for edit, start, end, *_ in opcodes(old, new) if edit != "equal"]
    return len(edits) == 1 and (edits[0][0] != "replace" or edits[0][1] <= 2)


def _matters(finding: Finding, original: Passage) -> bool:
    """People forgive a detail left out of a story, and a name left out of a description."""
    if finding.check == "dropped_name":
        return original.binds
    return not (finding.check == "dropped_number" and original.is_story)
