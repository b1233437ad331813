"""The classic formulas, with textstat's constants and the caller's sentences.

Their words are those that `count_words` counts. They are spelt as textstat spells them, without
punctuation, because the results must equal the ones that people know.
"""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import sqrt
from typing import NamedTuple

import numpy as np

from corpus_text.words import DASH
from readability.syllables import look_up
from readability.tokens import LONGEST_WORD, Remembered, with_zeros

POLYSYLLABLE = 3
BATCH_SENTENCES = 500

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
    """Count what the formulas need. Each distinct token is read once."""
    tokens: Counter[str] = Counter()
    for start in range(0, len(sentences), BATCH_SENTENCES):
        tokens.update(with_zeros(" ".join(sentences[start : start + BATCH_SENTENCES])).split())
    rows = b"".join(map(remembered_tokens.__getitem__, tokens))
    table = np.frombuffer(rows, np.int32).reshape(-1, len(fields(Counts)) - 1)
    return Counts(len(sentences), *(np.fromiter(tokens.values(), int) @ table).tolist())


def _count_token(token: str) -> bytes:
    """Return its `Counts` after `sentences`, packed so that many add up quickly."""
    words = [token]
    if not token.isalnum():
        parts = DASH.split(token.replace("’", "'"))
        words = [word for part in parts if (word := _PUNCTUATION.sub("", part))]
    letters = syllables = long = unfamiliar = both = 0
    for word in map(str.lower, words):
        own, is_unfamiliar = look_up(word[:LONGEST_WORD])
        letters += len(word) - word.count("'")
        syllables += own
        long += own >= POLYSYLLABLE
        unfamiliar += is_unfamiliar
        both += own >= POLYSYLLABLE and is_unfamiliar
    counts = (len(words), len(words) or 1, len(token), letters, syllables, long, unfamiliar, both)
    return array("i", counts).tobytes()


remembered_tokens = Remembered(_count_token)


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
