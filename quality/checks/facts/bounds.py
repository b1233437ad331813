"""Limits on numbers: "65 or older" is not "over 65", and "up to $500" is not "$500"."""

from collections.abc import Iterator
from itertools import permutations

from quality.checks.facts.messages import changed, dropped
from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.quantities import PERIODS, Value, quantities
from quality.checks.finding import Finding

KINDS = ("inclusive", "exclusive")
ADVICE = "Check whether the number itself counts."
# One more or less matters in an age or a count. "Over $5,000" is fairly put as "$5,000 or more".
MAX_COUNT = 100


def check_bounds(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if not (original.has(*KINDS) and rewrite.has(*KINDS)) or original.is_story:
        return
    for old_kind, new_kind in permutations(KINDS):
        before, after = _limits(original, old_kind), _limits(rewrite, new_kind)
        kept = _limits(rewrite, old_kind)
        for value, (old, was) in before.items():
            if value in after and value not in kept:
                new, now = after[value]
                # Opposite sides go with a "not": "at least 18" is "not under 18".
                if not set(original[old].poles).isdisjoint(rewrite[new].poles):
                    yield changed("changed_number", [was], [now], ADVICE)


def check_lost_limit(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    """Find a limit that became a set amount or day: "before May 5" turned into "on May 5"."""
    if original.is_story or rewrite.has("limit", "not", *KINDS) or rewrite.words & {"as", "than"}:
        return
    for q in quantities(original):
        # The time that is allowed is a limit in itself: "you have 30 days".
        is_allowance = q.measure in PERIODS and "inclusive" not in original[q.start - 1].marks
        if "limit" in original[q.start - 1].marks and not (is_allowance or q.loose):
            has_day = "digits" in original[q.end].marks  # A month is a quantity of its own.
            words = original.text(q.start - 1, q.end + has_day)
            yield dropped("dropped_number", [words], "This is a limit, not a set amount or day.")


def _limits(line: Passage, kind: str) -> dict[Value, tuple[int, str]]:
    """Map each number with this kind of limit to the place of the limit, and the words of both."""
    limits: dict[Value, tuple[int, str]] = {}
    for place in line.marked(kind)[:REACH]:
        follows_number = line[place].word.startswith(("or ", "and "))
        start = place + 1 + (line[place + 1].word == "than")
        for q in quantities(line):
            is_limited = q.start < place <= q.end if follows_number else q.start == start
            if is_limited and not isinstance(q.value, str) and q.value <= MAX_COUNT:
                limits[q.value] = place, line.text(min(place, q.start), max(place + 1, q.end))
    return limits
