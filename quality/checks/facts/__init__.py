"""What the wording alone shows of the facts that a rewrite must keep. No model is needed.

A sure rule is nearly always right, so it warns at submit and holds an answer by itself. The other
rules only raise doubts, which the judgement of meaning weighs.
"""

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
RULES_VERSION = 5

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
    return list(compare_facts(original, rewrite).sure)


def suspect_facts(original: str, rewrite: str) -> list[Finding]:
    """Return the doubts too. That suits a program's small edits, and is too strict for a person."""
    sure, doubts = compare_facts(original, rewrite)
    return [*sure, *doubts]


@lru_cache(maxsize=512)  # After a warning, a worker sends most of a HIT's answers again.
def compare_facts(original: str, rewrite: str) -> Facts:
    if original == rewrite:
        return Facts()
    before, after = passage(original), passage(with_same_days(original, rewrite))
    found: dict[str, tuple[Finding, bool]] = {}
    for rule in (*_SURE, *_DOUBTFUL):
        for finding in rule(before, after):
            is_sure = (
                _matters(finding, before) if rule in _SURE else _is_bare(finding, before, after)
            )
            found.setdefault(finding.check, (finding, is_sure))
    return Facts(
        tuple(finding for finding, is_sure in found.values() if is_sure),
        tuple(finding for finding, is_sure in found.values() if not is_sure),
    )


def _is_bare(doubt: Finding, original: Passage, rewrite: Passage) -> bool:
    """Whether the doubted edit is all that was done to a rule, so no rewording can explain it."""
    old, new = original.wording, rewrite.wording
    if not original.is_rule or doubt.check == "dropped_item":  # "Null and void" is "void".
        return False
    if doubt.check == "swapped_parties":
        return len(old) == len(new) and sum(map(ne, old, new)) == 2
    edits = [(edit, end - start) for edit, start, end, *_ in opcodes(old, new) if edit != "equal"]
    return len(edits) == 1 and (edits[0][0] != "replace" or edits[0][1] <= 2)


def _matters(finding: Finding, original: Passage) -> bool:
    """People forgive a detail left out of a story, and a name left out of a description."""
    if finding.check == "dropped_name":
        return original.binds
    return not (finding.check == "dropped_number" and original.is_story)
