"""The fitted models of reading level and line difficulty, and the files that hold them."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from corpus_text.errors import InputError
from readability.features import Sums, Tally, grammatical_features, lexical_features, line_features
from readability.lexicon import LEXICON_FILE, SHIPPED, Lexicon, load_lexicon, shipped_lexicon

MODEL_SETTING = "CORPUS_READABILITY_MODEL"
LEVELS_FILE = "levels.npz"
FEATURES_VERSION = 3  # Raise it when `features` or `constructions` change, and fit again.

_LINEARS = ("lexical", "grammatical", "blend", "curve", "line")

LOWEST_GRADE, HIGHEST_GRADE = 1, 18
FULL_LINE_WORDS = 5  # The shortest sentence that people rated.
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
    blend: Linear
    curve: Linear  # Takes the blend once for each stretch of the scale, and weighs each stretch.
    word_weights: np.ndarray

    def levels(self, text: Sums, word_weight: float) -> Levels:
        """Grade a text from its total, and the sum of its words' weights."""
        lexical = self.lexical(lexical_features(text))[0] + word_weight / max(text.words.item(), 1)
        parts = np.array([lexical, self.grammatical(grammatical_features(text))[0]])
        levels = [*parts, self.curve(self.blend(parts))]
        return Levels(*np.clip(levels, LOWEST_GRADE, HIGHEST_GRADE).tolist())


class LineModel(NamedTuple):
    linear: Linear
    word_weights: np.ndarray

    def levels(self, lines: Tally) -> list[float]:
        weights = self.word_weights[lines.word_rows] / np.sqrt(lines.lengths[lines.word_lines])
        grades = self.linear(line_features(lines))
        grades += np.bincount(lines.word_lines, weights, len(grades))
        # The features are mostly rates, which take one word for a whole sentence of such words.
        # A line has only as much of that sentence's difficulty as it has of its length.
        share = np.minimum(np.minimum(lines.lengths, lines.spaced) / FULL_LINE_WORDS, 1)
        return scaled(grades.clip(LOWEST_GRADE, HIGHEST_GRADE), share)


def scaled(levels: Sequence[float] | np.ndarray, factor: float | np.ndarray) -> list[float]:
    """Multiply how far each level is above the lowest grade."""
    grades = LOWEST_GRADE + factor * (np.asarray(levels) - LOWEST_GRADE)
    return np.minimum(grades, HIGHEST_GRADE).round(2).tolist()


def line_scale(text_level: float, mean_line_level: float) -> float:
    """Return the factor by which a text's lines come to average its level.

    The line model tells well which of a text's lines are harder. How hard they are as a whole is
    better told by the text model, which sees all of their words and was fitted to whole texts.
    """
    return (text_level - LOWEST_GRADE) / max(mean_line_level - LOWEST_GRADE, 1)


@dataclass(frozen=True, eq=False)
class Model:
    lexicon: Lexicon
    text: TextModel
    line: LineModel

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.lexicon.save(folder / LEXICON_FILE)
        text, line = self.text, self.line
        linears = (text.lexical, text.grammatical, text.blend, text.curve, line.linear)
        arrays: dict[str, Any] = {
            f"{name}_{field}": values
            for name, linear in zip(_LINEARS, linears, strict=True)
            for field, values in linear._asdict().items()
        }
        arrays["text_words"] = text.word_weights.astype(np.float16)
        arrays["line_words"] = line.word_weights.astype(np.float16)
        np.savez_compressed(folder / LEVELS_FILE, version=FEATURES_VERSION, **arrays)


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
            lexical, grammatical, blend, curve, line = (
                Linear(*(saved[f"{name}_{field}"] for field in Linear._fields)) for name in _LINEARS
            )
            text_words = saved["text_words"].astype(float)
            line_words = saved["line_words"].astype(float)
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise _unusable(folder, "its files are damaged") from error
    if version != FEATURES_VERSION:
        raise _unusable(folder, "another version of this program fitted it")
    return Model(
        lexicon,
        TextModel(lexical, grammatical, blend, curve, text_words),
        LineModel(line, line_words),
    )
