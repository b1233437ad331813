"""Logistic fits of the judgement, and a pool's own fit from its reviewers' decisions."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from quality.checks.catalogue import FACT_CHECKS
from quality.checks.evidence import Evidence
from quality.checks.meaning import PASS_MARK, Weights, shipped_weights
from quality.checks.meaning.features import SURE_CHANGE, SURE_DROP, Features, never_passes

FOLDS = 5
LEAST_OF_EACH = 20  # Accepted and rejected answers, before a pool may learn.
LEAST_LINES = 20
POOL_CAUTION = 5.0  # How hard a pool's weights are pulled towards the shipped ones.
LEAST_GAIN = 0.05  # Of the held-out loss, so that chance alone does not replace the shipped fit.
# No set of labels may teach that a finding of the rules is a good sign.
_WARNINGS = {
    *FACT_CHECKS,
    SURE_CHANGE,
    SURE_DROP,
    "shortened",
    "stub",
    "blind_spot",
    "lengthened",
    "words_added",
}


def line_number(original: str) -> int:
    """Return a hash that is the same however a line is spaced, cased or punctuated."""
    return zlib.crc32("".join(filter(str.isalpha, original.lower())).encode())


def as_table(rows: Sequence[Features], names: Sequence[str]) -> np.ndarray:
    return np.array([[row.get(name, 0.0) for name in names] for row in rows])


def fit_logistic(
    rows: Sequence[Features],
    labels: np.ndarray,
    start: Weights,
    caution: np.ndarray | float,
    shares: np.ndarray | float = 1.0,
) -> dict[str, float]:
    """Fit the weights named in `start`, which `caution` pulls them towards."""
    from scipy.optimize import minimize  # Slow to import, and few processes ever fit.
    from scipy.special import expit

    names, prior = list(start), np.array(list(start.values()))
    table = as_table(rows, names)
    pull = caution * np.maximum(table.var(axis=0), 0.005)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        totals, moved = table @ weights, weights - prior
        cost = np.sum(shares * _losses(totals, labels)) + pull @ moved**2 / 2
        return cost, table.T @ (shares * (expit(totals) - labels)) + pull * moved

    bounds = [(0 if name in _WARNINGS else None, None) for name in names]
    best = minimize(loss, prior, jac=True, bounds=bounds, method="L-BFGS-B").x
    return {name: round(float(weight), 4) for name, weight in zip(names, best, strict=True)}


def totals(rows: Sequence[Features], weights: Mapping[str, float]) -> np.ndarray:
    """Return the log odds of each row."""
    return as_table(rows, list(weights)) @ np.array(list(weights.values()))


def refit(decisions: Sequence[tuple[str, Evidence, bool]]) -> dict[str, float] | None:
    """Fit the judgement to reviewers' decisions: (original, evidence, whether it was accepted).

    Return None unless there are enough, and the fit beats the shipped one on lines held out:
    it must be better calibrated, and get no more verdicts wrong.
    """
    from scipy.special import expit

    usable = [row for row in decisions if row[1].meaning.features]
    usable = [row for row in usable if not never_passes(row[1].meaning.features)]
    method = usable[-1][1].meaning.method if usable else ""
    usable = [row for row in usable if row[1].meaning.method == method]
    rows = [evidence.meaning.features for _, evidence, _ in usable]
    rejected = np.array([not accepted for *_, accepted in usable], dtype=float)
    lines = np.array([line_number(original) for original, *_ in usable])
    if min(rejected.sum(), len(rows) - rejected.sum()) < LEAST_OF_EACH:
        return None
    if len(set(lines)) < LEAST_LINES:
        return None
    shipped = shipped_weights()[method]
    own, theirs = np.zeros(len(rows)), totals(rows, shipped)
    for fold in range(FOLDS):
        held_out = lines % FOLDS == fold
        rest = [row for row, is_out in zip(rows, held_out, strict=True) if not is_out]
        weights = (
            fit_logistic(rest, rejected[~held_out], shipped, POOL_CAUTION) if rest else shipped
        )
        own[held_out] = totals(rows, weights)[held_out]
    loss, shipped_loss = (_losses(odds, rejected).sum() for odds in (own, theirs))
    wrong, shipped_wrong = (((expit(-o) < PASS_MARK) != rejected).sum() for o in (own, theirs))
    if loss > (1 - LEAST_GAIN) * shipped_loss or wrong > shipped_wrong:
        return None
    return fit_logistic(rows, rejected, shipped, POOL_CAUTION)


def _losses(odds: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.logaddexp(0, odds) - labels * odds
