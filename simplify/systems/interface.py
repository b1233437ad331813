"""What every simplifier offers, and the checks through which all their output passes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from corpus_text.english import is_foreign
from simplify.gate import plain_objections

Item = TypeVar("Item")
# Takes lines, and returns the drafts of each, boldest first. A line may have none.
Simplifier = Callable[[Sequence[str]], list[list[str]]]
# Wraps a stage's items, as tqdm does, so that a caller can show how far the work has come.
Progress = Callable[[Sequence[Item], str], Iterable[Item]]


def silently(items: Sequence[Item], stage: str) -> Iterable[Item]:
    return items


class Approved(str):
    """A draft that has passed the whole gate, with its document's brief."""

    __slots__ = ()


class Output(NamedTuple):
    text: str  # The first draft that passes the checks, or else the original.
    unchecked: str  # The first draft, for measuring what the checks cost.


def passes_checks(original: str, draft: str) -> bool:
    """The baselines get only the part of the gate that needs no model."""
    return isinstance(draft, Approved) or not plain_objections(original, draft)


def simplify_lines(
    simplifier: Simplifier, lines: Iterable[str], batch_lines: int = 50
) -> Iterator[Output]:
    """Yield one output for each line. One that is blank or not English stays as it is."""
    waiting = iter(lines)
    while batch := list(islice(waiting, batch_lines)):
        distinct = [line for line in dict.fromkeys(batch) if line and not is_foreign(line)]
        drafts = dict(zip(distinct, simplifier(distinct), strict=True))
        for line in batch:
            offered = drafts.get(line) or [line]
            passing = (draft for draft in offered if passes_checks(line, draft))
            yield Output(next(passing, line), offered[0])
