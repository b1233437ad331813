"""Takes words apart into lemma and inflection, and puts them together again."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from corpus_text.frequency import zipf

NOUN, VERB, ADJECTIVE, ADVERB = "NOUN", "VERB", "ADJ", "ADV"
BASE_TAGS = {NOUN: "NN", VERB: "VB", ADJECTIVE: "JJ", ADVERB: "RB"}
_PLURAL_AND_TENSES = {NOUN: ("NNS",), VERB: ("VBZ", "VBD", "VBN", "VBG")}
_DEGREES = {"JJR": "more", "JJS": "most", "RBR": "more", "RBS": "most"}
TAGS = {
    NOUN: ("NN", *_PLURAL_AND_TENSES[NOUN]),
    VERB: ("VB", *_PLURAL_AND_TENSES[VERB]),
    ADJECTIVE: ("JJ", "JJR", "JJS"),
    ADVERB: ("RB", "RBR", "RBS"),
}
# A noun phrase takes its plural before one of these: "pieces of land".
_AFTER_HEAD_NOUN = frozenset({"of", "to", "for", "in", "on", "who", "you", "owed"})
_LONGEST_WORD = 40


class Form(NamedTuple):
    """One way to read a word. "leaves" is (leaf, NOUN, NNS) or (leave, VERB, VBZ)."""

    lemma: str
    part: str  # Of speech
    tag: str  # Penn Treebank


@cache
def _lemminflect() -> Any:
    import lemminflect  # Takes seconds where spaCy is installed, because it imports spaCy.

    return lemminflect


@lru_cache(maxsize=100_000)
def forms(word: str) -> tuple[Form, ...]:
    """Return every dictionary reading of a word in lower case."""
    return tuple(
        Form(lemma, part, tag)
        for part, found in sorted(_lemminflect().getAllLemmas(word).items())
        for lemma in found
        for tag in TAGS.get(part, ())
        if word in _spellings(lemma, part, tag)
    )


@lru_cache(maxsize=100_000)
def guessed_forms(word: str) -> tuple[Form, ...]:
    """Return readings that a word outside the dictionary would have, were it regular."""
    guesses = [Form(word, part, tag) for part, tag in BASE_TAGS.items()]
    if word.endswith(("s", "ed", "ing")) and word.isalpha() and len(word) <= _LONGEST_WORD:
        for part, tags in _PLURAL_AND_TENSES.items():
            for lemma in _lemminflect().getAllLemmasOOV(word, part).get(part, ()):
                if lemma and lemma != word:
                    guesses += [Form(lemma, part, t) for t in tags if inflect(lemma, t) == word]
    return tuple(guesses)


def lemmas(word: str) -> set[str]:
    """Return the word and every word of which it may be an inflected form."""
    return {word, *(form.lemma for form in forms(word) or guessed_forms(word))}


@lru_cache(maxsize=100_000)
def _spellings(lemma: str, part: str, tag: str) -> tuple[str, ...]:
    if tag == BASE_TAGS[part]:
        return (lemma,)
    table = _lemminflect().getAllInflections(lemma, part)
    if tag == "VBN" and tag not in table:
        tag = "VBD"
    found = table.get(tag, ())
    # The dictionary also lists most singulars as plurals, for their use as mass nouns.
    return tuple(word for i, word in enumerate(found) if i == 0 or word != lemma or part != NOUN)


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """Inflect a word, or the head of a phrase: "find out" as VBD is "found out"."""
    part = next(part for part, tags in TAGS.items() if tag in tags)
    if tag == BASE_TAGS[part]:
        return lemma
    if tag in _DEGREES:
        return next(iter(_spellings(lemma, part, tag)), f"{_DEGREES[tag]} {lemma}")
    pieces = lemma.split(" ")
    head = 0
    if part == NOUN:
        ends = (i for i, piece in enumerate(pieces[1:]) if piece in _AFTER_HEAD_NOUN)
        head = next(ends, len(pieces) - 1)
    pieces[head] = _inflect_word(pieces[head], part, tag)
    return " ".join(pieces)


def _inflect_word(lemma: str, part: str, tag: str) -> str:
    if spellings := _spellings(lemma, part, tag):
        # The dictionary gives mass nouns a plural that nobody writes ("informations").
        rare = part == NOUN and zipf(spellings[0]) < zipf(lemma) - 2
        return lemma if rare else spellings[0]
    regular = _lemminflect().getAllInflectionsOOV(lemma, part)
    return regular.get(tag, (lemma,))[0]
