"""The classic formulas, with textstat's constants and the caller's sentences.

Their words are those that `count_words` counts. They are spelt as textstat spells them, without
punctuation, because the results must equal the ones that people know.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import sqrt
from typing import NamedTuple

from corpus_text.words import DASH
from readability.syllables import look_up

POLYSYLLABLE = 3
LONGEST_WORD = 64  # Longer strings are addresses or junk. Cutting them bounds the cache.

# What textstat drops from a word: all punctuation but the apostrophe of a contraction.
_PUNCTUATION = re.compile(r"[^\w']|'(?![tsd]|ve|ll|re)")


@dataclass
class Counts:
    sentences: int = 0
    words: int = 0
    tokens: int = 0  # Whatever stands between spaces, a lone dash included.
    characters: int = 0
    letters: int = 0
    syllables: int = 0
    polysyllables: int = 0
    unfamiliar: int = 0
    unfamiliar_polysyllables: int = 0


class Formulas(NamedTuple):
    flesch_kincaid: float
    flesch_reading_ease: float
    smog: float
    gunning_fog: float
    coleman_liau: float
    ari: float
    dale_chall: float


def count(sentences: Sequence[str]) -> Counts:
    """Count what the formulas need, looking up each distinct word once."""
    counts = Counts(sentences=len(sentences))
    tokens = Counter(chain.from_iterable(map(str.split, sentences)))

    words: Counter[str] = Counter()
    for token, times in tokens.items():
        parts = [token] if token.isalnum() else DASH.sub(" ", token).split()
        counts.tokens += times * max(len(parts), 1)
        counts.characters += times * len(token)
        for part in parts:
            if word := _PUNCTUATION.sub("", part.replace("’", "'")):
                words[word.lower()] += times

    for word, times in words.items():
        syllables, unfamiliar = look_up(word[:LONGEST_WORD])
        counts.words += times
        counts.letters += times * (len(word) - word.count("'"))
        counts.syllables += times * syllables
        counts.unfamiliar += times * unfamiliar
        if syllables >= POLYSYLLABLE:
            counts.polysyllables += times
            counts.unfamiliar_polysyllables += times * unfamiliar
    return counts


def apply_formulas(counts: Counts) -> Formulas:
    """Return the formulas, unrounded, for counts of at least one word."""
    words = counts.words
    length = words / counts.sentences
    syllables = counts.syllables / words
    unfamiliar = 100 * counts.unfamiliar / words
    return Formulas(
        flesch_kincaid=0.39 * length + 11.8 * syllables - 15.59,
        flesch_reading_ease=206.835 - 1.015 * length - 84.6 * syllables,
        smog=1.043 * sqrt(30 * counts.polysyllables / counts.sentences) + 3.1291,
        gunning_fog=0.4 * (length + 100 * counts.unfamiliar_polysyllables / words),
        coleman_liau=5.8 * counts.letters / words - 29.6 / length - 15.8,
        ari=4.71 * counts.characters / counts.tokens + 0.5 * length - 21.43,
        dale_chall=0.1579 * unfamiliar + 0.0496 * length + (3.6365 if unfamiliar > 5 else 0),
    )
