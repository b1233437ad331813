"""Intervals for readings, in which readers and passages are crossed. No Django.

First each passage gets a mean for each version, with the readers' own abilities taken out by
generalised least squares. Then the passages are the sample: Student's interval over them holds
however few they are, and is widened by what they share through having the same readers.
"""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations_with_replacement
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:  # SciPy is slow to import, and few pages need it.
    from scipy.sparse import csr_array

ALPHA = 0.05
LEAST_WIDTH = 0.75  # Of the interval that the readers alone would give.
FEW_READERS = 10  # Fewer say too little about how readers vary, so the jackknife is asked too.


class Observation(NamedTuple):
    reader: Hashable
    passage: Hashable
    version: str
    value: float


class Estimate(NamedTuple):
    value: float
    margin: float  # Half of the interval. It is infinite if there is nothing to judge it by.


class _Spread(NamedTuple):
    """Variances: of one reading, of readers, and of how well a version suits a reader."""

    reading: float
    reader: float
    suiting: float


def alpha_for(comparisons: int) -> float:
    """Šidák's level, at which all the comparisons together err in 5% of studies at most."""
    return 1 - (1 - ALPHA) ** (1 / max(comparisons, 1))


def critical(freedom: float, alpha: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - alpha / 2))


def estimate(
    observations: Sequence[Observation],
    version: str,
    baseline: str | None = None,
    alpha: float = ALPHA,
    least_variance: float = 1e-9,
) -> Estimate | None:
    """Return a version's mean over passages, or its difference from `baseline` on those they share.

    With one passage, the interval speaks of that passage alone.
    """
    signs = {version: 1} | ({} if baseline is None else {baseline: -1})
    if not (rows := _shared(observations, signs)):
        return None
    value, margin = _fit(rows, signs, alpha, least_variance)
    readers = dict.fromkeys(one.reader for one in rows)
    if len({one.passage for one in rows}) > 1 and 1 < len(readers) < FEW_READERS:
        rests = (_shared([one for one in rows if one.reader != out], signs) for out in readers)
        values = [_fit(rest, signs, alpha, least_variance).value for rest in rests if rest]
        if len(values) > 1:
            error = sqrt((len(values) - 1) * np.var(values))
            margin = max(margin, critical(len(values) - 1, alpha) * error)
    return Estimate(value, margin)


def _shared(observations: Sequence[Observation], names: Collection[str]) -> list[Observation]:
    """Keep those of these versions, on the passages where each of them was read."""
    passages = set.intersection(
        *({one.passage for one in observations if one.version == name} for name in names)
    )
    return [one for one in observations if one.version in names and one.passage in passages]


def _fit(
    rows: Sequence[Observation], signs: dict[str, int], alpha: float, least_variance: float
) -> Estimate:
    values = np.array([one.value for one in rows])
    cells = _members([(one.passage, one.version) for one in rows])
    readers = _members([one.reader for one in rows])
    pairings = _members([(one.reader, one.version) for one in rows])
    spread = _spread(values, cells, readers, pairings, least_variance)
    weighted = _weigh(cells, readers, pairings, spread)
    covariance = np.linalg.inv((cells.T @ weighted).toarray())
    signed = _members([one.passage for one in rows]).T * [signs[one.version] for one in rows]
    contrast = np.sign((signed @ cells).toarray())
    by_passage = contrast @ covariance @ (weighted.T @ values)
    freedom = min(len(rows) - cells.shape[1], readers.shape[1] - 1)
    margin = _margin(by_passage, contrast @ covariance @ contrast.T, freedom, alpha)
    return Estimate(float(by_passage.mean()), margin)


def _members(keys: Sequence[Hashable]) -> "csr_array":
    """A row for each reading, with a 1 in the column of its group."""
    from scipy.sparse import csr_array

    columns: dict[Hashable, int] = {}
    places = [columns.setdefault(key, len(columns)) for key in keys]
    return csr_array((np.ones(len(keys)), places, np.arange(len(keys) + 1)))


def _spread(
    values: np.ndarray,
    cells: "csr_array",
    readers: "csr_array",
    pairings: "csr_array",
    least: float,
) -> _Spread:
    """Match the sums of squares within cells to their expectations (Rao's MINQUE)."""
    groups = [_members(range(len(values))), readers, pairings]
    scaled = cells / np.sqrt(cells.sum(axis=0))
    centred = values - scaled @ (scaled.T @ values)
    found = np.array([np.square(group.T @ centred).sum() for group in groups])
    # The sum of the squares of A'MB, where M centres each cell, without forming that large matrix.
    by_cell = [scaled.T @ group for group in groups]
    squares = [(one @ one.T).toarray() for one in by_cell]
    expected = np.zeros((3, 3))
    for a, b in combinations_with_replacement(range(3), 2):
        shared = groups[a].T @ groups[b]
        crossed = (by_cell[a] @ shared * by_cell[b]).sum()
        total = np.square(shared.data).sum() - 2 * crossed + (squares[a] * squares[b]).sum()
        expected[a, b] = expected[b, a] = total if total > 1e-6 else 0
    for kept in ([0, 1, 2], [0, 1], [0, 2], [0]):  # Without what is negative, or cannot be told.
        fit, _, rank, _ = np.linalg.lstsq(expected[np.ix_(kept, kept)], found[kept], rcond=1e-9)
        if rank == len(kept) and fit.min() > 0:
            break
    variances = np.zeros(3)
    variances[kept] = fit
    return _Spread(max(variances[0], least), *variances[1:])


def _weigh(
    cells: "csr_array", readers: "csr_array", pairings: "csr_array", spread: _Spread
) -> "csr_array":
    """Multiply by the inverse of the readings' covariance, one nested grouping at a time."""
    shrunk = pairings * (spread.suiting / (spread.reading + spread.suiting * pairings.sum(axis=0)))

    def within(columns: "csr_array") -> "csr_array":
        return (columns - shrunk @ (pairings.T @ columns)) / spread.reading

    own = within(readers)
    return within(cells) - own * (spread.reader / (1 + spread.reader * own.sum(axis=0))) @ (
        own.T @ cells
    )


def _margin(by_passage: np.ndarray, covariance: np.ndarray, freedom: int, alpha: float) -> float:
    """`covariance` is what the choice of readers alone gives to the passages' figures."""
    count = len(by_passage)
    of_readers = covariance.sum() / count**2
    if count == 1:
        return critical(freedom, alpha) * sqrt(of_readers) if freedom > 0 else float("inf")
    seen = by_passage.var(ddof=1) / count
    # The part of `seen` that the readers account for. What all passages share does not show in it.
    showing = (covariance.trace() / count - of_readers) / (count - 1)
    if (hidden := of_readers - showing) > 0 and freedom > 0:
        variance = seen + hidden
        expected = max(seen, showing)  # Satterthwaite's rule, which a small `seen` must not sway.
        degrees = (expected + hidden) ** 2 / (expected**2 / (count - 1) + hidden**2 / freedom)
    else:
        of_passages = max(seen - showing, 0)
        variance, degrees = seen * (of_passages + of_readers) / (of_passages + showing), count - 1
    # A few passages may agree exactly by luck, which must not leave an interval with no width.
    least = LEAST_WIDTH * critical(max(freedom, count - 1), alpha) * sqrt(of_readers)
    return max(critical(degrees, alpha) * sqrt(variance), least)
