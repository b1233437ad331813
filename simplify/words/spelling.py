"""The shipped lists are American, but documents and writers need not be."""

from functools import lru_cache

from corpus_text.forms import BASE_TAGS, lemmas
from corpus_text.spelling import american_guesses
from simplify.words import wordnet


@lru_cache(maxsize=100_000)
def american(word: str) -> str:
    """Return "color" for "colour". The two must share a sense, so "mourning" stays as it is."""
    same = (guess for guess in american_guesses(word) if _senses(guess) & _senses(word))
    return next(same, word)


def _senses(word: str) -> set[int]:
    return {
        number
        for lemma in lemmas(word)
        for part in BASE_TAGS
        for number in wordnet.senses(lemma, part)
    }
