"""What training produces: rules with their evidence, and other numbers."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from simplify.systems.examples import Example


class Rule(NamedTuple):
    kind: str  # "word", "phrase", "pattern", "reword", "drop" or "move"
    source: str
    target: str  # Empty for a deletion or a move.
    probability: float  # That an editor who meets the source does this.
    rewrites: int  # In which it was seen
    originals: int  # Of those rewrites
    evidence: list[Example]


class Learned(NamedTuple):
    rules: list[Rule]
    parameters: dict[str, Any]  # Plain JSON values


def by_source(rules: Iterable[Rule], kind: str) -> dict[str, list[Rule]]:
    table = defaultdict(list)
    for rule in rules:
        if rule.kind == kind:
            table[rule.source].append(rule)
    return dict(table)
