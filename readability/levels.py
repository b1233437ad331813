"""The fitted models of reading level and line difficulty, and the files that hold them."""

import os
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from corpus_text.errors import InputError
from readability.features import Tally, grammatical_features, lexical_features, line_features
from readability.lexicon import LEXICON_FILE, SHIPPED, Lexicon, load_lexicon, shipped_lexicon

MODEL_SETTING = "CORPUS_READABILITY_MODEL"
LEVELS_FILE = "levels.npz"
FEATURES_VERSION = 1  # Raise it when `features` or `constructions` change, and fit again.

LOWEST_GRADE, HIGHEST_GRADE = 1, 18
CEFR_BANDS = ("A1", "A2", "B1", "B2", "C1", "C2")


def cefr_to_grade(cefr: np.ndarray) -> np.ndarray:
    """Put CEFR levels, 1 for A1 to 6 for C2, on the grade scale."""
    return 3 * cefr - 1


_BAND_EDGES = cefr_to_grade(np.arange(1.5, 6)).tolist()


def cefr_band(line_level: float) -> str:
    return CEFR_BANDS[bisect_right(_BAND_EDGES, line_level)]


class Linear(NamedTuple):
    """A weighted sum. Features are held to the range seen in fitting, so odd text stays sane."""

    low: np.ndarray
    high: np.ndarray
    weights: np.ndarray
    intercept: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return np.clip(features, self.low, self.high) @ self.weights + self.intercept


class Levels(NamedTuple):
    lexical_level: float
    grammatical_level: float
    level: float


class TextModel(NamedTuple):
    lexical: Linear
    grammatical: Linear
    overall: Linear
    word_weights: np.ndarray

    def levels(self, lexical: np.ndarray, grammatical: np.ndarray, weight: float) -> Levels:
        """Grade a text from its lines' `lexical_sums`, `grammatical_sums` and word weights."""
        parts = np.array(
            [
                self.lexical(lexical_features(lexical)) + weight / max(lexical[0], 1),
                self.grammatical(grammatical_features(grammatical)),
            ]
        )
        return Levels(*np.clip([*parts, self.overall(parts)], LOWEST_GRADE, HIGHEST_GRADE).tolist())


class LineModel(NamedTuple):
    line: Linear
    word_weights: np.ndarray

    def levels(self, lines: Tally) -> np.ndarray:
        words = lines.sum_weights(self.word_weights) / np.sqrt(np.maximum(lines.words, 1))
        grades = np.clip(self.line(line_features(lines)) + words, LOWEST_GRADE, HIGHEST_GRADE)
        return np.where(lines.words > 0, grades, LOWEST_GRADE)


@dataclass(frozen=True, eq=False)
class Model:
    lexicon: Lexicon
    text: TextModel
    line: LineModel

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.lexicon.save(folder / LEXICON_FILE)
        linears = {
            "lexical": self.text.lexical,
            "grammatical": self.text.grammatical,
            "overall": self.text.overall,
            "line": self.line.line,
        }
        np.savez_compressed(
            folder / LEVELS_FILE,
            version=FEATURES_VERSION,
            text_words=self.text.word_weights.astype(np.float16),
            line_words=self.line.word_weights.astype(np.float16),
            **{
                f"{name}_{field}": values
                for name, linear in linears.items()
                for field, values in linear._asdict().items()
            },
        )


def model_folder() -> Path:
    return Path(os.environ.get(MODEL_SETTING) or SHIPPED)


def _unusable(folder: Path, cause: str) -> InputError:
    return InputError(
        f"{folder} holds no usable readability model: {cause}. Make one there with "
        f"`corpus fit_readability`, or unset {MODEL_SETTING}."
    )


@lru_cache(maxsize=2)
def model_digest(folder: Path) -> str:
    try:
        saved = b"".join((folder / name).read_bytes() for name in (LEXICON_FILE, LEVELS_FILE))
    except OSError as error:
        raise _unusable(folder, f"{error.filename} cannot be read") from error
    return sha256(saved).hexdigest()[:12]


@lru_cache(maxsize=2)
def load_model(folder: Path) -> Model:
    model_digest(folder)  # Fixes the signature now, in case the files are replaced later.
    try:
        lexicon = shipped_lexicon() if folder == SHIPPED else load_lexicon(folder / LEXICON_FILE)
        with np.load(folder / LEVELS_FILE, allow_pickle=False) as saved:
            version = saved["version"]
            lexical, grammatical, overall, line = (
                Linear(*(saved[f"{name}_{field}"] for field in Linear._fields))
                for name in ("lexical", "grammatical", "overall", "line")
            )
            text_words, line_words = saved["text_words"], saved["line_words"]
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise _unusable(folder, "its files are damaged") from error
    if version != FEATURES_VERSION:
        raise _unusable(folder, "another version of this program fitted it")
    return Model(
        lexicon, TextModel(lexical, grammatical, overall, text_words), LineModel(line, line_words)
    )
