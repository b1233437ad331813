"""From what people did to rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from simplify.baselines.word_alignment import Aligned
from simplify.systems.examples import Example
from simplify.systems.learned import Rule

MAX_EVIDENCE = 3
LEAST_REWRITES = 2  # One person's choice may be a slip.


class Tally:
    """Counts how often a source is met, and what becomes of it."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.met: dict[str, float] = defaultdict(float)
        self.seen: dict[tuple[str, str], list[Aligned]] = defaultdict(list)

    def rules(self, least_probability: float = 0.01) -> list[Rule]:
        rules = []
        for (source, target), pairs in self.seen.items():
            # The added meeting keeps a source that was met once from looking certain.
            probability = sum(pair.weight for pair in pairs) / (self.met[source] + 1)
            if len(pairs) >= LEAST_REWRITES and probability >= least_probability:
                examples = {pair.example.original: pair.example for pair in pairs}
                counts = (round(probability, 4), len(pairs), len(examples))
                rules.append(Rule(self.kind, source, target, *counts, _varied(examples.values())))
        return sorted(rules, key=lambda rule: (-rule.probability, rule.source, rule.target))


def _varied(examples: Iterable[Example]) -> list[Example]:
    """Prefer short examples from different documents."""
    taken: Counter[str] = Counter()
    ranked: list[tuple[int, int, Example]] = []
    for example in sorted(examples, key=lambda example: len(example.original)):
        ranked.append((taken[example.document], len(ranked), example))
        taken[example.document] += 1
    return [example for *_, example in sorted(ranked)[:MAX_EVIDENCE]]
