"""Finds two parties, or two amounts, that traded what is said of them."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import combinations, islice
from typing import TypeVar

from quality.checks.facts.passage import REACH, Passage

Thing = TypeVar("Thing", bound=Hashable)
JOINS = {"and", "or", "while"}


def find_traded(
    original: Passage, old: Mapping[Thing, int], rewrite: Passage, new: Mapping[Thing, int]
) -> tuple[int, int] | None:
    """Find "$10 for adults and $5 for children" turned into "children pay $10, adults $5".

    `old` and `new` say where each thing stands. The places returned are the original's.
    """
    shared = list(islice((thing for thing in old if thing in new), REACH))
    if len(shared) < 2:
        return None
    before = {thing: _said_of(original, old[thing]) for thing in shared}
    for one, other in combinations(shared, 2):
        of_one, of_other = before[one] - before[other], before[other] - before[one]
        if not (of_one and of_other):
            continue
        by_one, by_other = _said_of(rewrite, new[one]), _said_of(rewrite, new[other])
        if of_one & by_other and of_other & by_one and not (of_one & by_one or of_other & by_other):
            return old[one], old[other]
    return None


@lru_cache(maxsize=512)
def _said_of(line: Passage, place: int) -> set[str]:
    """Return the other words in a term's part of the line."""
    start, end = line.clause_start(place), line.clause_end(place)
    joins = [p for p in range(start, end) if line.terms[p].word in JOINS]
    start = max((p for p in joins if p < place), default=start)
    end = min((p for p in joins if p > place), default=end)
    words = line.terms[start:place] + line.terms[place + 1 : end]
    return {t.key for t in words if t.content and t.marks.isdisjoint(("digits", "numbers", "unit"))}
