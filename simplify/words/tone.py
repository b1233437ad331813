"""Tells good-sounding words from bad-sounding ones, to catch opposites that no list pairs.

Vectors and masked models both put "compliance" near "failure". They differ along the direction
that separates pairs such as good and bad.
"""

from functools import cache, lru_cache
from statistics import fmean

import numpy as np

from simplify.words.vectors import MEANING, USAGE, space

_GOOD = """
    good success gain safe clear able pleasant help correct healthy protect working easy allow
    safety valid useful agreement innocent certainty approve reward love succeed
    """.split()  # noqa: SIM905
_BAD = """
    bad failure loss dangerous unclear unable unpleasant harm wrong sick damage broken difficult
    forbid danger invalid useless conflict guilty doubt reject penalty hate fail
    """.split()  # noqa: SIM905
_WIDEST_GAP = 1.7  # Standard deviations. About one in twenty of people's substitutes is further.


@cache
def _tones(name: str) -> np.ndarray:
    """Return the tone of each word of a space, in standard deviations from the mean."""
    found = space(name)
    tones = found.vectors @ (found.total(_GOOD) - found.total(_BAD))
    return (tones - tones.mean()) / tones.std()


@lru_cache(maxsize=50_000)
def _tone(word: str) -> float:
    rows = {name: space(name).rows.get(word) for name in (USAGE, MEANING)}
    return fmean([_tones(name)[row] for name, row in rows.items() if row is not None] or [0])


def reverses_tone(word: str, other: str) -> bool:
    ours, theirs = _tone(word), _tone(other)
    return ours * theirs < 0 and abs(ours - theirs) > _WIDEST_GAP
