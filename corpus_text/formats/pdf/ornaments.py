"""Bullets that are drawn as shapes, and the large first letters of chapters."""

from bisect import bisect
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.english import english_words
from corpus_text.formats.pdf.layout import Word
from corpus_text.words import words as plain_words

BULLET_WIDTHS = (2, 7)  # In points.
MAX_SHAPES = 200  # More is a drawing or a chart.
DROP_CAP_SCALE = 1.9
MAX_DROP_CAPS = 10


class _Dot(NamedTuple):
    middle: float
    left: float
    right: float


def with_drawn_bullets(page: pypdfium2.PdfPage, words: list[Word]) -> list[Word]:
    """Put a bullet before each line that has a small round or square shape to its left."""
    dots = sorted(_dots(page))
    if not 0 < len(dots) <= MAX_SHAPES:
        return words
    result = []
    for index, word in enumerate(words):
        opens_line = index == 0 or abs(words[index - 1].baseline - word.baseline) > word.size / 2
        if opens_line and not (word.bold and word.text.isdigit()):  # That is a line of a form.
            level = slice(
                bisect(dots, (word.baseline - 0.6 * word.size,)), bisect(dots, (word.baseline,))
            )
            beside = [dot for dot in dots[level] if 0 < word.left - dot.right < 1.6 * word.size]
            result += [
                word._replace(text="•", left=dot.left, right=dot.right) for dot in beside[:1]
            ]
        result.append(word)
    return result


def _dots(page: pypdfium2.PdfPage) -> list[_Dot]:
    narrowest, widest = BULLET_WIDTHS
    page_top = page.get_bbox()[3]
    dots = []
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        shape = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(shape) == pdfium.FPDF_PAGEOBJ_PATH:
            left, bottom, right, top = pypdfium2.PdfObject(shape, page).get_bounds()
            if narrowest <= right - left <= widest and abs(right - left - top + bottom) < 0.5:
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
