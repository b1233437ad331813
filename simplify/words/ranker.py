"""Learns from people's answers which candidate is the best substitute (Horn et al. 2014)."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from corpus_text.errors import InputError
from simplify.words.data_files import DATA

WEIGHTS = DATA / "rankers.json"
DEFAULT, WITH_MODEL = "default", "with_model"
_PENALTY = 2.0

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
        shares = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        return sorted(zip(candidates, shares, strict=True), key=lambda pair: (-pair[1], pair[0]))


@cache
def shipped_ranker(name: str) -> Ranker:
    return Ranker(json.loads(WEIGHTS.read_text(encoding="utf-8"))[name])


def fit_ranker(examples: Sequence[tuple[Candidates, Votes]]) -> Ranker:
    """Fit a conditional logit: a softmax over each word's candidates, against people's votes."""
    from scipy.optimize import minimize  # Slow to import, and ranking does not need it.

    usable = [(found, votes) for found, votes in examples if any(map(votes.get, found))]
    if not usable:
        raise InputError(
            "No word has a candidate that somebody gave as an answer. Each row needs a sentence, "
            "a word, and then people's substitutes for it."
        )
    rows = [features for found, _ in usable for features in found.values()]
    names = sorted({name for features in rows for name in features})
    matrix = np.array([[features.get(name, 0) for name in names] for features in rows])
    scale = np.where(matrix.std(axis=0) > 0, matrix.std(axis=0), 1)
    matrix = (matrix - matrix.mean(axis=0)) / scale
    sizes = [len(found) for found, _ in usable]
    starts = np.cumsum([0, *sizes[:-1]])
    # The root keeps one popular answer from drowning the other good ones.
    wanted = np.sqrt([votes.get(text, 0) for found, votes in usable for text in found])
    wanted /= np.repeat(np.add.reduceat(wanted, starts), sizes)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        log_shares = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        loss = -wanted @ log_shares + _PENALTY * weights @ weights
        return loss, matrix.T @ (np.exp(log_shares) - wanted) + 2 * _PENALTY * weights

    fitted = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Ranker(dict(zip(names, np.round(fitted / scale, 4).tolist(), strict=True)))
