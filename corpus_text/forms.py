"""Takes words apart into lemma and inflection, and puts them together again.

`forms_table.py` builds the dictionary. Words outside it are taken to be regular.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from Stemmer import Stemmer

from corpus_text.frequency import zipf
from corpus_text.packed import find_value, table_sections

TABLE = Path(__file__).parent / "data/forms.txt.gz"
NOUN, VERB, ADJECTIVE, ADVERB = "NOUN", "VERB", "ADJ", "ADV"
BASE_TAGS = {NOUN: "NN", VERB: "VB", ADJECTIVE: "JJ", ADVERB: "RB"}
_DEGREES = {"JJR": "more", "JJS": "most", "RBR": "more", "RBS": "most"}
TAGS = {
    NOUN: ("NN", "NNS"),
    VERB: ("VB", "VBZ", "VBD", "VBN", "VBG"),
    ADJECTIVE: ("JJ", "JJR", "JJS"),
    ADVERB: ("RB", "RBR", "RBS"),
}
_PART_OF_TAG = {tag: part for part, tags in TAGS.items() for tag in tags}
# A noun phrase takes its plural before one of these: "pieces of land".
_AFTER_HEAD_NOUN = frozenset({"of", "to", "for", "in", "on", "who", "you", "owed"})
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
# What an ending does to the letters before it, which "+" parts from it. The first match holds.
_JOINS = [
    (re.compile(joint), spelling)
    for joint, spelling in [
        (r"(?<=[^aeiou])y\+s", "ies"),
        (r"(?<=[^aeiou])y\+ed", "ied"),
        (r"([sxz]|[cs]h)\+s", r"\1es"),
        (r"e\+ed", "ed"),
        (r"(?<=[^eoy])e\+ing", "ing"),
        (r"^([^aeiou]*[aeiou])([bdglmnprt])\+(ed|ing)", r"\1\2\2\3"),
        (r"\+", ""),
    ]
]


class Form(NamedTuple):
    """One way to read a word. "leaves" is (leaf, NOUN, NNS) or (leave, VERB, VBZ)."""

    lemma: str
    part: str  # Of speech
    tag: str  # Penn Treebank


class _Table(NamedTuple):
    readings: list[str]
    inflections: list[str]


@cache
def _table() -> _Table:
    return _Table(*table_sections(TABLE))


@lru_cache(maxsize=100_000)
def forms(word: str) -> tuple[Form, ...]:
    """Return every dictionary reading of a word in lower case."""
    readings = (entry.split(":") for entry in find_value(_table().readings, word).split())
    return tuple(Form(lemma, _PART_OF_TAG[tag], tag) for lemma, tag in readings)


@lru_cache(maxsize=100_000)
def guessed_forms(word: str) -> tuple[Form, ...]:
    """Return readings that a word outside the dictionary would have, were it regular."""
    guesses = [Form(word, part, tag) for part, tag in BASE_TAGS.items()]
    for tag, ending in _ENDINGS.items():
        if word.endswith(ending) and word.isalpha():
            rest = word.removesuffix(ending)
            bases = (rest, f"{rest}e", rest[:-1], f"{rest[:-1]}y", f"{rest[:-2]}y")
            fitting = [base for base in bases if len(base) > 1 and _regular(base, tag) == word]
            if fitting:  # "Skyped" could be from "skyp" or "skype". The commoner is likelier.
                guesses.append(Form(max(fitting, key=zipf), _PART_OF_TAG[tag], tag))
    return tuple(guesses)


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> frozenset[str]:
    """Return the word and every word of which it may be an inflected form."""
    return frozenset({word, *(form.lemma for form in forms(word) or guessed_forms(word))})


def _spelling(lemma: str, tag: str) -> str:
    return find_value(_table().inflections, f"{lemma}:{tag}")


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """Inflect a word, or the head of a phrase: "find out" as VBD is "found out"."""
    part = _PART_OF_TAG[tag]
    if tag == BASE_TAGS[part]:
        return lemma
    if tag in _DEGREES:
        return _spelling(lemma, tag) or f"{_DEGREES[tag]} {lemma}"
    pieces = lemma.split(" ")
    head = 0
    if part == NOUN:
        ends = (i for i, piece in enumerate(pieces[1:]) if piece in _AFTER_HEAD_NOUN)
        head = next(ends, len(pieces) - 1)
    pieces[head] = _inflect_word(pieces[head], part, tag)
    if part == NOUN and pieces[head + 1 : -1][:1] == ["who"]:  # "persons who apply"
        verb = pieces[head + 2]
        base = next((form.lemma for form in forms(verb) if form.tag == "VBZ"), verb)
        pieces[head + 2] = "are" if base == "be" else base
    return " ".join(pieces)


def _inflect_word(lemma: str, part: str, tag: str) -> str:
    if spelling := _spelling(lemma, tag):
        # The dictionary gives mass nouns a plural that nobody writes ("informations").
        rare = part == NOUN and zipf(spelling) < zipf(lemma) - 2
        return lemma if rare else spelling
    return _regular(lemma, tag)


def _regular(lemma: str, tag: str) -> str:
    joined = f"{lemma}+{_ENDINGS[tag]}"
    return next(joint.sub(spelling, joined) for joint, spelling in _JOINS if joint.search(joined))


def is_base_verb(word: str) -> bool:
    """Whether a word can open an order: "pay", but not "pays" or "paid"."""
    return any(form.tag == "VB" for form in forms(word))


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Return one key for a lower-case word's whole family: "paid", "pays" and "payment"."""
    # Twice, so that "findings" ends where "finding" does.
    base = _uninflected(_uninflected(word))
    if base.endswith("ment") and is_base_verb(base[:-4]):
        base = base[:-4]  # The stemmer leaves this ending on a short verb.
    # A stemmer has state and may not be shared between threads. Making one is cheap.
    return Stemmer("english", 0).stemWord(base)


def _uninflected(word: str) -> str:
    return next((form.lemma for form in forms(word) if form.tag in _ENDINGS), word)
