"""What the sentence rules return."""

from enum import StrEnum
from typing import NamedTuple

from simplify.sentences.spans import Span
from simplify.sentences.wording import as_sentence

# A step that adds words or lines is worth a reader's while only in a sentence of this length.
LEAST_WORDS = 20
LEAST_HALF_WORDS = 5  # A shorter half would be a stump.


class Construction(StrEnum):
    COORDINATION = "coordination"
    SUBORDINATION = "subordination"
    ADVERBIAL = "adverbial clause"
    PARTICIPIAL = "participial phrase"
    RELATIVE = "relative clause"
    APPOSITIVE = "appositive"
    PASSIVE = "passive"
    LIST = "list"
    READER = "reader"


class Suggestion(NamedTuple):
    construction: Construction
    sentences: tuple[str, ...]
    safe: bool  # May be applied with nobody to read the result.


def as_split(
    construction: Construction, *sentences: list[Span | str], safe: object = False
) -> Suggestion:
    """Each sentence is given in pieces."""
    written = (
        as_sentence(*(piece if isinstance(piece, str) else piece.text for piece in pieces))
        for pieces in sentences
    )
    return Suggestion(construction, tuple(written), bool(safe))


def is_long(half: Span) -> bool:
    return len(half.trimmed()) >= LEAST_HALF_WORDS
