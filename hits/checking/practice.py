"""The questions that open a worker's first checking HIT. Each must be answered rightly."""

from typing import NamedTuple

from quality.models import Vote

SECONDS = 30  # They are short, and come out of the HIT's paid time.


class Practice(NamedTuple):
    original: str
    text: str
    right: str
    why: str


PRACTICE = {
    "p1": Practice(
        "Remit the fee prior to May 1.",
        "Pay the fee before May 1.",
        Vote.Choice.SAME,
        "The words are new, but the reader does the same thing. Pick “Yes”.",
    ),
    "p2": Practice(
        "You may cancel unless the work has begun.",
        "You can cancel.",
        Vote.Choice.DIFFERENT,
        "It is too late once the work has begun. The new text lost that. Pick “No”.",
    ),
    "p3": Practice(
        "Retain your receipt.",
        "Keep you receipt.",
        Vote.Choice.UNGRAMMATICAL,
        "It means the same, but “you receipt” is not good English.",
    ),
}
