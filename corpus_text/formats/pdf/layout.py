"""What is on a page, and where. Distances are in points, from the top left corner."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from corpus_text.account import Doubt, Reason

if TYPE_CHECKING:
    from corpus_text.formats.pdf.frame import Frame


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
    doubt: Doubt | None = None
    # In the text layer: the object that draws it, the index of its first letter, and that of the
    # whole word's, if this is a piece.
    owner: int = 0
    first: int = -1
    token: int = -1

    @property
    def box(self) -> Box:
        return Box(self.left, self.right, self.baseline - 0.8 * self.size, self.baseline)


class Dropped(NamedTuple):
    reason: Reason
    words: list[Word]
    is_apart: bool = False  # It was no part of the text beside it.


class Span:
    """Words on one line with no wide gap between them: a line of a column, or a cell."""

    text: str
    size: float
    baseline: float
    bold: bool
    left: float
    right: float
    has_doubts: bool

    def __init__(self, words: list[Word], row: int) -> None:
        self.words = words
        self.row = row  # Spans that the file writes one after another on one line share a row.
        self.position = 0  # In the file's own order.
        self.has_neighbours = False
        self.hanging_marker = False  # It begins with a number or letter that is set apart.
        self.before_leader = False
        self.before_amount = False  # The next thing on its line is a sum of money.

    def measure(self) -> None:
        """Work out the rest, once its words are all there."""
        texts, lefts, rights, baselines, sizes, bolds, _, doubts, *_ = zip(*self.words, strict=True)
        self.text, self.left, self.right = " ".join(texts), lefts[0], rights[-1]
        self.size = sorted(sizes)[len(sizes) // 2]
        self.baseline = baselines[-1 - sizes[::-1].index(self.size)]
        self.has_doubts = any(doubts)
        self.bold = all(bolds[self.hanging_marker :])

    @property
    def box(self) -> Box:
        top, bottom = self.baseline - 0.85 * self.size, self.baseline + 0.25 * self.size
        return Box(self.left, self.right, top, bottom)


@dataclass
class Page:
    """The text of a page that runs in one direction."""

    frame: "Frame"
    spans: list[Span]
    dropped: list[Dropped]
    rules: list[Box]  # Lines drawn across it, from the top down.
    dividers: list[Box]  # Upright lines, from left to right.
    is_turned: bool = False  # Most of the page runs another way.

    @property
    def height(self) -> float:
        return self.frame.height


@dataclass(eq=False)
class Paragraph:
    spans: list[Span]
    page: int
    is_turned: bool = False
    opens_column: bool = False  # No text of its size stands just above it.
    closes_column: bool = False  # Nor just below it.
    runs_to_edge: bool = False  # Its last line is full.
    cells: list["Paragraph | None"] = field(default_factory=list)  # If it stands for a table row.

    @property
    def size(self) -> float:
        return self.spans[0].size

    @property
    def all_spans(self) -> list[Span]:
        return [span for cell in self.cells if cell for span in cell.spans] or self.spans

    @property
    def box(self) -> Box:
        spans = self.all_spans
        return Box(
            min([span.left for span in spans]),
            max([span.right for span in spans]),
            min([span.baseline - 0.7 * span.size for span in spans]),
            max([span.baseline for span in spans]),
        )


def box_around(words: list[Word]) -> Box:
    lefts, rights, tops, bottoms = zip(*(word.box for word in words), strict=True)
    return Box(min(lefts), max(rights), min(tops), max(bottoms))


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.07 * max(one, other)
