"""Builds the shipped table from WordNet's database files, which wndb(5WN) describes.

The table has four sections:

1. Synsets, numbered from 0: words, hypernyms, similar synsets, antonyms and cluster head.
2. Senses: "lemma/PART", then "synset:count" for each sense, in WordNet's order.
3. Nouns made from verbs, each with its verb.
4. Ordinary words that are more often names.

Names, and entries of more than three words, are left out.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpus_text.files import decode, read_file
from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB
from corpus_text.packed import index_rows, pack_table
from simplify.words.wordnet import FILE_SUFFIXES

_PARTS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}
_SENSE_KEY_PARTS = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
_ORDINARY = re.compile(r"[a-z][a-z'-]+(?: [a-z'-]+){0,2}")
_MADE_FROM_VERB = ("tion", "sion", "ment", "ance", "ence", "al", "sis", "ure")
_SLUR_AND_OBSCENITY = {"ethnic slur", "obscenity", "disparagement"}

Key = tuple[str, str]  # Part of speech and offset


class _Pointer(NamedTuple):
    symbol: str
    target: Key
    source_word: int  # Counted from 1; 0 means the whole synset.
    target_word: int


class _Entry(NamedTuple):
    words: list[str]
    pointers: list[_Pointer]
    satellite: bool


def _rows(path: Path) -> Iterator[list[str]]:
    for line in decode(read_file(path), str(path)).split("\n"):
        if line and not line.startswith(" "):
            yield line.partition("|")[0].split()


def _read_synsets(folder: Path) -> dict[Key, _Entry]:
    entries = {}
    for part, suffix in FILE_SUFFIXES.items():
        for row in _rows(folder / f"data.{suffix}"):
            after_words = 4 + 2 * int(row[3], 16)
            words = [word.partition("(")[0].replace("_", " ") for word in row[4:after_words:2]]
            pointers = []
            for index in range(int(row[after_words])):
                symbol, offset, letter, ends = row[after_words + 1 + 4 * index :][:4]
                target = (_PARTS[letter], offset)
                pointers.append(_Pointer(symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
            entries[part, row[0]] = _Entry(words, pointers, row[2] == "s")
    return entries


def _is_offensive(entry: _Entry, entries: dict[Key, _Entry]) -> bool:
    usages = (entries[pointer.target] for pointer in entry.pointers if pointer.symbol == ";u")
    return any(_SLUR_AND_OBSCENITY.intersection(usage.words) for usage in usages)


def _synset_row(entry: _Entry, numbers: dict[Key, int]) -> str:
    def links(*symbols: str) -> str:
        targets = (pointer.target for pointer in entry.pointers if pointer.symbol in symbols)
        return " ".join(dict.fromkeys(str(numbers[key]) for key in targets if key in numbers))

    words = ",".join(filter(_ORDINARY.fullmatch, entry.words))
    head = links("&") if entry.satellite else ""
    return "\t".join([words, links("@"), links("&", "$", "^"), links("!"), head])


def _verbs_behind(noun: str, entry: _Entry, entries: dict[Key, _Entry]) -> Iterator[str]:
    for pointer in entry.pointers:
        derived = pointer.symbol == "+" and pointer.target[0] == VERB
        if derived and entry.words[pointer.source_word - 1] == noun:
            verb = entries[pointer.target].words[pointer.target_word - 1]
            if len(verb) < len(noun) and verb[:3] == noun[:3]:
                yield verb


def build_table(folder: Path) -> bytes:
    entries = _read_synsets(folder)
    kept = [
        key
        for key, entry in entries.items()
        if any(map(_ORDINARY.fullmatch, entry.words)) and not _is_offensive(entry, entries)
    ]
    numbers = {key: number for number, key in enumerate(kept)}
    counts = _sense_counts(folder)
    senses, verbs, names = {}, {}, []
    for lemma, part, keys in _read_index(folder):
        counted = [
            f"{numbers[key]}:{counts.get((lemma, part, rank), '')}".rstrip(":")
            for rank, key in enumerate(keys, 1)
            if key in numbers and lemma in entries[key].words
        ]
        if counted and _ORDINARY.fullmatch(lemma):
            senses[f"{lemma}/{part}"] = " ".join(counted)
        if part != NOUN or not lemma.isalpha():
            continue
        first_has_capital = lemma not in entries[keys[0]].words
        if first_has_capital and (counted or (lemma, part, 1) in counts):
            names.append(lemma)
        if lemma.endswith(_MADE_FROM_VERB):
            found = [verb for key in keys for verb in _verbs_behind(lemma, entries[key], entries)]
            if found:
                verbs[lemma] = found[0]
    synsets = [_synset_row(entries[key], numbers) for key in kept]
    return pack_table(synsets, index_rows(senses), index_rows(verbs), names)


def _sense_counts(folder: Path) -> dict[tuple[str, str, int], str]:
    """Return how often each sense was met, by lemma, part of speech and the sense's rank."""
    counts = {}
    for sense_key, rank, count in _rows(folder / "cntlist.rev"):
        lemma, _, place = sense_key.partition("%")
        counts[lemma.replace("_", " "), _SENSE_KEY_PARTS[place[0]], int(rank)] = count
    return counts


def _read_index(folder: Path) -> Iterator[tuple[str, str, list[Key]]]:
    """Yield each lemma and part of speech, with its synsets from the commonest down."""
    for part, suffix in FILE_SUFFIXES.items():
        for row in _rows(folder / f"index.{suffix}"):
            offsets = row[-int(row[2]) :]
            yield row[0].replace("_", " "), part, [(part, offset) for offset in offsets]


def notice(folder: Path) -> str:
    """Return Princeton's licence, which heads each data file and must go with every copy."""
    path = folder / "data.adv"
    lines = decode(read_file(path), str(path)).split("\n")
    numbered = [line.strip() for line in lines if line.startswith(" ")]
    return "".join(line.partition(" ")[2] + "\n" for line in numbered)
