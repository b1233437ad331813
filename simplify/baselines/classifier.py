"""Logistic regression over named features. The fitted weights are plain numbers."""

from collections.abc import Mapping, Sequence
from math import tanh
from typing import NamedTuple

Features = Mapping[str, float]
Weights = dict[str, float]

_INTERCEPT = ""
_LEAST_VOTES = 1  # On each side


class Trial(NamedTuple):
    features: Features
    taken: float  # The share of an original's rewrites that made the change
    refused: float


def fit(trials: Sequence[Trial], strength: float) -> Weights:
    """Return no weights if the trials show only one outcome. Less strength smooths more."""
    from sklearn.feature_extraction import DictVectorizer  # Slow to import.
    from sklearn.linear_model import LogisticRegression

    votes = [trial.taken for trial in trials], [trial.refused for trial in trials]
    if min(map(sum, votes)) < _LEAST_VOTES:
        return {}
    vectoriser = DictVectorizer()
    model = LogisticRegression(C=strength, max_iter=1000).fit(
        vectoriser.fit_transform([trial.features for trial in trials] * 2),
        [True] * len(trials) + [False] * len(trials),
        sample_weight=votes[0] + votes[1],
    )
    weights = zip(vectoriser.feature_names_, model.coef_[0].round(4).tolist(), strict=True)
    return {_INTERCEPT: round(float(model.intercept_[0]), 4), **dict(weights)}


def probability(weights: Weights, features: Features) -> float:
    if not weights:
        return 0.0
    score = sum(weights.get(name, 0) * value for name, value in features.items())
    return (1 + tanh((score + weights[_INTERCEPT]) / 2)) / 2
