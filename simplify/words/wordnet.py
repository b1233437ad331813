"""Reads the shipped table of WordNet 3.0, and definitions from an installed WordNet.

`wordnet_table.py` builds the table and describes its layout.
"""

import mmap
import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB
from corpus_text.packed import find_value, table_sections
from simplify.words.data_files import DATA

_REMARK = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
TABLE = DATA / "wordnet.txt.gz"
FILE_SUFFIXES = {NOUN: "noun", VERB: "verb", ADJECTIVE: "adj", ADVERB: "adv"}


class Synset(NamedTuple):
    words: tuple[str, ...]
    hypernyms: tuple[int, ...]
    similar: tuple[int, ...]
    antonyms: tuple[int, ...]
    head: int | None  # The central adjective of the cluster, which holds its antonyms.


class _Table(NamedTuple):
    synsets: list[str]
    senses: list[str]
    verbs: list[str]
    names: frozenset[str]


@cache
def _table() -> _Table:
    synsets, sense_index, verb_index, names = table_sections(TABLE)
    return _Table(synsets, sense_index, verb_index, frozenset(names))


@lru_cache(maxsize=50_000)
def synset(number: int) -> Synset:
    words, *links = _table().synsets[number].split("\t")
    hypernyms, similar, antonyms, head = (tuple(map(int, link.split())) for link in links)
    return Synset(tuple(words.split(",")), hypernyms, similar, antonyms, next(iter(head), None))


def _counted_senses(lemma: str, part: str) -> list[tuple[int, int]]:
    row = find_value(_table().senses, f"{lemma}/{part}")
    entries = (entry.partition(":") for entry in row.split())
    return [(int(number), int(count or 0)) for number, _, count in entries]


@lru_cache(maxsize=50_000)
def senses(lemma: str, part: str) -> dict[int, float]:
    """Return the synsets of a word in WordNet's order, each with its share of the word's uses."""
    counted = _counted_senses(lemma, part)
    weights = {number: count + 2 / rank for rank, (number, count) in enumerate(counted, 1)}
    total = sum(weights.values())
    return {number: weight / total for number, weight in weights.items()}


@lru_cache(maxsize=50_000)
def uses(lemma: str, part: str) -> int:
    """Return how often the word has this part of speech in WordNet's tagged texts."""
    return sum(count for _, count in _counted_senses(lemma, part))


def verb_behind(noun: str) -> str | None:
    """Return the verb from which a noun was made: "inspect" for "inspection"."""
    return find_value(_table().verbs, noun) or None


def is_mostly_a_name(word: str) -> bool:
    return word in _table().names


def installed_folder() -> Path:
    """Return where WordNet's own files are. WNSEARCHDIR is WordNet's own setting."""
    return Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")


def definition(lemma: str, part: str) -> str | None:
    """Return the definition of a word's commonest sense, if WordNet is installed."""
    index_path = installed_folder() / f"index.{FILE_SUFFIXES[part]}"
    if not index_path.is_file():
        return None
    with (
        index_path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as index,
    ):
        position = index.find(f"\n{lemma.replace(' ', '_')} ".encode())
        if position < 0:
            return None
        index.seek(position + 1)
        fields = index.readline().split()
    with index_path.with_stem("data").open("rb") as data:
        data.seek(int(fields[-int(fields[2])]))
        gloss = data.readline().decode().partition("| ")[2]
    # The definition goes into brackets, so it may hold none.
    return _REMARK.sub("", gloss).split(";")[0].strip()
