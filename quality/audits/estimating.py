"""The share of faulty answers, from judges who are sometimes wrong themselves.

An untrained judge faults one sound answer in eight, so a count of majorities would put a true 2%
near 8%, and its interval would miss. This is a latent class model (Dawid and Skene, 1979): how
often the judges disagree tells how often they err, and the interval allows for not knowing it.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import krippendorff
import numpy as np


class Error(NamedTuple):
    """One way for judges to be wrong, and the `rates` at which they might be.

    Beforehand the rate is believed to be about `usual`, as firmly as after `worth` judgements.
    Some answers mislead more judges than others. The lower `likeness` is, the more they differ.
    """

    rates: np.ndarray
    usual: float
    worth: int
    likeness: float

    @property
    def belief(self) -> np.ndarray:
        wrong, right = self.usual * self.worth, (1 - self.usual) * self.worth
        return (wrong - 1) * np.log(self.rates) + (right - 1) * np.log(1 - self.rates)

    def chance(self, wrong: int, right: int) -> np.ndarray:
        """Of one run of judgements, at each rate: the beta-binomial, as Pólya's urn."""
        chance = np.ones_like(self.rates)
        for count, rate in ((wrong, self.rates), (right, 1 - self.rates)):
            for drawn in range(count):
                chance = chance * (rate * self.likeness + drawn)
        return chance / prod(self.likeness + drawn for drawn in range(wrong + right))


# Measured on half of ASSET's ratings. False alarms fall on sound answers almost evenly, while
# misses gather on the subtle faults. Taking the two to be alike would put the share too low. Misses
# vary more between sets of ratings, so less is believed of them.
FALSE_ALARM = Error(np.linspace(0.01, 0.39, 39, dtype=np.float32), 0.14, 20, 20)
MISS = Error(np.linspace(0.02, 0.46, 12, dtype=np.float32), 0.18, 12, 6.5)
SHARES = (np.arange(400, dtype=np.float32) + 0.5) / 400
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
    share = SHARES  # The last axis, as the longest is the quickest there.
    belief = -np.log(share * (1 - share)) / 2
    belief = belief + FALSE_ALARM.belief[:, None, None] + MISS.belief[:, None]
    for (passes, faults, reviewer_faults), count in Counter(sample).items():
        if_sound = FALSE_ALARM.chance(faults, passes)[:, None, None] * (reviewer_faults is not True)
        if_faulty = MISS.chance(passes, faults)[:, None] * (reviewer_faults is not False)
        belief += count * np.log((1 - share) * if_sound + share * if_faulty)
    mass = np.exp(belief - belief.max()).sum(axis=(0, 1)).cumsum()
    rate, low, high = np.searchsorted(mass / mass[-1], [0.5, 0.025, 0.975]) / len(SHARES)
    step = 1 / len(SHARES)
    return Share(float(rate), float(low), float(high + step))


def agreement(pairs: Sequence[tuple[bool, bool]]) -> tuple[float, float | None] | None:
    """Return how often two judges agree, and Krippendorff's alpha if it has a value."""
    if not pairs:
        return None
    counts = np.array([[sum(pair), 2 - sum(pair)] for pair in pairs])
    alpha = None
    if counts.sum(axis=0).all():
        alpha = float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))
    return sum(first == second for first, second in pairs) / len(pairs), alpha
