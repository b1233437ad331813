"""A text's reading level, word count and list coverage, from totals that add up.

An edit changes the totals by as much as it changes those of the lines around it, so the figures
of a long text follow each edit without the text being read again.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from corpus_text.lines import TextLine
from corpus_text.words import WORD, count_words
from readability.features import Sums, tally
from readability.levels import Model, line_scale, load_model, model_folder
from readability.prose import prose_of, without_filler
from readability.scoring import MIN_GRADED_WORDS
from simplify.words.neighbours import is_name
from simplify.words.vocabulary import Vocabulary

# A rare word counts for less if the reader has just met it, so an edit reaches its neighbours.
REACH_LINES = 12
_BATCH_LINES = 500


class Figures(NamedTuple):
    level: float | None  # None if the text is too short to grade.
    words: int
    coverage: float | None
    line_scale: float  # See `readability.levels.line_scale`.


class _Counts(NamedTuple):
    """The first few totals. The level model's `Sums` follow them."""

    words: float
    ordinary_words: float  # Neither names nor numbers.
    listed_words: float
    graded_words: float
    word_weight: float
    line_levels: float


def total(lines: Sequence[TextLine], vocabulary: Vocabulary) -> np.ndarray:
    starts = range(0, max(len(lines), 1), _BATCH_LINES)
    return np.sum([_total(lines[i : i + _BATCH_LINES], vocabulary) for i in starts], axis=0)


def figures_of(totals: Sequence[float]) -> Figures:
    model = load_model(model_folder())
    exact = np.round(totals, 6)  # What was added and taken away again must come to nothing.
    first, rest = np.split(exact, [len(_Counts._fields)])
    counts = _Counts(*first.tolist())
    level, scale = None, 1.0
    if counts.graded_words >= MIN_GRADED_WORDS:
        sums = Sums(*np.split(rest[np.newaxis], np.cumsum(_widths(model))[:-1], axis=1))
        level = round(model.text.levels(sums, counts.word_weight).level, 2)
        scale = round(line_scale(level, counts.line_levels / sums.sentences.item()), 3)
    coverage = counts.listed_words / counts.ordinary_words if counts.ordinary_words else None
    return Figures(level, round(counts.words), coverage, scale)


def _total(lines: Sequence[TextLine], vocabulary: Vocabulary) -> np.ndarray:
    model = load_model(model_folder())
    listed = [
        found[0] in vocabulary
        for line in lines
        for found in WORD.finditer(line.text)
        if _is_ordinary(found)
    ]
    prose = prose_of(lines)
    graded = [text for text in prose if text]
    others = [
        without_filler(line.text) for line, text in zip(lines, prose, strict=True) if not text
    ]
    sums, word_weight, levels = np.zeros(sum(_widths(model))), 0.0, 0.0
    if graded:
        tallied = tally(graded, model.lexicon)
        sums = np.hstack(tallied.sums.total())[0]
        word_weight = model.text.word_weights[tallied.word_rows].sum()
        levels = sum(model.line.levels(tallied))
    graded_words = sum(map(count_words, graded))
    words = graded_words + sum(map(count_words, others))
    counts = _Counts(words, len(listed), sum(listed), graded_words, word_weight, levels)
    return np.hstack([counts, sums])


def _is_ordinary(word: re.Match[str]) -> bool:
    return not any(map(str.isdigit, word[0])) and not is_name(word.string, *word.span())


@cache
def _widths(model: Model) -> list[int]:
    return [field.shape[1] for field in tally(["A word."], model.lexicon).sums]
