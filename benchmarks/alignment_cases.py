"""Document pairs with known links, built from sets of rewritten sentences."""

import random
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import lines_of
from corpus_text.sentences import split_sentences
from documents.alignment import Link, links_from_corrections

SIMPA_FITTING_LINES = 300  # The rest are held out.

Rewritten = tuple[str, list[str]]  # A line and the sentences of its rewrite.


class Rates(NamedTuple):
    deleted: float = 0.1
    merged: float = 0.1
    inserted: float = 0.1
    moved: float = 0.08


class Case(NamedTuple):
    original: list[str]
    simplified: list[str]
    sources: list[list[int]]

    @property
    def gold(self) -> list[Link]:
        return links_from_corrections(self.sources, len(self.original))


def load(original: Path, simplified: Path) -> list[Rewritten]:
    lines, rewrites = lines_of(original), lines_of(simplified)
    return [(line, split_sentences(text)) for line, text in zip(lines, rewrites, strict=True)]


def load_onestop(path: Path) -> list[Rewritten]:
    """The rows are in the order of their articles, so neighbours share a topic."""
    blocks = path.read_text(encoding="utf-8").split("*******")
    rows = {lines[0]: lines[1] for block in blocks if len(lines := block.strip().split("\n")) == 2}
    return [(line, split_sentences(text)) for line, text in rows.items()]


def build_case(
    rows: list[Rewritten], spare: list[Rewritten], rates: Rates, chance: random.Random
) -> Case:
    """Delete, merge and move rewrites, and insert spare ones. Splits are the writers' own."""
    blocks: list[list[tuple[str, list[int]]]] = []
    line = 0
    while line < len(rows):
        block = [(sentence, [line]) for sentence in rows[line][1]]
        draw = chance.random()
        if draw < rates.merged and line + 1 < len(rows):
            line += 1
            first, *rest = rows[line][1]
            joined = f"{block.pop()[0].rstrip('. ')}, and {first[0].lower()}{first[1:]}"
            block += [(joined, [line - 1, line]), *((sentence, [line]) for sentence in rest)]
        if draw < 1 - rates.deleted:
            blocks.append(block)
        if chance.random() < rates.inserted:
            blocks.append([(chance.choice(spare)[1][0], [])])
        line += 1
    for _ in range(round(rates.moved * len(blocks))):
        moved = blocks.pop(chance.randrange(len(blocks)))
        blocks.insert(chance.randrange(len(blocks) + 1), moved)
    sentences = [sentence for block in blocks for sentence in block]
    return Case(
        [text for text, _ in rows],
        [text for text, _ in sentences],
        [lines for _, lines in sentences],
    )


def build_cases(rows: list[Rewritten], count: int, size: int = 40) -> list[Case]:
    chance = random.Random(0)
    shuffles = (chance.sample(rows, len(rows)) for _ in range(count))
    return [build_case(mixed[:size], mixed[size:], Rates(), chance) for mixed in shuffles]
