"""What a reader study's answers come to. No Django."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import comb, exp, isfinite, log, sqrt
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from hits.reader_studies.intervals import ALPHA, Observation, alpha_for, estimate

Z = NormalDist().inv_cdf(1 - ALPHA / 2)
LEAST_SECONDS = 0.5  # Nearer to zero, a logarithm would swamp the others.
LEAST_DROP = 0.1  # Of a question's share right, for it to be listed as harder.
MOST_RATIO = 1000  # An interval that allows times to differ this much says nothing.


class Marked(NamedTuple):
    """One reader's reading of one passage. `right` goes by question."""

    reader: Hashable
    passage: Hashable
    version: str
    right: Mapping[Any, bool]
    seconds: float | None = None


class Interval(NamedTuple):
    """The ends are None where too few have read to tell."""

    value: float
    low: float | None
    high: float | None

    @property
    def sign(self) -> int:
        """1 if it lies above zero, -1 if below, and 0 if it holds zero."""
        return 0 if self.low is None or self.high is None else (self.low > 0) - (self.high < 0)


class Finding(NamedTuple):
    """`seconds` is a geometric mean, and `time_change` a share of the original's."""

    version: str
    readers: int
    passages: int
    readings: int
    share_right: Interval
    difference: Interval | None
    seconds: Interval | None
    time_change: Interval | None


class Harder(NamedTuple):
    """`chance` is Fisher's one-sided p. `is_clear` allows for all the questions and versions."""

    question: Hashable
    version: str
    original_right: int
    original_readers: int
    right: int
    readers: int
    chance: float
    is_clear: bool


def findings(readings: Sequence[Marked], original: str) -> list[Finding]:
    """One for each version that was read, the original first."""
    versions = sorted({one.version for one in readings}, key=lambda name: (name != original, name))
    alpha = alpha_for(len(versions) - 1)
    shares = [Observation(*one[:3], fmean(one.right.values())) for one in readings]
    times = [
        Observation(*one[:3], log(max(one.seconds, LEAST_SECONDS)))
        for one in readings
        if one.seconds is not None
    ]
    found = []
    for version in versions:
        own = [one for one in readings if one.version == version]
        marks = [mark for one in own for mark in one.right.values()]
        least = 1 / (len(marks) + 2)  # That all were right so far does not make it certain.
        level = estimate(shares, version, least_variance=least)
        assert level is not None
        difference = change = None
        if version != original:
            if gain := estimate(shares, version, original, alpha, least):
                difference = _within_one(*gain)
            if ratio := estimate(times, version, original, alpha):
                change = _from_logs(*ratio, less=1)
        seconds = estimate(times, version)
        found.append(
            Finding(
                version,
                len({one.reader for one in own}),
                len({one.passage for one in own}),
                len(own),
                _share(fmean(marks), level.margin, len(marks)),
                difference,
                _from_logs(*seconds) if seconds else None,
                change,
            )
        )
    return found


def _share(share: float, margin: float, answers: int) -> Interval:
    """Wilson's interval, for as many independent answers as would give this margin."""
    if not isfinite(margin):
        return Interval(share, None, None)
    eased = (share * answers + 1) / (answers + 2)
    extra = max(margin**2 / (eased * (1 - eased)), Z**2 / answers)
    middle = (share + extra / 2) / (1 + extra)
    half = max(sqrt(extra * share * (1 - share) + extra**2 / 4) / (1 + extra), 0)
    if extra > 1:  # Less than one answer's worth, where Wilson's would claim too much.
        return Interval(share, max(share - margin, 0), min(share + margin, 1))
    return Interval(share, max(middle - half, 0), min(middle + half, 1))


def _within_one(value: float, margin: float) -> Interval:
    if not isfinite(margin):
        return Interval(value, None, None)
    return Interval(value, max(value - margin, -1), min(value + margin, 1))


def _from_logs(value: float, margin: float, less: int = 0) -> Interval:
    if margin > log(MOST_RATIO):
        return Interval(exp(value) - less, None, None)
    return Interval(*(exp(value + step) - less for step in (0, -margin, margin)))


def harder_questions(readings: Sequence[Marked], original: str) -> list[Harder]:
    """The surest first. A reader meets a question once, so its answers are independent."""
    counts: defaultdict[tuple[Hashable, str], Counter[bool]] = defaultdict(Counter)
    for one in readings:
        for question, mark in one.right.items():
            counts[question, one.version][mark] += 1
    compared = [
        (question, version, before[True], before.total(), after[True], after.total())
        for (question, version), after in counts.items()
        if version != original and (before := counts.get((question, original)))
    ]
    found = []
    for question, version, before_right, were, right, are in compared:
        if before_right / were - right / are >= LEAST_DROP - 1e-9:
            total = before_right + right
            ways = sum(comb(are, n) * comb(were, total - n) for n in range(right + 1))
            chance = ways / comb(were + are, total)
            is_clear = chance < alpha_for(len(compared))
            found.append(
                Harder(question, version, before_right, were, right, are, chance, is_clear)
            )
    return sorted(found, key=lambda one: one.chance)
