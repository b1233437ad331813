"""What the sentence rules return."""

from enum import StrEnum
from typing import NamedTuple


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
