"""Tells good-sounding words from bad-sounding ones, to catch opposites that no list pairs.

Vectors and masked models both put "compliance" near "failure". They differ along the direction
that separates pairs such as good and bad.
"""

from functools import cache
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
def _tones(name: str) -> dict[str, float]:
    found = space(name)
    good, bad = (found.vectors[[found.rows[w] for w in side]].sum(axis=0) for side in (_GOOD, _BAD))
    tones = found.vectors @ (good - bad)
    return dict(zip(found.words, ((tones - np.mean(tones)) / np.std(tones)).tolist(), strict=True))


def _tone(word: str) -> float:
    return fmean([_tones(name)[word] for name in (USAGE, MEANING) if word in _tones(name)] or [0])


def reverses_tone(word: str, other: str) -> bool:
    ours, theirs = _tone(word), _tone(other)
    return ours * theirs < 0 and abs(ours - theirs) > _WIDEST_GAP
