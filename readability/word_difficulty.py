"""How hard a word is, out of context."""

from functools import lru_cache

from corpus_text.words import words
from readability.lexicon import NUMBER, shipped_lexicon

LONGEST_PHRASE = 100


def word_difficulty(word: str) -> float:
    """Return 0 (very easy) to 1 (very hard). A phrase is as hard as its hardest word."""
    return _shipped_difficulty(word[:LONGEST_PHRASE])


@lru_cache(maxsize=2**15)
def _shipped_difficulty(word: str) -> float:
    lexicon = shipped_lexicon()
    parts = [NUMBER if part[0].isdigit() else part.removesuffix("'s") for part in words(word)]
    return round(float(lexicon.columns["difficulty"][lexicon.rows(parts)].max(initial=0)), 3)
