"""How often a worker's answers are good, as a rate with uncertainty.

A count of flags only finds the busiest workers (Pellow and Eskenazi 2014, section 5.2.3).
"""

from math import sqrt
from typing import NamedTuple

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations.
# Two HITs of hard lines can go badly for anyone, so nobody is paused on fewer answers than this.
MIN_ANSWERS_TO_PAUSE = 10


class Reliability(NamedTuple):
    rate: float
    low: float
    high: float


def reliability(good: int, total: int) -> Reliability:
    """Return the share of good answers with its 95% Wilson interval.

    With no answers nothing is known: the rate is a half and the interval runs from 0 to 1.
    """
    if not 0 <= good <= total:
        raise ValueError(f"{good} good answers out of {total} is not a rate.")
    if total == 0:
        return Reliability(0.5, 0.0, 1.0)
    centre = (good + Z**2 / 2) / (total + Z**2)
    margin = Z * sqrt(good * (total - good) / total + Z**2 / 4) / (total + Z**2)
    rate = good / total
    # Rounding can push an end just past the rate, or out of 0 to 1.
    low = min(max(centre - margin, 0.0), rate)
    high = max(min(centre + margin, 1.0), rate)
    return Reliability(rate, low, high)


def should_pause(good: int, total: int, floor: float) -> bool:
    """Return True once even the most generous estimate of the worker is below the floor."""
    return total >= MIN_ANSWERS_TO_PAUSE and reliability(good, total).high < floor
