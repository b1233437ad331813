"""What is on a page, and where. Distances are in points, from the top left corner."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import median_high
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    after_divider: bool = False  # An upright line is drawn between it and the word before.


@dataclass(eq=False)
class Span:
    """Words on one line with no wide gap between them: a line of a column, or a cell."""

    words: list[Word]
    row: int  # Spans that the file writes one after another on one line share a row.
    position: int = 0  # In the file's own order.
    has_neighbours: bool = False
    hanging_marker: bool = False  # It begins with a number or letter that is set apart.
    before_leader: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def size(self) -> float:
        return median_high([word.size for word in self.words])

    @cached_property
    def baseline(self) -> float:
        return next(word.baseline for word in reversed(self.words) if word.size == self.size)

    @cached_property
    def bold(self) -> bool:
        return all(word.bold for word in self.words[self.hanging_marker :])

    @cached_property
    def left(self) -> float:
        return self.words[0].left

    @cached_property
    def right(self) -> float:
        return self.words[-1].right


@dataclass
class Page:
    height: float
    spans: list[Span]
    sideways: list[str]  # Text at right angles to the rest.
    rules: list[Box]  # Lines drawn across it, from the top down.


@dataclass(eq=False)
class Paragraph:
    spans: list[Span]
    page: int
    opens_column: bool = False  # No text of its size stands just above it.
    closes_column: bool = False  # Nor just below it.
    runs_to_edge: bool = False  # Its last line is full.
    cells: list["Paragraph"] = field(default_factory=list)  # The rest of its table row.

    @property
    def size(self) -> float:
        return self.spans[0].size


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.07 * max(one, other)
