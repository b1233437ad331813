"""How far a voter is trusted, and when the votes on an answer are enough.

This is Wald's sequential test, started from the model's probability. The rates and bounds were
tuned on half of ASSET's ratings (Alva-Manchego et al., 2020): see benchmarks/checking.py.
"""

from collections.abc import Iterable
from math import exp, log
from typing import Literal, NamedTuple

Finding = Literal["sound", "faulty", "disputed", "doubted", "unsure"]


class Habit(NamedTuple):
    """A kind of voter: how common it is, and how often it passes a sound and a faulty answer."""

    share: float
    passes_sound: float
    passes_faulty: float


CAREFUL = Habit(0.75, 0.88, 0.16)
CARELESS = (Habit(0.12, 0.5, 0.5), Habit(0.11, 0.98, 0.98), Habit(0.02, 0.02, 0.02))
LEAST_TRUST = 0.1  # Below it, a voter's votes count for nothing and they are asked no more.
PROVEN_TRUST = 0.95

# Log odds that an answer is sound. The model is never so sure that people cannot overrule it.
LOWEST_START, HIGHEST_START = -1.5, 2.5
SOUND, FAULTY = 4.0, -2.0
MOST_VOTES = 5


class Record(NamedTuple):
    """What a voter made of the questions whose answers are known."""

    sound_passed: int = 0
    sound_stopped: int = 0
    faulty_passed: int = 0
    faulty_stopped: int = 0

    @property
    def total(self) -> int:
        return sum(self)


def trust(record: Record) -> float:
    """Return the probability that a voter with this record is a careful one."""

    def evidence(habit: Habit) -> float:
        sound, faulty = habit.passes_sound, habit.passes_faulty
        chances = (sound, 1 - sound, faulty, 1 - faulty)
        return log(habit.share) + sum(n * log(p) for n, p in zip(record, chances, strict=True))

    return 1 / (1 + sum(exp(min(evidence(h) - evidence(CAREFUL), 50)) for h in CARELESS))


def weight(passed: bool, trusted: float) -> float:
    """Return what a vote adds to the log odds. A careless voter's would say nothing."""
    careless = sum(h.share * h.passes_sound for h in CARELESS) / sum(h.share for h in CARELESS)
    sound = trusted * CAREFUL.passes_sound + (1 - trusted) * careless
    faulty = trusted * CAREFUL.passes_faulty + (1 - trusted) * careless
    return log(sound / faulty) if passed else log((1 - sound) / (1 - faulty))


def start(meaning: float) -> float:
    """Return the log odds before any vote, from the model's probability of a faithful answer."""
    odds = max(meaning, 1e-9) / max(1 - meaning, 1e-9)
    return min(max(log(odds), LOWEST_START), HIGHEST_START)


def weigh(meaning: float, votes: Iterable[tuple[bool, float]]) -> Finding:
    """Each vote is whether it passed the answer, and its voter's trust."""
    counted = [weight(*vote) for vote in votes if vote[1] >= LEAST_TRUST]
    odds = start(meaning) + sum(counted)
    if odds >= SOUND:
        return "sound"
    if odds <= FAULTY:
        return "faulty"
    if len(counted) >= MOST_VOTES:
        return "disputed"
    return "doubted" if sum(counted) < 0 else "unsure"
