"""Fits the reading levels to graded texts, and line difficulty to rated sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict

from readability.features import (
    grammatical_features,
    grammatical_sums,
    lexical_features,
    lexical_sums,
    line_features,
    tally,
)
from readability.fitting.data_sets import Rated
from readability.levels import Linear, LineModel, TextModel, cefr_to_grade
from readability.lexicon import Lexicon

PENALTY = 100.0
TEXT_WORD_SCALE = 400.0
LINE_WORD_SCALE = 8.0
FOLDS = KFold(5, shuffle=True, random_state=0)


class GradedText(NamedTuple):
    sentences: Sequence[str]
    grade: float


class _Fit(NamedTuple):
    linear: Linear
    word_weights: np.ndarray
    held_out: np.ndarray


def _fit(
    features: np.ndarray, words: sparse.csr_matrix, scales: np.ndarray, grades: np.ndarray
) -> _Fit:
    """Fit a ridge on standardised features and on word counts, each word at its own scale."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    spread[spread < 1e-9] = 1
    used = np.flatnonzero(words.getnnz(axis=0) > 1)
    both = sparse.hstack(
        [(features - mean) / spread, words[:, used].multiply(scales[used])], format="csr"
    )
    ridge = Ridge(alpha=PENALTY)
    held_out = cross_val_predict(ridge, both, grades, cv=FOLDS)
    ridge.fit(both, grades)
    weights = ridge.coef_[: len(mean)] / spread
    word_weights = np.zeros(words.shape[1])
    word_weights[used] = ridge.coef_[len(mean) :] * scales[used]
    intercept = np.array(ridge.intercept_ - mean @ weights)
    linear = Linear(features.min(axis=0), features.max(axis=0), weights, intercept)
    return _Fit(linear, word_weights, held_out)


def _word_scales(lexicon: Lexicon) -> np.ndarray:
    """Let a rare word weigh more than "the", as inverse document frequency does."""
    return np.clip(8 - lexicon.columns["zipf"], 1, 4) / 4


def fit_text_model(texts: Sequence[GradedText], lexicon: Lexicon) -> tuple[TextModel, np.ndarray]:
    """Return the model, and the level that it gives each text when fitted without that text."""
    lexical, grammatical, shares = [], [], []
    for text in texts:
        lines = tally(text.sentences, lexicon)
        lexical.append(lexical_features(lexical_sums(lines).sum(axis=0)))
        grammatical.append(grammatical_features(grammatical_sums(lines).sum(axis=0)))
        rows, times = np.unique(lines.word_rows, return_counts=True)
        shares.append(
            sparse.csr_matrix((times / times.sum(), rows, [0, len(rows)]), (1, len(lexicon.words)))
        )
    grades = np.array([text.grade for text in texts])
    words = sparse.vstack(shares, format="csr")
    scales = TEXT_WORD_SCALE * _word_scales(lexicon)
    by_words = _fit(np.array(lexical), words, scales, grades)
    by_grammar = _fit(np.array(grammatical), words[:, :0], scales[:0], grades)

    parts = np.column_stack([by_words.held_out, by_grammar.held_out])
    mix = LinearRegression(positive=True).fit(parts, grades)
    unbounded = np.full(2, np.inf)
    overall = Linear(-unbounded, unbounded, mix.coef_, np.array(mix.intercept_))
    model = TextModel(by_words.linear, by_grammar.linear, overall, by_words.word_weights)
    return model, overall(parts)


def fit_line_model(sentences: Sequence[Rated], lexicon: Lexicon) -> tuple[LineModel, np.ndarray]:
    """Return the model, and the level that it gives each sentence when fitted without it."""
    lines = tally([text for text, _ in sentences], lexicon)
    words = sparse.csr_matrix(
        (lines.words[lines.word_lines] ** -0.5, (lines.word_lines, lines.word_rows)),
        (len(sentences), len(lexicon.words)),
    )
    grades = cefr_to_grade(np.array([level for _, level in sentences]))
    fit = _fit(line_features(lines), words, LINE_WORD_SCALE * _word_scales(lexicon), grades)
    return LineModel(fit.linear, fit.word_weights), fit.held_out
