"""How much a score depends on which lines happened to be in the test set."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 1000
SEED = 12345
BATCH = 20  # Resamples held in memory at once.


def resampled_sums(rows: np.ndarray) -> np.ndarray:
    """Sum each resample of the rows. Tables of one length get the same draws, which pairs them."""
    chance = np.random.default_rng(SEED)
    size = len(rows)

    def draw() -> np.ndarray:
        return np.bincount(chance.integers(size, size=size), minlength=size)

    batches = ([draw() for _ in range(BATCH)] for _ in range(RESAMPLES // BATCH))
    return np.vstack([np.array(times, dtype=float) @ rows for times in batches])


def interval(resampled: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile interval."""
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return low, high


def p_value(observed: float, resampled: Sequence[float]) -> float:
    """The two-sided chance of a difference this large, if the two systems were equally good."""
    as_large = np.abs(np.array(resampled) - observed) >= abs(observed) - 1e-9
    return (1 + int(as_large.sum())) / (1 + len(resampled))
