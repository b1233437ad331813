"""Takes words apart into lemma and inflection, and puts them together again.

`forms_table.py` builds the dictionary. LemmInflect guesses the forms of words outside it.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from corpus_text.frequency import zipf
from simplify.words.data_files import DATA, find_value, table_sections

TABLE = DATA / "forms.txt.gz"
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
_LONGEST_WORD = 40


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


@cache
def _lemminflect() -> Any:
    import lemminflect  # Takes seconds where spaCy is installed, because it imports spaCy.

    return lemminflect


@lru_cache(maxsize=100_000)
def forms(word: str) -> tuple[Form, ...]:
    """Return every dictionary reading of a word in lower case."""
    readings = (entry.split(":") for entry in find_value(_table().readings, word).split())
    return tuple(Form(lemma, _PART_OF_TAG[tag], tag) for lemma, tag in readings)


@lru_cache(maxsize=100_000)
def guessed_forms(word: str) -> tuple[Form, ...]:
    """Return readings that a word outside the dictionary would have, were it regular."""
    guesses = [Form(word, part, tag) for part, tag in BASE_TAGS.items()]
    if word.endswith(("s", "ed", "ing")) and word.isalpha() and len(word) <= _LONGEST_WORD:
        for part in (NOUN, VERB) if word.endswith("s") else (VERB,):
            for lemma in _lemminflect().getAllLemmasOOV(word, part).get(part, ()):
                if lemma and lemma != word:
                    tags = (tag for tag in TAGS[part] if inflect(lemma, tag) == word)
                    guesses += [Form(lemma, part, tag) for tag in tags]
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
    return " ".join(pieces)


def _inflect_word(lemma: str, part: str, tag: str) -> str:
    if spelling := _spelling(lemma, tag):
        # The dictionary gives mass nouns a plural that nobody writes ("informations").
        rare = part == NOUN and zipf(spelling) < zipf(lemma) - 2
        return lemma if rare else spelling
    regular = _lemminflect().getAllInflectionsOOV(lemma, part)
    return regular.get(tag, (lemma,))[0]
