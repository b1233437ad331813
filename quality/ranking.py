"""Which of a line's answers is best."""

from math import tanh

# A simpler line is worth nothing if it says something else, so meaning weighs most.
MEANING, SIMPLICITY, AGREEMENT, CONFIDENCE = 0.45, 0.3, 0.15, 0.1
# Gains flatten beyond this many grades, so that cutting a line to a stub does not win.
USEFUL_GRADES = 3.0
UNKNOWN = 0.5
# The original keeps all its meaning and is like every peer, so it would beat nearly every rewrite.
NO_CHANGE_FACTOR = 0.5


def rank(
    meaning: float, grades_gained: float, agreement: float | None, confidence: int | None
) -> float:
    """Return a score from 0 to 1, higher for a better answer.

    `agreement` is the mean similarity to its peers, and `confidence` runs from 1 to 5.
    """
    score = (
        MEANING * meaning
        + SIMPLICITY * (1 + tanh(grades_gained / USEFUL_GRADES)) / 2
        + AGREEMENT * (UNKNOWN if agreement is None else agreement)
        + CONFIDENCE * (UNKNOWN if confidence is None else (confidence - 1) / 4)
    )
    return score if grades_gained else score * NO_CHANGE_FACTOR
