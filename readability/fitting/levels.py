"""Fits the reading levels to graded texts, and line difficulty to rated sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict

from readability.features import (
    Sums,
    grammatical_features,
    lexical_features,
    line_features,
    tally,
)
from readability.fitting.data_sets import Rated
from readability.fitting.vectors import word_vectors
from readability.fitting.words import spelling_features
from readability.levels import Linear, LineModel, TextModel, cefr_to_grade
from readability.lexicon import Lexicon

# Chosen by cross-validation on CLEAR and on CEFR-SP's train part. A larger scale is a freer weight.
PENALTY = 200.0
TEXT_WORD_SCALE = 135.0
LINE_WORD_SCALE = 9.0

TEXTS_PER_STRETCH = 500
LEAST_SLOPE = 0.5  # Keeps texts that are harder than any fitted one apart.

# How far apart an article's versions should be, in grades, how much that counts beside a graded
# text, and the penalty on the change. Chosen by cross-validation on CLEAR and OneStopEnglish.
ORDER_MARGIN = 0.6
ORDER_WEIGHT = 130.0
ORDER_PENALTY = 3000.0
ORDER_ROUNDS = 15

FOLDS = KFold(5, shuffle=True, random_state=0)


class GradedText(NamedTuple):
    sentences: Sequence[str]
    grade: float


class Pair(NamedTuple):
    """The sentences of two versions of one text."""

    easier: Sequence[str]
    harder: Sequence[str]


class TextFit(NamedTuple):
    model: TextModel
    held_out: np.ndarray  # Each text's level, from an L and a G that were fitted without it.


def fit_text_model(
    texts: Sequence[GradedText],
    lexicon: Lexicon,
    *,
    prior: TextModel | None = None,
    pairs: Sequence[Pair] = (),
) -> TextFit:
    """Fit L and G apart, then blend them. With a prior, fit only how these texts depart from it."""
    grades = np.array([text.grade for text in texts])
    totals, shares = _describe([text.sentences for text in texts], lexicon)
    basis = TEXT_WORD_SCALE * _word_basis(lexicon)

    words = _Problem(lexical_features(totals), shares, basis)
    no_shares, no_basis = shares[:, :0], basis[:0, :0]  # G gives single words no weight.
    grammar = _Problem(grammatical_features(totals), no_shares, no_basis)
    if prior:
        lexical = words.refit(grades, prior.lexical, prior.word_weights)
        grammatical = grammar.refit(grades, prior.grammatical, np.zeros(0))
    else:
        lexical, grammatical = words.fit(grades), grammar.fit(grades)

    weights = LinearRegression(positive=True).fit(_parts(lexical, grammatical), grades).coef_
    if pairs:
        lexical, grammatical = _respect_order(
            lexical.scaled(weights[0]), grammatical.scaled(weights[1]), totals, pairs, lexicon
        )
        # Their plain sum is now the best level. Put each back on the grade scale.
        for_words = np.polyfit(lexical.held_out, grades, 1)
        for_grammar = np.polyfit(grammatical.held_out, grades, 1)
        lexical, grammatical = lexical.scaled(*for_words), grammatical.scaled(*for_grammar)
        weights = 1 / np.array([for_words[0], for_grammar[0]])

    parts, unbounded = _parts(lexical, grammatical), np.full(2, np.inf)
    blend = Linear(-unbounded, unbounded, weights, np.array((grades - parts @ weights).mean()))
    curve = _fit_curve(blend(parts), grades)
    model = TextModel(lexical.linear, grammatical.linear, blend, curve, lexical.word_weights)
    return TextFit(model, curve(blend(parts)[:, None]))


def fit_line_model(sentences: Sequence[Rated], lexicon: Lexicon) -> LineModel:
    lines = tally([text for text, _ in sentences], lexicon)
    shares = sparse.csr_matrix(
        (lines.lengths[lines.word_lines] ** -0.5, (lines.word_lines, lines.word_rows)),
        (len(sentences), len(lexicon.words)),
    )
    problem = _Problem(line_features(lines), shares, LINE_WORD_SCALE * _word_basis(lexicon))
    fit = problem.fit(cefr_to_grade(np.array([level for _, level in sentences])))
    return LineModel(fit.linear, fit.word_weights)


def _describe(texts: Sequence[Sequence[str]], lexicon: Lexicon) -> tuple[Sums, sparse.csr_matrix]:
    """Return each text's totals, and the share of it that each word has."""
    tallies = [tally(sentences, lexicon) for sentences in texts]
    totals = Sums.stack([lines.sums.total() for lines in tallies])
    owners = np.repeat(np.arange(len(texts)), [len(lines.word_rows) for lines in tallies])
    shares = sparse.csr_matrix(
        (1 / totals.words[owners, 0], (owners, np.hstack([lines.word_rows for lines in tallies]))),
        (len(texts), len(lexicon.words)),
    )
    return totals, shares


def _word_basis(lexicon: Lexicon) -> sparse.csr_matrix:
    """Give each word a weight of its own, and a share in weights for spelling and meaning.

    A rare word may weigh more than "the", as under inverse document frequency.
    """
    rarity = sparse.diags(np.clip(8 - lexicon.columns["zipf"], 1, 4) / 4)
    spellings, meanings = spelling_features(lexicon.words), word_vectors(lexicon.words)
    return sparse.hstack([rarity, rarity @ (0.6 * spellings), rarity @ (1.8 * meanings)], "csr")


class _Fit(NamedTuple):
    linear: Linear
    word_weights: np.ndarray
    held_out: np.ndarray

    def scaled(self, slope: float, offset: float = 0) -> "_Fit":
        linear = self.linear._replace(
            weights=slope * self.linear.weights, intercept=slope * self.linear.intercept + offset
        )
        return _Fit(linear, slope * self.word_weights, slope * self.held_out + offset)

    def nudged(self, change: np.ndarray, features: np.ndarray) -> "_Fit":
        linear = self.linear._replace(weights=self.linear.weights + change)
        return _Fit(linear, self.word_weights, self.held_out + features @ change)


class _Problem(NamedTuple):
    """A ridge regression on features and on each word's share of the text."""

    features: np.ndarray
    shares: sparse.csr_matrix
    basis: sparse.csr_matrix

    def fit(self, grades: np.ndarray) -> _Fit:
        mean, spread = self.features.mean(axis=0), self.features.std(axis=0)
        spread[spread < 1e-9] = 1
        both = sparse.hstack(
            [sparse.csr_matrix((self.features - mean) / spread), self.shares @ self.basis], "csr"
        )
        ridge = Ridge(alpha=PENALTY)
        held_out = cross_val_predict(ridge, both, grades, cv=FOLDS)
        ridge.fit(both, grades)
        weights = ridge.coef_[: len(mean)] / spread
        intercept = np.array(ridge.intercept_ - mean @ weights)
        linear = Linear(self.features.min(axis=0), self.features.max(axis=0), weights, intercept)
        return _Fit(linear, self.basis @ ridge.coef_[len(mean) :], held_out)

    def refit(self, grades: np.ndarray, prior: Linear, word_weights: np.ndarray) -> _Fit:
        """Stretch the prior to these grades, then fit what it leaves unexplained."""
        before = (self.features @ prior.weights + self.shares @ word_weights)[:, None]
        stretch = LinearRegression(positive=True).fit(before, grades)
        stretched, slope = stretch.predict(before), stretch.coef_[0]
        rest = self.fit(grades - stretched)
        linear = Linear(
            np.minimum(prior.low, rest.linear.low),
            np.maximum(prior.high, rest.linear.high),
            slope * prior.weights + rest.linear.weights,
            stretch.intercept_ + rest.linear.intercept,
        )
        return _Fit(linear, slope * word_weights + rest.word_weights, stretched + rest.held_out)


def _parts(lexical: _Fit, grammatical: _Fit) -> np.ndarray:
    return np.column_stack([lexical.held_out, grammatical.held_out])


def _respect_order(
    lexical: _Fit, grammatical: _Fit, totals: Sums, pairs: Sequence[Pair], lexicon: Lexicon
) -> tuple[_Fit, _Fit]:
    """Make L + G rise from the easier text of each pair, moving the graded texts' levels least.

    Graded texts differ in topic, which hides the effect of wording alone; pairs show it. Weights
    of single words stay as they are, so no article can be memorised. The loss is a squared hinge.
    """
    paired, shares = _describe([text for pair in pairs for text in pair], lexicon)
    of_words, of_grammar = lexical_features(paired), grammatical_features(paired)
    levels = (
        lexical.linear(of_words) + shares @ lexical.word_weights + grammatical.linear(of_grammar)
    )
    features = np.hstack([of_words, of_grammar])
    shortfalls, steps = ORDER_MARGIN - (levels[1::2] - levels[::2]), features[1::2] - features[::2]

    graded = lexical_features(totals), grammatical_features(totals)
    covariance = np.cov(np.hstack(graded).T)
    stiffness = len(totals.words) * covariance + ORDER_PENALTY * np.diag(
        covariance.diagonal() + 1e-9
    )
    change = np.zeros(features.shape[1])
    for _ in range(ORDER_ROUNDS):
        short = steps @ change < shortfalls
        pull = ORDER_WEIGHT * steps[short].T
        change = np.linalg.solve(stiffness + pull @ steps[short], pull @ shortfalls[short])
    for_words, for_grammar = np.split(change, [of_words.shape[1]])
    return lexical.nudged(for_words, graded[0]), grammatical.nudged(for_grammar, graded[1])


def _fit_curve(blended: np.ndarray, grades: np.ndarray) -> Linear:
    """Fit a rising line with a slope for each stretch. Few texts give one straight line."""
    stretches = 1 + len(grades) // TEXTS_PER_STRETCH
    joints = np.quantile(blended, np.linspace(0, 1, stretches + 1)[1:-1])
    low, high = np.r_[-np.inf, joints], np.r_[joints, np.inf]
    pieces = np.clip(blended[:, None], low, high)
    rise = LinearRegression(positive=True).fit(pieces, grades - LEAST_SLOPE * pieces.sum(axis=1))
    return Linear(low, high, LEAST_SLOPE + rise.coef_, np.array(rise.intercept_))
