"""Words that must never be offered for each other."""

from collections import defaultdict
from functools import cache, lru_cache

from corpus_text.forms import BASE_TAGS, lemmas
from corpus_text.qualifiers import NEGATIVE_PREFIXES
from simplify.words import wordnet
from simplify.words.data_files import data_lines
from simplify.words.phrases import plain_words

_NEGATIVE_PREFIXES = (*NEGATIVE_PREFIXES, "non-", "mis", "anti")


def are_opposite(word: str, other: str) -> bool:
    """Compare two words or phrases in lower case, in any inflection."""
    if _negates(word, other) or _negates(other, word):
        return True
    return not _opposite_lemmas(word).isdisjoint(_lemmas(other))


@lru_cache(maxsize=20_000)
def _opposite_lemmas(text: str) -> frozenset[str]:
    found: set[str] = set()
    for lemma in _lemmas(text):
        found.update(_contrasts(lemma), *(_antonyms(lemma, part) for part in BASE_TAGS))
    return frozenset(found)


def _lemmas(text: str) -> set[str]:
    first, space, rest = text.partition(" ")
    return {lemma + space + rest for lemma in lemmas(first)}


def _negates(word: str, other: str) -> bool:
    if word.endswith(other):
        return word.removesuffix(other) in (*_NEGATIVE_PREFIXES, "not ")
    return word.endswith("less") and word.removesuffix("less") in (other, other.removesuffix("ful"))


@cache
def _contrast_table() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for line in data_lines("opposites.txt"):
        sides = [set(side.split()) for side in line.split("|")]
        for side in sides:
            for word in side:
                table[word] |= set().union(*sides) - side
    return dict(table)


def _contrasts(lemma: str) -> set[str]:
    return _contrast_table().get(lemma, set())


def _antonym_synsets(number: int) -> list[wordnet.Synset]:
    synset = wordnet.synset(number)
    head = synset if synset.head is None else wordnet.synset(synset.head)
    return [wordnet.synset(antonym) for antonym in {*synset.antonyms, *head.antonyms}]


def _antonyms(lemma: str, part: str) -> frozenset[str]:
    """Return a word's antonyms, their near synonyms, and the opposites of its plain words."""
    plain = plain_words(lemma, part)
    own = [wordnet.synset(number) for number in wordnet.senses(lemma, part)]
    direct: set[str] = set()
    indirect: set[str] = set()
    for number in wordnet.senses(lemma, part):
        for antonym in _antonym_synsets(number):
            direct.update(antonym.words[:1])
            indirect.update(antonym.words)
            indirect.update(w for near in antonym.similar for w in wordnet.synset(near).words)
    # "Commence" has few antonyms of its own, but "start" has.
    for word in (*plain[:1], *(synset.words[0] for synset in own[:1])):
        indirect |= _contrasts(word)
        for number in list(wordnet.senses(word, part))[:2]:
            indirect.update(antonym.words[0] for antonym in _antonym_synsets(number))
    synonyms = {word for synset in own for word in synset.words}
    return frozenset((direct | (indirect - synonyms)) - set(plain))


@lru_cache(maxsize=20_000)
def is_negative(word: str) -> bool:
    """Is the word made by negating another: "ineligible", but not "include"?"""
    stems = {word.removeprefix(prefix) for prefix in _NEGATIVE_PREFIXES} - {word}
    return any(not stems.isdisjoint(_antonyms(word, part)) for part in BASE_TAGS)
