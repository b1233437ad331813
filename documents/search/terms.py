"""What a person typed, as phrases of plain words. Nothing in it is ever query syntax."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

import Stemmer

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.words import STOP_WORDS

MAX_WORDS = 20
_TOKEN = re.compile(r"([^\W_]+)")  # The search index splits words in this way, not as `words` does.
_PHRASE = re.compile(r'["“][^"“”]*["”]|[^\s"“”]+')


def phrases(query: str) -> list[str]:
    """Words in quotation marks, or joined by punctuation as in 32-5A-1, must stand together."""
    found = [words for typed in _PHRASE.findall(clean(query)) if (words := _TOKEN.findall(typed))]
    if sum(map(len, found)) > MAX_WORDS:
        raise InputError(f"Search for at most {MAX_WORDS} words at a time.")
    return [" ".join(words) for words in found]


def common_pairs(text: str) -> list[str]:
    """Return a token for each two very common words that stand together, such as "of0the".

    The index holds these after a line's words. Without them, a phrase like "the the" would be
    tried against nearly every line.
    """
    stems = pairwise(_stems(_TOKEN.findall(text)))
    return [f"{a}0{b}" for a, b in stems if a in _COMMON_STEMS and b in _COMMON_STEMS]


def marked(text: str, query: str) -> list[tuple[str, bool]]:
    """Cut a line into pieces, and say of each whether it is in a word or phrase of the query."""
    pieces = _TOKEN.split(text)  # The words are at the odd places.
    stems = _stems(pieces[1::2])
    found: set[int] = set()
    for phrase in phrases(query):
        wanted = _stems(phrase.split())
        for start in range(len(stems)):
            if stems[start : start + len(wanted)] == wanted:
                found.update(range(2 * start + 1, 2 * (start + len(wanted))))
    runs = groupby(enumerate(pieces), key=lambda placed: placed[0] in found)
    return [("".join(piece for _, piece in run), is_found) for is_found, run in runs]


def _stems(words: Iterable[str]) -> list[str]:
    # Porter's stemmer, as in both databases' indexes. An instance is not safe across threads.
    return Stemmer.Stemmer("porter", maxCacheSize=0).stemWords([word.lower() for word in words])


_COMMON_STEMS = frozenset(_stems(STOP_WORDS))
