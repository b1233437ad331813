"""Whether a word, or a stretch of text, is English."""

from collections.abc import Container, Sequence
from functools import cache

from corpus_text.words import STOP_WORDS

# English prose is about 45% stop words, and other languages match under 15% of ours by chance.
MIN_STOP_WORD_SHARE = 0.22
MIN_KNOWN_SHARE = 0.65


@cache
def english_words() -> Container[str]:
    from spellchecker import SpellChecker  # Slow to load, and most documents never need it.

    return SpellChecker().word_frequency.dictionary


def is_english(found: Sequence[str]) -> bool:
    """Judge lower-case words. The dictionary settles forms and lists, which have few stop words."""
    if sum(word in STOP_WORDS for word in found) >= MIN_STOP_WORD_SHARE * len(found):
        return True
    return sum(word in english_words() for word in found) >= MIN_KNOWN_SHARE * len(found)
