"""Finds words of similar use in two small shipped tables of word vectors, with no model.

`vector_table.py` builds the tables. The "usage" space knows inflection and register, but only
frequent words. The "meaning" space has rare words too.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from simplify.words.data_files import DATA

TABLE = DATA / "vectors.npz"
USAGE, MEANING = "usage", "meaning"
_NEAREST_AMONG = 15_000  # The most frequent words; a rarer one would be no simpler.


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@dataclass(frozen=True)
class Space:
    words: list[str]  # Most frequent first
    rows: dict[str, int]
    vectors: np.ndarray  # Of unit length

    def total(self, words: Iterable[str]) -> np.ndarray:
        """Add up the vectors of the words that the space has."""
        return self.vectors[[self.rows[word] for word in words if word in self.rows]].sum(axis=0)

    def centre(self, words: Iterable[str]) -> np.ndarray | None:
        """Return the direction of the words that the space has, if it has any."""
        total = self.total(words)
        return unit(total) if total.any() else None

    def nearest(self, vector: np.ndarray, count: int, least_similarity: float) -> list[str]:
        similarities = self.vectors[:_NEAREST_AMONG] @ vector
        rows = np.sort(np.argpartition(-similarities, count)[:count])
        return [self.words[row] for row in rows if similarities[row] >= least_similarity]

    def similarities(self, words: Iterable[str], vector: np.ndarray) -> dict[str, float]:
        """Return the cosine of each word that the space has."""
        known = [word for word in words if word in self.rows]
        cosines = self.vectors[[self.rows[word] for word in known]] @ vector
        return dict(zip(known, cosines.tolist(), strict=True))


@cache
def space(name: str) -> Space:
    with np.load(TABLE) as table:
        words = table[f"{name}_words"].tobytes().decode().split()
        vectors = unit(table[name].astype(np.float32))
    return Space(words, {word: row for row, word in enumerate(words)}, vectors)
