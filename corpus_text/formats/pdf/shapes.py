"""What is drawn on a page and bears on its text: bullets, tick boxes and ruled lines."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus_text.formats.pdf.drawing import MAX_MARK_SIZE, MAX_RULE_THICKNESS, Drawing
from corpus_text.formats.pdf.frame import Frame, Rect
from corpus_text.formats.pdf.layout import Box, Word
from corpus_text.kinds import BOXES, EMPTY_BOX, TICKED_BOX, TICKS

# In points.
MIN_BULLET_WIDTH, MAX_BULLET_WIDTH, MAX_SOLID_WIDTH = 2, 7, 12
MIN_RULE_LENGTH = 4

# More on one page is a drawing or a chart.
MAX_DOTS, MAX_RULES = 200, 1_500
MIN_TICK_CONTRAST = 80  # Of 255.


class Dot(NamedTuple):
    middle: float
    left: float
    right: float
    mark: str = "•"
    is_field: bool = False

    @property
    def is_box(self) -> bool:
        return self.mark != "•"

    def holds(self, x: float, y: float) -> bool:
        return self.left < x < self.right and abs(y - self.middle) < (self.right - self.left) / 2


class Shapes(NamedTuple):
    dots: list[Dot]  # From the top down.
    rules: list[Box]  # Lines across the page, from the top down.
    dividers: list[Box]  # Upright lines, from left to right.


def read_shapes(
    drawing: Drawing, frame: Frame, fields: list[tuple[Rect, bool]], words: list[Word]
) -> Shapes:
    hollow = set(map(frame.box, drawing.hollow))
    squares, marks, rules, dividers = [], [], [], []
    for box in map(frame.box, drawing.strokes):
        width, height = box.right - box.left, box.bottom - box.top
        widest = MAX_MARK_SIZE if box in hollow else MAX_SOLID_WIDTH
        if MIN_BULLET_WIDTH <= width <= widest and abs(width - height) < 0.5:
            squares.append(box)
        elif height <= MAX_RULE_THICKNESS and width >= MIN_RULE_LENGTH:
            rules.append(box)
        elif width <= MAX_RULE_THICKNESS and height >= 2 * MIN_RULE_LENGTH:
            dividers.append(box)
        elif width <= 2 * MAX_MARK_SIZE:
            marks.append(box)
    dots = [_dot(frame.box(rect), TICKED_BOX if on else EMPTY_BOX, True) for rect, on in fields]
    squares.sort(key=lambda box: box.left - box.right)  # A box comes before what is drawn in it.
    short = [word for word in words if len(word.text) <= 2] if squares else []
    # A letter or a number in a ring is no box to tick.
    badges = [word for word in short if word.text not in f"xX•{TICKS}{BOXES}"]
    filled = []
    for box in squares if len(squares) <= MAX_DOTS else []:
        near = [word for word in badges if word.left < box.right and box.left < word.right]
        is_badge = any(_dot(box, "", False).holds(*_middle(word.box)) for word in near)
        if not (is_badge or any(dot.holds(*_middle(box)) for dot in dots)):
            mark = "•"
            if box.right - box.left > MAX_BULLET_WIDTH or box in hollow:
                others = [*squares, *marks, *map(frame.box, drawing.pictures)]
                mark = TICKED_BOX if _is_ticked(box, others, drawing, frame) else EMPTY_BOX
            dots.append(_dot(box, mark, False))
            filled += dots[-1:] * (mark == TICKED_BOX and box not in hollow)
    # A mark on a solid ground is a tick only among empty boxes of its size. If not, it is an icon.
    typed = [_middle(word.box) for word in short if filled and len(word.text) == 1]
    empty = [d for d in dots if d.mark == EMPTY_BOX and not any(d.holds(*at) for at in typed)]
    widths = [dot.right - dot.left for dot in empty]
    icons = [
        dot for dot in filled if all(abs(dot.right - dot.left - width) > 1.5 for width in widths)
    ]
    return Shapes(
        sorted(dot for dot in dots if dot not in icons),
        sorted(rules, key=lambda rule: rule.top) if len(rules) <= MAX_RULES else [],
        sorted(dividers) if len(dividers) <= MAX_RULES else [],
    )


def _dot(box: Box, mark: str, is_field: bool) -> Dot:
    return Dot(_middle(box)[1], box.left, box.right, mark, is_field)


def _middle(box: Box) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def _is_ticked(box: Box, others: Iterable[Box], drawing: Drawing, frame: Frame) -> bool:
    """Look at the inside of a box, if anything else is drawn there."""
    dot, inset = _dot(box, "", False), (box.right - box.left) / 4
    if not any(other is not box and dot.holds(*_middle(other)) for other in others):
        return False
    inside = Box(box.left + inset, box.right - inset, box.top + inset, box.bottom - inset)
    with drawing.without(drawing.texts):
        counts = drawing.render(frame.rect(inside), 4).histogram()
    greys = [grey for grey, count in enumerate(counts) if count]
    return greys[-1] - greys[0] > MIN_TICK_CONTRAST or greys[-1] < 255 - MIN_TICK_CONTRAST
