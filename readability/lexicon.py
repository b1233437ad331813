"""What is known of each common English word. `corpus fit_readability` makes the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

SHIPPED = Path(__file__).parent / "fitted"
LEXICON_FILE = "lexicon.npz"

UNKNOWN = ""  # Row 0, which stands for every word that the table lacks.
NUMBER = "0"  # Stands for every number.

# Each column is stored in a byte, as a fraction of its greatest value.
COLUMNS = {"zipf": 8, "spoken_zipf": 8, "syllables": 15, "cefr": 7, "rating": 6, "difficulty": 1}


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: Sequence[str]
    tags: np.ndarray  # Each word's `word_class`, as a byte, so that a text's are looked up at once.
    packed: np.ndarray

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return {
            name: column * np.float32(greatest / 255)
            for (name, greatest), column in zip(COLUMNS.items(), self.packed, strict=True)
        }

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Return the row of each lower-case word."""
        return np.fromiter(map(self.index.get, words, repeat(0)), np.int32, len(words))

    def save(self, path: Path) -> None:
        words = np.frombuffer(" ".join(self.words).encode(), np.uint8)
        np.savez_compressed(path, words=words, tags=self.tags, packed=self.packed)


def pack_columns(columns: Mapping[str, np.ndarray]) -> np.ndarray:
    scaled = [columns[name] / greatest for name, greatest in COLUMNS.items()]
    return np.rint(255 * np.clip(scaled, 0, 1)).astype(np.uint8)


def load_lexicon(path: Path) -> Lexicon:
    with np.load(path, allow_pickle=False) as saved:
        return Lexicon(saved["words"].tobytes().decode().split(" "), saved["tags"], saved["packed"])


@cache
def shipped_lexicon() -> Lexicon:
    return load_lexicon(SHIPPED / LEXICON_FILE)
