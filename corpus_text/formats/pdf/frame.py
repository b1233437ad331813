"""A page as it is seen by someone who reads text that runs in one direction."""

import math

from corpus_text.account import Place
from corpus_text.formats.pdf.layout import Box

Rect = tuple[float, float, float, float]  # Left, bottom, right and top, as the file has them.


class Frame:
    def __init__(self, number: int, page: Rect, rotation: int, degrees: int = 0) -> None:
        """`rotation` is how a viewer turns the page, and `degrees` how the text is turned on it."""
        self.number, self.page, self.rotation, self.degrees = number, page, rotation, degrees
        self._cos = round(math.cos(math.radians(degrees)), 9)
        self._sin = round(math.sin(math.radians(degrees)), 9)
        self._left = self._top = 0.0
        whole = self.box(page)
        self._left, self._top = whole.left, whole.top
        self.width, self.height = whole.right - whole.left, whole.bottom - whole.top

    def turned(self, degrees: int) -> "Frame":
        return Frame(self.number, self.page, self.rotation, degrees)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin - self._left, x * self._sin - y * self._cos - self._top

    def box(self, rect: Rect) -> Box:
        if not self.degrees:
            left, bottom, right, top = rect
            return Box(left - self._left, right - self._left, -top - self._top, -bottom - self._top)
        across, down = zip(*(self.point(x, y) for x in rect[::2] for y in rect[1::2]), strict=True)
        return Box(min(across), max(across), min(down), max(down))

    def rect(self, box: Box) -> Rect:
        corners = [(u + self._left, v + self._top) for u in box[:2] for v in box[2:]]
        xs = [u * self._cos + v * self._sin for u, v in corners]
        ys = [u * self._sin - v * self._cos for u, v in corners]
        return min(xs), min(ys), max(xs), max(ys)

    def place(self, box: Box) -> Place:
        """Return where a box is on the picture of the page."""
        if self.degrees != self.rotation:
            shown = self.turned(self.rotation)
            return shown.place(shown.box(self.rect(box)))
        across, down = 1000 / (self.width or 1), 1000 / (self.height or 1)
        left, right, top, bottom = box
        return Place(
            self.number,
            int(left * across) / 1000,
            int(top * down) / 1000,
            int((right - left) * across + 2) / 1000,
            int((bottom - top) * down + 2) / 1000,
        )


def overlap(one: Rect, other: Rect) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def around(rects: list[Rect]) -> Rect:
    lefts, bottoms, rights, tops = zip(*rects, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
