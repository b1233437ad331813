"""Fits the weights of the meaning score, and measures them on sentences they were not fitted to."""

import zlib
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from corpus_text.words import words
from quality.checks.facts import check_facts
from quality.checks.meaning import combine
from quality.checks.meaning.features import Features, word_features
from quality.checks.meaning.models import BOTH_MODELS, ENTAILMENT, WORDS, model_features
from quality.checks.meaning.ratings import Rating

_ENTAILMENT = ("follows", "follows_back", "contradicts")
FEATURES = {
    WORDS: ("similarity", "words_kept", "word_pairs_kept", "cuts", "edits", "changed_fact"),
    ENTAILMENT: ("words_kept", "word_pairs_kept", "cuts", *_ENTAILMENT),
    BOTH_MODELS: ("tokens_lost", "cuts", *_ENTAILMENT),
}
FOLDS = 5
REGULARISATION = 0.3


def methods_up_to(method: str) -> list[str]:
    """Return this method and those that need fewer models."""
    return list(FEATURES)[: list(FEATURES).index(method) + 1]


def rated_features(ratings: Sequence[Rating], method: str) -> list[Features]:
    pairs = [(rating.original, rating.rewrite) for rating in ratings]
    return [
        word_features(*pair, check_facts(*pair)) | from_models
        for pair, from_models in zip(pairs, model_features(pairs, method), strict=True)
    ]


def fit(ratings: Sequence[Rating], features: Sequence[Features], method: str) -> dict[str, float]:
    """Fit a logistic curve to graded scores: a score of 0.7 is 0.7 of a good example."""
    names = FEATURES[method]
    table = np.array([[row[name] for name in names] for row in features])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-9
    # Each set's raters are strict in their own way. A column per set takes that up.
    sources = np.array([rating.source for rating in ratings])
    sets = sources[:, None] == np.unique(sources)
    inputs = np.hstack([(table - mean) / spread, sets - sets.mean(axis=0)])
    scores = np.array([rating.score for rating in ratings])
    model = LogisticRegression(C=REGULARISATION).fit(
        np.vstack([inputs, inputs]),
        np.repeat([1, 0], len(scores)),
        sample_weight=np.concatenate([scores, 1 - scores]),
    )
    weights = model.coef_[0, : len(names)] / spread
    values = [model.intercept_[0] - weights @ mean, *weights]
    return {n: round(float(v), 4) for n, v in zip(("constant", *names), values, strict=True)}


def cross_validate(
    ratings: Sequence[Rating], features: Sequence[Features], method: str
) -> dict[str, float]:
    """Return each set's AUC for finding bad rewrites. Folds are by source sentence."""
    folds = [zlib.crc32("".join(words(r.original)).encode()) % FOLDS for r in ratings]
    scores = [1.0] * len(ratings)
    for fold in range(FOLDS):
        rest = [index for index, own in enumerate(folds) if own != fold]
        weights = fit([ratings[i] for i in rest], [features[i] for i in rest], method)
        for index, rating in enumerate(ratings):
            if folds[index] == fold and rating.original != rating.rewrite:
                scores[index] = combine(features[index], weights)
    return auc_by_source(ratings, scores)


def auc_by_source(ratings: Sequence[Rating], scores: Sequence[float]) -> dict[str, float]:
    sources = np.array([rating.source for rating in ratings])
    good, values = np.array([not rating.bad for rating in ratings]), np.array(scores)
    return {
        source: float(roc_auc_score(good[sources == source], values[sources == source]))
        for source in dict.fromkeys(sources.tolist())
    }
