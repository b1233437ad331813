"""The two ways to make a model: from the public data sets, or from an operator's graded texts."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_text.errors import InputError
from corpus_text.reading import read_text
from corpus_text.words import count_words
from readability.fitting import data_sets
from readability.fitting.data_sets import Rated
from readability.fitting.levels import GradedText, Pair, TextFit, fit_line_model, fit_text_model
from readability.fitting.words import (
    VOCABULARY_SIZE,
    Vocabulary,
    add_ratings,
    common_words,
    describe_words,
    fit_lexicon,
)
from readability.levels import Model, load_model
from readability.lexicon import SHIPPED
from readability.prose import prose_of
from readability.scoring import MIN_GRADED_WORDS

MIN_TEXTS = 20


class Outcome(NamedTuple):
    model: Model
    texts: int
    too_short: int
    correlation: float  # This and the error are cross-validated.
    mean_error: float


def graded_texts(rated: Sequence[Rated]) -> list[GradedText]:
    """Keep the lines that scoring would grade, and the texts that are long enough."""
    texts = [GradedText(_prose(text), grade) for text, grade in rated]
    return [text for text in texts if sum(map(count_words, text.sentences)) >= MIN_GRADED_WORDS]


def ordered_pairs(articles: Sequence[Sequence[str]]) -> list[Pair]:
    """Pair each version of an article with the next harder one."""
    return [Pair(*pair) for versions in articles for pair in pairwise(map(_prose, versions))]


def _prose(text: str) -> list[str]:
    return [line for line in prose_of(read_text(text)) if line]


def _rated_vocabulary(data: Path, size: int) -> Vocabulary:
    cefr_words, ratings = data_sets.read_cefr_words(data), data_sets.read_word_ratings(data)
    return add_ratings(describe_words(common_words(size), cefr_words), ratings)


def fit_from_data_sets(data: Path, vocabulary_size: int = VOCABULARY_SIZE) -> Outcome:
    """Fit everything. CEFR-SP's dev part and CompLex's trial part stay out, for the benchmark."""
    rated = data_sets.read_clear(data)
    sentences = data_sets.read_cefr_sp(data, "train")
    pairs = ordered_pairs(data_sets.read_one_stop(data))
    complexities = data_sets.read_complex(data, "train")

    lexicon = fit_lexicon(_rated_vocabulary(data, vocabulary_size), complexities)
    texts = graded_texts(rated)
    fit = fit_text_model(texts, lexicon, pairs=pairs)
    model = Model(lexicon, fit.model, fit_line_model(sentences, lexicon))
    return _outcome(model, fit, texts, len(rated))


def fit_from_table(path: Path) -> Outcome:
    """Move the shipped L, G and level towards these grades. Lines and words keep their models."""
    rated = data_sets.read_graded_table(path)
    texts = graded_texts(rated)
    if len(texts) < MIN_TEXTS:
        raise InputError(
            f"{path} has {len(texts)} texts with {MIN_GRADED_WORDS} or more words of prose, and "
            f"fitting needs {MIN_TEXTS}. Add more texts."
        )
    if len({text.grade for text in texts}) == 1:
        raise InputError(f"Every text in {path} has the same grade. Add texts of other grades.")
    shipped = load_model(SHIPPED)
    fit = fit_text_model(texts, shipped.lexicon, prior=shipped.text)
    if not fit.model.blend.weights.any():
        raise InputError(
            f"Nothing in the texts of {path} predicts their grades. Check that each grade is in "
            "the row of its text, and that harder texts have higher grades."
        )
    return _outcome(Model(shipped.lexicon, fit.model, shipped.line), fit, texts, len(rated))


def _outcome(model: Model, fit: TextFit, texts: Sequence[GradedText], offered: int) -> Outcome:
    grades = np.array([text.grade for text in texts])
    correlation = np.corrcoef(fit.held_out, grades)[0, 1]
    error = np.abs(fit.held_out - grades).mean()
    return Outcome(model, len(texts), offered - len(texts), correlation, error)
