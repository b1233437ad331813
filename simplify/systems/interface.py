"""What every simplifier offers, and the checks through which all their output passes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from corpus_text.english import is_foreign
from quality.checks.facts import suspect_facts
from quality.checks.grammar import check_grammar

Item = TypeVar("Item")
# Takes lines, and returns the drafts of each, boldest first. A line may have none.
Simplifier = Callable[[Sequence[str]], list[list[str]]]
# Wraps a stage's items, as tqdm does, so that a caller can show how far the work has come.
Progress = Callable[[Sequence[Item], str], Iterable[Item]]


def silently(items: Sequence[Item], stage: str) -> Iterable[Item]:
    return items


class Output(NamedTuple):
    text: str  # The first draft that passes the checks, or else the original.
    unchecked: str  # The first draft, for measuring what the checks cost.


def passes_checks(original: str, draft: str) -> bool:
    return bool(draft) and not (suspect_facts(original, draft) or check_grammar(original, draft))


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
            yield Output(next((d for d in offered if passes_checks(line, d)), line), offered[0])
