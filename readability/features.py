"""Turns lines into the numbers that the level models weigh.

A text's features are rates, so that its level does not grow with its length.
"""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, Self

import numpy as np

from corpus_text.word_classes import CLOSED_TAGS, MARKS, Tag
from corpus_text.words import SPELT
from readability.constructions import count_constructions, tag_mask
from readability.lexicon import COLUMNS, NUMBER, Lexicon
from readability.tokens import Remembered, with_zeros

MEMORY_WORDS = 50  # A rare word that the reader met this recently is no longer new.

_PIECE = re.compile(rf"{SPELT}|[{re.escape(''.join(MARKS))}]|{NUMBER}")
_NUMBER = re.compile(r"\d[\d.,:]*(?<![.,:])(?:st|nd|rd|th|s)?")
_POSSESSIVE = re.compile(r"'[sS]\b")
_SPELLINGS = {"’": "'", " n't": "n't"}
_LINE_START = "1"  # No token of a text that `with_zeros` has been through.

_IS_WORD = ~tag_mask(*MARKS.values())
_IS_CONTENT = ~tag_mask(*CLOSED_TAGS.values(), Tag.NUMERAL)

# The share of words past each edge is a feature of its own: one slope would be too coarse.
_HARDER_BELOW = {"zipf": (2.5, 3, 3.5, 4, 4.5, 5), "spoken_zipf": (2, 3, 4, 5)}
_HARDER_ABOVE = {
    "cefr": (1.5, 2.5, 3.5, 4.5),
    "rating": (2, 2.5, 3, 3.5),
    "syllables": (1.5, 2.5, 3.5),
}


class Sums(NamedTuple):
    """Counts that add up. Each has a row for every line, or one row for a whole text."""

    sentences: np.ndarray
    words: np.ndarray
    log_words: np.ndarray
    content_words: np.ndarray
    content: np.ndarray  # How rare, long and hard the content words are.
    others: np.ndarray  # Names and numbers.
    new_words: np.ndarray
    constructions: np.ndarray

    def total(self) -> "Sums":
        return Sums(*(field.sum(axis=0, keepdims=True) for field in self))

    @classmethod
    def stack(cls, parts: Sequence[Self]) -> Self:
        return cls._make(np.vstack(fields) for fields in zip(*parts, strict=True))


class Tally(NamedTuple):
    sums: Sums
    hardest: np.ndarray  # Each line's hardest word, by several measures.
    word_rows: np.ndarray  # Each word's row in the lexicon.
    word_lines: np.ndarray
    spaced: list[int]  # Each line's length if an address or "W-4" is one word.

    @property
    def lengths(self) -> np.ndarray:
        return self.sums.words[:, 0]


def tally(texts: Sequence[str], lexicon: Lexicon) -> Tally:
    """Read one or more lines. Memory grows with the words, so pass a long text in batches."""
    rows, letters, is_title = _pieces(texts, lexicon)
    tags = lexicon.tags.take(rows)
    is_start = tags == ord(Tag.START)
    starts = np.flatnonzero(is_start)

    def by_line(*columns: np.ndarray) -> np.ndarray:
        return np.add.reduceat(np.array(columns, float), starts, axis=1).T

    values = {name: lexicon.columns[name].take(rows) for name in COLUMNS}
    zipf = values["zipf"]
    is_word, is_unlisted = _IS_WORD.take(tags), tags == ord(Tag.UNLISTED)
    # A name is rare, but does not make a text hard as a rare word does.
    is_name = is_unlisted & (is_title == 1)
    # What no dictionary has is mostly a code, a typo or a word that a PDF broke ("signi cant").
    is_debris = is_unlisted & ~is_name & ((values["spoken_zipf"] == 0) | (letters <= 2))
    is_content = _IS_CONTENT.take(tags) & ~is_name & ~is_debris
    is_known = is_word & ~is_debris
    is_new = is_known & ~_met_recently(rows)

    content = [
        *values.values(),
        letters,
        *(values[name] < edge for name, edges in _HARDER_BELOW.items() for edge in edges),
        *(values[name] > edge for name, edges in _HARDER_ABOVE.items() for edge in edges),
    ]
    words = by_line(is_word)
    sums = Sums(
        sentences=np.ones_like(words),
        words=words,
        log_words=np.log1p(words),
        content_words=by_line(is_content),
        content=by_line(*(column * is_content for column in content)),
        others=by_line(is_name, is_name * zipf, tags == ord(Tag.NUMERAL)),
        new_words=by_line(is_new & (zipf < 3), is_new & (zipf < 4), is_new * (5.5 - zipf).clip(0)),
        constructions=count_constructions(tags, starts),
    )
    hardness = np.array([values["rating"], values["difficulty"], values["cefr"], 8 - zipf])
    hardest = np.maximum.reduceat(hardness * is_content, starts, axis=1).T
    spaced = [text.count(" ") + 1 for text in texts]
    return Tally(sums, hardest, rows[is_known], np.cumsum(is_start)[is_known] - 1, spaced)


def _pieces(texts: Sequence[str], lexicon: Lexicon) -> np.ndarray:
    """Describe the words and marks of the lines, with a newline before each line.

    The three rows are each one's row in the lexicon, its length, and whether it is capitalised.
    """
    joined = with_zeros("".join(["\n" + text.replace("\n", " ") for text in texts]))
    for variant, plain in _SPELLINGS.items():
        joined = joined.replace(variant, plain)
    tokens = joined.replace("\n", f" {_LINE_START} ").split()
    packed = b"".join(map(_remembered(lexicon).__getitem__, tokens))
    return np.frombuffer(packed, np.int32).reshape(-1, 3).T.astype(np.int64, order="C")


@lru_cache(maxsize=2)
def _remembered(lexicon: Lexicon) -> Remembered:
    return Remembered(partial(_pieces_of, lexicon))


def _pieces_of(lexicon: Lexicon, token: str) -> bytes:
    if token == _LINE_START:
        token = "\n"
    elif not token.isalpha():
        token = _NUMBER.sub(NUMBER, _POSSESSIVE.sub("", token))
    described = array("i")
    for piece in _PIECE.findall(token):
        row = lexicon.index.get(piece.lower(), 0)
        described.extend((row, min(len(piece), 20), piece.istitle()))
    return described.tobytes()


def _met_recently(rows: np.ndarray) -> np.ndarray:
    """Mark each word that also came a little earlier. Sorting puts its uses side by side."""
    uses = np.sort(rows << 32 | np.arange(len(rows)))  # By word and then by place, in one number.
    met = np.zeros(len(rows), bool)
    met[uses[1:] & 0xFFFFFFFF] = np.diff(uses) <= MEMORY_WORDS
    return met & (rows != 0)


def _rates(counts: Sequence[np.ndarray], per: np.ndarray) -> np.ndarray:
    """Return rates, damped by a square root: the first rare word matters more than the tenth."""
    return np.sqrt(np.hstack(counts) / np.maximum(per, 1))


def _vocabulary_features(sums: Sums) -> np.ndarray:
    per_word = _rates([sums.content_words, sums.content, sums.others], sums.words)
    return np.hstack([per_word, _rates([sums.content], sums.content_words)])


def lexical_features(sums: Sums) -> np.ndarray:
    return np.hstack([_vocabulary_features(sums), _rates([sums.new_words], sums.words)])


def grammatical_features(sums: Sums) -> np.ndarray:
    per_sentence = _rates([sums.words, sums.log_words, sums.constructions], sums.sentences)
    return np.hstack([per_sentence, _rates([sums.constructions], sums.words)])


def line_features(lines: Tally) -> np.ndarray:
    """Describe each line on its own, so that its level does not depend on its neighbours."""
    sums = lines.sums
    amounts = _rates([sums.content_words, sums.content, sums.others], sums.sentences)
    return np.hstack(
        [_vocabulary_features(sums), grammatical_features(sums), amounts, lines.hardest]
    )
