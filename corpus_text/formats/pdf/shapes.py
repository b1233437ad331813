"""What is drawn on a page and bears on its text: bullets, tick boxes and ruled lines."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.formats.pdf.layout import Box, Word
from corpus_text.kinds import BULLETS, EMPTY_BOX, TICKED_BOX

# In points.
MIN_BULLET_WIDTH, MAX_BULLET_WIDTH, MAX_BOX_WIDTH = 2, 7, 12
MAX_RULE_THICKNESS, MIN_RULE_LENGTH = 3, 8

# More on one page is a drawing or a chart.
MAX_DOTS, MAX_RULES = 200, 1_000


class _Dot(NamedTuple):
    middle: float
    left: float
    right: float

    @property
    def is_box(self) -> bool:
        return self.right - self.left > MAX_BULLET_WIDTH


class Shapes(NamedTuple):
    dots: list[_Dot]  # From the top down.
    rules: list[Box]  # Lines across the page, from the top down.
    dividers: list[Box]  # Upright lines, from left to right.


def read_shapes(page: pypdfium2.PdfPage) -> Shapes:
    dots, rules, dividers = [], [], []
    for box in _paths(page):
        width, height = box.right - box.left, box.bottom - box.top
        if MIN_BULLET_WIDTH <= width <= MAX_BOX_WIDTH and abs(width - height) < 0.5:
            dots.append(_Dot((box.top + box.bottom) / 2, box.left, box.right))
        elif height <= MAX_RULE_THICKNESS and width >= MIN_RULE_LENGTH:
            rules.append(box)
        elif width <= MAX_RULE_THICKNESS and height >= MIN_RULE_LENGTH:
            dividers.append(box)
    return Shapes(
        sorted(dots) if len(dots) <= MAX_DOTS else [],
        sorted(rules, key=lambda rule: rule.top) if len(rules) <= MAX_RULES else [],
        sorted(dividers) if len(dividers) <= MAX_RULES else [],
    )


def _paths(page: pypdfium2.PdfPage) -> Iterator[Box]:
    page_top = page.get_bbox()[3]
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        shape = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(shape) == pdfium.FPDF_PAGEOBJ_PATH:
            left, bottom, right, top = pypdfium2.PdfObject(shape, page).get_bounds()
            yield Box(left, right, page_top - top, page_top - bottom)


def with_drawn_marks(words: list[Word], shapes: Shapes) -> list[Word]:
    """Type the bullets and boxes that are drawn, and note the words that follow a divider."""
    if not (shapes.dots or shapes.dividers):
        return words
    result: list[Word] = []
    for word in words:
        is_level = result and abs(result[-1].baseline - word.baseline) <= word.size / 2
        before = result[-1] if is_level else None
        highest = word.baseline - 0.6 * word.size
        dots = shapes.dots[bisect(shapes.dots, (highest,)) : bisect(shapes.dots, (word.baseline,))]
        if word.text in ("x", "X") and any(dot.left <= word.left < dot.right for dot in dots):
            word = word._replace(text=TICKED_BOX)
        elif dot := next((dot for dot in dots if _introduces(dot, word, before)), None):
            mark = EMPTY_BOX if dot.is_box else "•"
            result.append(word._replace(text=mark, left=dot.left, right=dot.right))
        elif before and _is_divided(before, word, shapes.dividers):
            word = word._replace(after_divider=True)
        result.append(word)
    return result


def _introduces(dot: _Dot, word: Word, before: Word | None) -> bool:
    """A bullet opens a line. A box may also stand inside one, before each of its choices."""
    if not 0 < word.left - dot.right < 1.6 * word.size:
        return False
    if word.bold and word.text[0].isdigit():
        return False  # The number of a line on a form.
    if before is None:
        return True
    return dot.is_box and before.right < dot.left and before.text not in BULLETS


def _is_divided(before: Word, word: Word, dividers: list[Box]) -> bool:
    between = dividers[bisect(dividers, (before.right,)) : bisect(dividers, (word.left,))]
    return any(line.top < word.baseline - word.size / 3 < line.bottom for line in between)
