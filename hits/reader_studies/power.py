"""The difference that a reader study of some size can be expected to find. No Django."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from hits.reader_studies.intervals import FEW_READERS, alpha_for, critical

POWER = 0.8
# Assumptions, as shares right. benchmarks/reader_studies.py checks the figure by simulation.
SHARE_RIGHT = 0.7  # Midway between the original's and the version's.
READER_SD = 0.12
DIFFERENCE_SD = 0.08  # Of a version's true gain, from passage to passage.
MOST = 2 * (1 - SHARE_RIGHT)


def detectable(
    questions: Sequence[int], readers: int, versions: int, passages_each: int, comparisons: int
) -> float | None:
    """Return the gain in share right that four studies in five would find, or None if none is.

    `questions` has each passage's count, `readers` is for each passage, `versions` counts a
    passage's texts with the original, and a reader does `passages_each`.
    """
    from scipy.special import nctdtrinc  # Slow to import, and few pages need it.

    count, each = len(questions), readers / versions
    freedom = count - 1 if count > 1 else 2 * each - 2
    if count > 1 and (people := readers * count / min(passages_each, count)) < FEW_READERS:
        freedom = min(freedom, people - 1)
    if not count or each < 1 or freedom < 1:
        return None
    of_reading = (SHARE_RIGHT * (1 - SHARE_RIGHT) - READER_SD**2) * fmean(1 / n for n in questions)
    # The more passages a reader does in the two versions, the more of their ability cancels.
    others = (min(passages_each, count) - 1) * 2 / versions
    of_reader = READER_SD**2 / (1 + others * READER_SD**2 / of_reading)
    variance = (2 * (of_reading + of_reader) / each + DIFFERENCE_SD**2 * (count > 1)) / count
    needed = nctdtrinc(freedom, 1 - POWER, critical(freedom, alpha_for(comparisons)))
    gain = float(needed) * sqrt(variance)
    return gain if gain <= MOST else None
