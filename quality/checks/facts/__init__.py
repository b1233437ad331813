"""The facts that a rewrite must keep. These checks need no model, and run at submit."""

from functools import lru_cache

from quality.checks.facts.bounds import check_bounds
from quality.checks.facts.conditions import check_conditions
from quality.checks.facts.lists import check_lists
from quality.checks.facts.names import check_names
from quality.checks.facts.numbers import check_numbers
from quality.checks.facts.obligation import check_obligation
from quality.checks.facts.parties import check_parties
from quality.checks.facts.passage import passage
from quality.checks.facts.polarity import check_polarity
from quality.checks.facts.references import check_references
from quality.checks.facts.scope import check_scope
from quality.checks.facts.sequence import check_sequence
from quality.checks.facts.weekdays import with_same_days
from quality.checks.finding import Finding

# Raise this with any change to what the checks find. It is part of an evaluation's signature.
RULES_VERSION = 4

_CHECKS = (
    check_numbers,
    check_bounds,
    check_references,
    check_names,
    check_polarity,
    check_sequence,
    check_obligation,
    check_parties,
    check_conditions,
    check_scope,
    check_lists,
)


def check_facts(original: str, rewrite: str) -> list[Finding]:
    """Return a finding for each kind of fact that the rewrite changes, drops or invents."""
    return [] if original == rewrite else list(_findings(original, rewrite))


@lru_cache(maxsize=512)  # After a warning, a worker sends most of a HIT's answers again.
def _findings(original: str, rewrite: str) -> tuple[Finding, ...]:
    before, after = passage(original), passage(with_same_days(original, rewrite))
    findings: dict[str, Finding] = {}
    for check in _CHECKS:
        for finding in check(before, after):
            findings.setdefault(finding.check, finding)
    return tuple(findings.values())
