"""Bullets and tick boxes that are drawn as shapes, and the large first letters of chapters."""

from bisect import bisect
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.english import english_words
from corpus_text.formats.pdf.layout import Word
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX
from corpus_text.words import words as plain_words

MIN_BULLET_WIDTH, MAX_BULLET_WIDTH, MAX_BOX_WIDTH = 2, 7, 12  # In points.
MAX_SHAPES = 200  # More is a drawing or a chart.
DROP_CAP_SCALE = 1.9
MAX_DROP_CAPS = 10


class _Dot(NamedTuple):
    middle: float
    left: float
    right: float

    @property
    def is_box(self) -> bool:
        return self.right - self.left > MAX_BULLET_WIDTH


def with_drawn_bullets(page: pypdfium2.PdfPage, words: list[Word]) -> list[Word]:
    """Put a bullet or box before each line that has a small round or square shape to its left."""
    dots = sorted(_dots(page))
    if not 0 < len(dots) <= MAX_SHAPES:
        return words
    result = []
    for index, word in enumerate(words):
        opens_line = index == 0 or abs(words[index - 1].baseline - word.baseline) > word.size / 2
        highest = word.baseline - 0.6 * word.size
        level = dots[bisect(dots, (highest,)) : bisect(dots, (word.baseline,))]
        if word.text in ("x", "X") and any(dot.left <= word.left < dot.right for dot in level):
            word = word._replace(text=TICKED_BOX)
        elif opens_line and not (word.bold and word.text.isdigit()):  # That is a line of a form.
            beside = [dot for dot in level if 0 < word.left - dot.right < 1.6 * word.size]
            result += [
                word._replace(text=EMPTY_BOX if dot.is_box else "•", left=dot.left, right=dot.right)
                for dot in beside[:1]
            ]
        result.append(word)
    return result


def _dots(page: pypdfium2.PdfPage) -> list[_Dot]:
    page_top = page.get_bbox()[3]
    dots = []
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        shape = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(shape) == pdfium.FPDF_PAGEOBJ_PATH:
            left, bottom, right, top = pypdfium2.PdfObject(shape, page).get_bounds()
            width = right - left
            if MIN_BULLET_WIDTH <= width <= MAX_BOX_WIDTH and abs(width - top + bottom) < 0.5:
                dots.append(_Dot(page_top - (top + bottom) / 2, left, right))
    return dots


def with_drop_caps_joined(words: list[Word]) -> list[Word]:
    usual = median([word.size for word in words] or [0])
    letters = [
        word
        for word in words
        if word.size > DROP_CAP_SCALE * usual and len(word.text) == 1 and word.text.isupper()
    ]
    result = list(words)
    for letter in letters[:MAX_DROP_CAPS]:
        beside = [word for word in result if _is_beside(letter, word)]
        rest = min(beside, key=lambda word: word.baseline, default=None)
        if rest is not None and rest.text[0].islower():
            joined = letter.text + rest.text
            if letter.text in "AI" and plain_words(joined)[0] not in english_words():
                joined = f"{letter.text} {rest.text}"
            result[result.index(rest)] = rest._replace(text=joined)
            result.remove(letter)
    return result


def _is_beside(letter: Word, word: Word) -> bool:
    return (
        letter.size > DROP_CAP_SCALE * word.size
        and abs(word.left - letter.right) < word.size
        and -1 < letter.baseline - word.baseline < 0.8 * letter.size
    )
