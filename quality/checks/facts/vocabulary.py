"""What each word or set phrase means to the fact checks, read from vocabulary.toml."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from corpus_text import qualifiers
from corpus_text.forms import TAGS, VERB, inflect

Phrase = tuple[str, ...]

SHARED_MARKS = {
    "not": qualifiers.NEGATIONS | qualifiers.PROHIBITIONS | qualifiers.EXCEPTIONS,
    "stands_for_not": qualifiers.NEAR_NEGATIONS,
    "forbid": qualifiers.PROHIBITIONS,
    "if": qualifiers.CONDITIONS,
    "when": qualifiers.CIRCUMSTANCES,
}


class Unit(NamedTuple):
    measure: str
    size: float


class Pole(NamedTuple):
    """One side of a pair of opposites, or of a deal."""

    axis: str
    side: int

    def other(self) -> "Pole":
        return Pole(self.axis, 1 - self.side)


@dataclass(slots=True)
class Sense:
    """`value` is read by its mark: a number, a scale, or a place in a series."""

    marks: set[str] = field(default_factory=set)
    poles: list[Pole] = field(default_factory=list)
    party: Pole | None = None
    value: float = 0
    unit: Unit | None = None


class Vocabulary(NamedTuple):
    senses: dict[Phrase, Sense]
    beginnings: frozenset[Phrase]  # The first two words of each set phrase.


@cache
def vocabulary() -> Vocabulary:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    senses: defaultdict[Phrase, Sense] = defaultdict(Sense)

    def mark(entries: str, name: str, value: float = 0) -> list[Sense]:
        marked = [senses[phrase] for phrase in _phrases(entries)]
        for sense in marked:
            sense.marks.add(name)
            sense.value = value or sense.value
        return marked

    for name, entries in table["marks"].items():
        mark(entries, name)
    for name, phrases in SHARED_MARKS.items():
        mark(",".join(phrases), name)
    senses[(",",)].marks.add("break")
    table["opposites"] += "".join(_pairs(table["alternatives"]))
    for name in ("opposites", "small_opposites"):
        for pole, entries in _poles(table[name]):
            for sense in mark(entries, name):
                sense.poles.append(pole)
    for pole, entries in _poles(table["parties"] + table["other_parties"]):
        for sense in mark(entries, "party"):
            sense.party = pole

    for name in ("numbers", "scales"):
        for word, value in table[name].items():
            mark(word, name, value)
    for name, series in table["series"].items():
        for place, spellings in enumerate(series.split(","), 1):
            mark(",".join(spellings.split()), name, place)
    for measure, sizes in table["units"].items():
        for size, entries in sizes.items():
            for sense in mark(entries, "unit"):
                sense.unit = Unit(measure, float(size))
    for entries, meaning in table["quantities"].items():
        value, unit = meaning.split()
        for sense in mark(entries, "quantity", float(value)):
            sense.unit = senses[(unit,)].unit

    beginnings = frozenset(phrase[:2] for phrase in senses if len(phrase) > 1)
    return Vocabulary(dict(senses), beginnings)


def _pairs(lines: str) -> Iterator[str]:
    """Turn the line "a | b | c" into a line of opposites for each two of them."""
    for line in lines.splitlines():
        yield from (f"{one}|{other}\n" for one, other in combinations(line.split("|"), 2))


def _poles(lines: str) -> Iterator[tuple[Pole, str]]:
    for line in filter(None, lines.split("\n")):
        for side, entries in enumerate(line.split("|")):
            yield Pole(line, side), entries


def _phrases(entries: str) -> Iterator[Phrase]:
    for first, *rest in filter(None, map(str.split, entries.split(","))):
        for form in _forms(first):
            yield (form, *rest)


def _forms(entry: str) -> set[str]:
    word = entry.rstrip("+*")
    if not entry.endswith("+"):
        return {word, word + "s"} if entry.endswith("*") else {word}
    british = {f"{word}led", f"{word}ling"} if word.endswith("l") else set()
    return {inflect(word, tag) for tag in TAGS[VERB]} | british
