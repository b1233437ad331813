"""Learns from people's answers which candidate is the best substitute (Horn et al. 2014)."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt

import numpy as np

from corpus_text.errors import InputError
from simplify.words.data_files import DATA

WEIGHTS = DATA / "rankers.json"
DEFAULT, WITH_MODEL = "default", "with_model"
_PENALTY = 2.0
# The feature of a stand-in for every answer that is no candidate. With it, the best of some poor
# candidates gets a low score.
_OTHER_ANSWER = "other_answer"

Candidates = Mapping[str, Mapping[str, float]]  # The features of each
Votes = Mapping[str, int]  # How many people gave each answer


@dataclass(frozen=True)
class Ranker:
    """A linear model. Its weights are plain numbers, to be saved as JSON."""

    weights: Mapping[str, float]

    def rank(self, candidates: Candidates) -> list[tuple[str, float]]:
        """Return candidates best first, each with the share of people expected to choose it."""
        if not candidates:
            return []
        scores = np.array(
            [
                sum(self.weights.get(name, 0) * value for name, value in features.items())
                for features in candidates.values()
            ]
        )
        total = np.logaddexp.reduce(scores, initial=self.weights.get(_OTHER_ANSWER, -np.inf))
        shares = np.exp(scores - total).tolist()
        return sorted(zip(candidates, shares, strict=True), key=lambda pair: (-pair[1], pair[0]))


@cache
def shipped_ranker(name: str) -> Ranker:
    return Ranker(json.loads(WEIGHTS.read_text(encoding="utf-8"))[name])


def fit_ranker(examples: Sequence[tuple[Candidates, Votes]]) -> Ranker:
    """Fit a conditional logit: a softmax over each word's candidates, against people's votes."""
    from scipy.optimize import minimize  # Slow to import, and ranking does not need it.

    if not any(votes.get(text) for found, votes in examples for text in found):
        raise InputError(
            "No word has a candidate that somebody gave as an answer. Each row needs a sentence, "
            "a word, and then people's substitutes for it."
        )
    choices = [_choices(found, votes) for found, votes in examples if found and votes]
    rows = [features for of_word in choices for features, _ in of_word]
    names = sorted({name for features in rows for name in features})
    matrix = np.array([[features.get(name, 0) for name in names] for features in rows])
    scale = np.where(matrix.std(axis=0) > 0, matrix.std(axis=0), 1)
    matrix = (matrix - matrix.mean(axis=0)) / scale
    sizes = [len(of_word) for of_word in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    wanted = np.array([support for of_word in choices for _, support in of_word])
    wanted /= np.repeat(np.add.reduceat(wanted, starts), sizes)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        log_shares = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        loss = -wanted @ log_shares + _PENALTY * weights @ weights
        return loss, matrix.T @ (np.exp(log_shares) - wanted) + 2 * _PENALTY * weights

    fitted = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Ranker(dict(zip(names, np.round(fitted / scale, 4).tolist(), strict=True)))


def _choices(candidates: Candidates, votes: Votes) -> list[tuple[Mapping[str, float], float]]:
    """Return the features and the support of each candidate, and of all other answers as one."""
    # The root keeps one popular answer from drowning the other good ones.
    support = {text: sqrt(count) for text, count in votes.items()}
    choices = [(features, support.pop(text, 0)) for text, features in candidates.items()]
    return [*choices, ({_OTHER_ANSWER: 1}, sum(support.values()))]
