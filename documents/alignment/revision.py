"""The second pass: make and undo pairs until each agrees with its clues."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from documents.alignment.pairing import Clues, Pair, Pairing

WEIGHTS = Path(__file__).with_name("weights.json")  # Written by benchmarks.alignment_fit.
MAX_ROUNDS = 8
BATCH = 2_000


class Judge(NamedTuple):
    """A network with one hidden layer, which gives the chance that a pair is right."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def chances(self, clues: list[Clues]) -> list[float]:
        rows = np.fromiter(chain.from_iterable(clues), float).reshape(len(clues), -1)
        hidden = np.maximum(0, rows @ self.hidden + self.hidden_bias)
        odds = hidden @ self.output + self.output_bias
        return ((1 + np.tanh(odds / 2)) / 2).ravel().tolist()


@cache
def fitted_judge() -> Judge:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Judge(*(np.array(stored[name]) for name in Judge._fields))


def revise(pairing: Pairing, judge: Judge) -> dict[Pair, float]:
    """Improve the pairing in place. Return the chance that each call, for or against, is right."""
    calls: dict[Pair, float] = {}
    stale = set(range(len(pairing.lines_of)))
    changed_lines: set[int] = set()
    for round_number in range(MAX_ROUNDS + 1):
        pairs = {(sentence, line) for sentence in stale for line in pairing.options(sentence)}
        pairs.update(pair for pair in calls if pair[0] in stale or pair[1] in changed_lines)
        calls.update(_judge_calls(pairing, judge, iter(sorted(pairs))))
        wrong = sorted((chance, pair) for pair, chance in calls.items() if chance < 0.5)
        if not wrong or round_number == MAX_ROUNDS:
            break

        # A change alters the clues around it, so those calls wait for the next round.
        stale, changed_lines = set(), set()
        for _, (sentence, line) in wrong:
            if sentence not in stale and line not in changed_lines:
                pairing.flip((sentence, line))
                changed_lines.add(line)
                stale.update(range(max(sentence - 1, 0), min(sentence + 2, len(pairing.lines_of))))
    return calls


def _judge_calls(
    pairing: Pairing, judge: Judge, pairs: Iterator[Pair]
) -> Iterator[tuple[Pair, float]]:
    while batch := list(islice(pairs, BATCH)):
        chances = judge.chances([pairing.clues(pair) for pair in batch])
        for pair, chance in zip(batch, chances, strict=True):
            yield pair, chance if pairing.has(pair) else 1 - chance
