"""Turns lines into the numbers that the level models weigh.

A text's features are rates, so its level does not depend on its length.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from readability.constructions import (
    CLOSED_TAGS,
    MARKS,
    NUMERAL,
    OTHER,
    count_constructions,
)
from readability.lexicon import COLUMNS, NUMBER, Lexicon

_PIECE = re.compile(rf"[^\W\d_]+(?:'[a-z]+)?|[{re.escape(''.join(MARKS))}]|{NUMBER}", re.I)
_NUMBER = re.compile(r"\d[\d.,:]*(?<![.,:])(?:st|nd|rd|th|s)?")
_SPELLINGS = {"’": "'", "“": '"', "”": '"', "--": "—", "–": "—", "'s ": " ", " n't": "n't"}

_IS_WORD = ~np.isin(np.arange(256), list("".join(MARKS.values()).encode()))
_IS_CONTENT = ~np.isin(np.arange(256), list("".join([*CLOSED_TAGS.values(), NUMERAL]).encode()))

# A model can weigh each band of a column on its own, where one slope would be too coarse.
_BANDS = {
    "zipf": (-2.5, -3, -3.5, -4, -4.5, -5),
    "spoken_zipf": (-2, -3, -4, -5),
    "cefr": (1.5, 2.5, 3.5, 4.5),
    "rating": (2, 2.5, 3, 3.5),
    "syllables": (1.5, 2.5, 3.5),
}


class Tally(NamedTuple):
    """Sums with a row for each line, and the lexicon row and line of every word."""

    words: np.ndarray
    lexical: np.ndarray
    hardest: np.ndarray
    constructions: np.ndarray
    word_rows: np.ndarray
    word_lines: np.ndarray

    def sum_weights(self, weights: np.ndarray) -> np.ndarray:
        """Add up, for each line, a weight that each word of the lexicon has."""
        return np.bincount(self.word_lines, weights[self.word_rows], len(self.words))


def tally(texts: Sequence[str], lexicon: Lexicon) -> Tally:
    """Read one or more lines. Memory grows with the words, so pass a long text in batches."""
    joined = "".join("\n" + text.replace("\n", " ") for text in texts)
    for variant, plain in _SPELLINGS.items():
        joined = joined.replace(variant, plain)
    pieces = _PIECE.findall(_NUMBER.sub(NUMBER, joined))
    rows = lexicon.rows(list(map(str.lower, pieces)))
    tags = lexicon.tags[rows]
    is_start = tags == ord("\n")
    starts = np.flatnonzero(is_start)

    is_word = _IS_WORD[tags]
    # A name is rare, but does not make a text hard as a rare word does.
    is_name = (tags == ord(OTHER)) & np.fromiter(map(str.istitle, pieces), bool, len(pieces))
    is_content = _IS_CONTENT[tags] & ~is_name
    values = {name: lexicon.columns[name][rows] for name in COLUMNS}
    values["letters"] = np.minimum(np.fromiter(map(len, pieces), np.float32, len(pieces)), 20)
    bands = [
        values[name] > edge if edge > 0 else values[name] < -edge
        for name, edges in _BANDS.items()
        for edge in edges
    ]
    content = np.array([*values.values(), *bands], np.float32) * is_content
    others = [is_content, is_name, is_name * values["zipf"], tags == ord(NUMERAL), rows == 0]
    peaks = [values["rating"], values["difficulty"], values["cefr"], 8 - values["zipf"]]
    return Tally(
        words=np.add.reduceat(is_word, starts, dtype=int),
        lexical=np.add.reduceat(np.vstack([*others, content]), starts, axis=1).T,
        hardest=np.maximum.reduceat(np.array(peaks) * is_content, starts, axis=1).T,
        constructions=count_constructions(tags, starts),
        word_rows=rows[is_word],
        word_lines=np.cumsum(is_start)[is_word] - 1,
    )


def lexical_sums(lines: Tally) -> np.ndarray:
    return np.column_stack([lines.words, lines.lexical])


def lexical_features(sums: np.ndarray) -> np.ndarray:
    """Turn `lexical_sums`, of a line or added over a text, into rates per word and content word."""
    words, content = np.maximum(sums[..., :1], 1), np.maximum(sums[..., 1:2], 1)
    return np.concatenate([sums[..., 1:] / words, sums[..., 6:] / content], axis=-1)


def grammatical_sums(lines: Tally) -> np.ndarray:
    words = lines.words
    return np.column_stack([np.ones(len(words)), words, np.log1p(words), lines.constructions])


def grammatical_features(sums: np.ndarray) -> np.ndarray:
    """Turn `grammatical_sums` into rates per sentence and per word, damped by a square root."""
    sentences, words = sums[..., :1], np.maximum(sums[..., 1:2], 1)
    return np.sqrt(np.concatenate([sums[..., 1:] / sentences, sums[..., 3:] / words], axis=-1))


def line_features(lines: Tally) -> np.ndarray:
    return np.column_stack(
        [
            lexical_features(lexical_sums(lines)),
            np.sqrt(lines.lexical),
            lines.hardest,
            grammatical_features(grammatical_sums(lines)),
        ]
    )
