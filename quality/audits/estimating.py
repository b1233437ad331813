"""The share of faulty answers, from judges who are sometimes wrong themselves.

An untrained judge faults one sound answer in eight, so a count of majorities would put a true 2%
near 8%, and its interval would miss. This is a latent class model (Dawid and Skene, 1979): how
often the judges disagree tells how often they err, and the interval allows for not knowing it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import krippendorff
import numpy as np

SHARES = (np.arange(400) + 0.5) / 400
ERRORS = np.linspace(0.01, 0.39, 20)
# What is believed of a judge's rate of error beforehand: a beta distribution with this mean, worth
# this many judgements. Tuned, as is the next, on half of ASSET's ratings.
USUAL_ERROR, WORTH = 0.14, 20
# Some answers mislead more judges than others. The lower this is, the more they differ.
LIKENESS = 12
LEAST_JUDGES, LEAD, MOST_JUDGES = 2, 3, 5


class Judged(NamedTuple):
    """The judgements of one answer. A reviewer's, if there is one, is taken to be right."""

    passes: int
    faults: int
    reviewer_faults: bool | None = None

    @property
    def is_enough(self) -> bool:
        is_clear = self.faults - self.passes >= LEAD or self.passes - self.faults >= LEAST_JUDGES
        return is_clear or self.passes + self.faults >= MOST_JUDGES or self.has_reviewer

    @property
    def has_reviewer(self) -> bool:
        return self.reviewer_faults is not None

    @property
    def is_faulted(self) -> bool:
        return self.faults > self.passes if self.reviewer_faults is None else self.reviewer_faults


class Share(NamedTuple):
    rate: float
    low: float
    high: float


def faulty_share(sample: Sequence[Judged]) -> Share:
    """Return the posterior's median and its central 95%, from Jeffreys's prior on the share."""
    share = SHARES[:, None, None]
    usual = (USUAL_ERROR * WORTH - 1) * np.log(ERRORS)
    usual += ((1 - USUAL_ERROR) * WORTH - 1) * np.log(1 - ERRORS)
    belief = -np.log(share * (1 - share)) / 2 + usual[:, None] + usual
    for (passes, faults, reviewer_faults), count in Counter(sample).items():
        if_sound = (1 - share) * _chance(faults, passes)[:, None] * (reviewer_faults is not True)
        if_faulty = share * _chance(passes, faults) * (reviewer_faults is not False)
        belief = belief + count * np.log(if_sound + if_faulty)
    mass = np.exp(belief - belief.max()).sum(axis=(1, 2)).cumsum()
    rate, low, high = np.searchsorted(mass / mass[-1], [0.5, 0.025, 0.975]) / len(SHARES)
    step = 1 / len(SHARES)
    return Share(float(rate), float(low), float(high + step))


def _chance(wrong: int, right: int) -> np.ndarray:
    """Of one run of judgements, at each rate of error: the beta-binomial, as Pólya's urn."""
    chance = np.ones_like(ERRORS)
    for count, rate in ((wrong, ERRORS), (right, 1 - ERRORS)):
        for drawn in range(count):
            chance = chance * (rate * LIKENESS + drawn)
    return chance / np.prod(LIKENESS + np.arange(wrong + right, dtype=float))


def agreement(pairs: Sequence[tuple[bool, bool]]) -> tuple[float, float | None] | None:
    """Return how often two judges agree, and Krippendorff's alpha if it has a value."""
    if not pairs:
        return None
    counts = np.array([[sum(pair), 2 - sum(pair)] for pair in pairs])
    alpha = None
    if counts.sum(axis=0).all():
        alpha = float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))
    return sum(first == second for first, second in pairs) / len(pairs), alpha
