"""The words of a page's text layer, with their places and type, from PDFium."""

import ctypes
import math
import re
from collections import defaultdict
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.blocks import SUPERSCRIPTS
from corpus_text.formats.pdf.drop_caps import with_drop_caps_joined
from corpus_text.formats.pdf.layout import Box, Word
from corpus_text.formats.pdf.shapes import read_shapes, with_drawn_marks
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX

# PDFium marks a hyphen at the end of a line with U+FFFE or U+0002, and drops the line break.
_TOKEN = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?")
_EDGE_DIGITS = re.compile(r"^\d{1,3}(?=[^\W\d]|[‘“])|\d{1,3}$")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-bd|cmbx|-medi$", re.IGNORECASE)
_SYMBOL_FONT = re.compile(rb"dingbat|wingding|webding|awesome|icon", re.IGNORECASE)
# Word's check boxes in Wingdings. Any other symbol counts as a bullet.
_BOXES = dict.fromkeys("\uf06f\uf0a8", EMPTY_BOX) | dict.fromkeys("\uf0fd\uf0fe", TICKED_BOX)
MARGIN_SHARE = 0.08


class _Style(NamedTuple):
    size: float
    bold: bool
    symbol: bool
    turns: int | None  # Quarter turns anticlockwise. None is a slant, as in a watermark.


class TextLayer(NamedTuple):
    height: float
    words: list[Word]
    sideways: list[str]
    rules: list[Box]


def read_text_layer(page: pypdfium2.PdfPage) -> TextLayer:
    """Return the words that run the way most of them do, and the text that runs across them."""
    text_page = page.get_textpage()
    try:
        by_turns = _Characters(text_page, page.get_bbox()).words()
    finally:
        text_page.close()
    left, bottom, right, top = page.get_bbox()
    main = max(by_turns, key=lambda turns: len(by_turns[turns]), default=0)
    heights = [top - bottom, right - left]
    sideways = [
        # Printers stamp their job names up the margin.
        " ".join(
            word.text
            for word in words
            if MARGIN_SHARE < word.baseline / max(1, heights[turns % 2]) < 1 - MARGIN_SHARE
        )
        for turns, words in by_turns.items()
        if turns != main
    ]
    words = with_drop_caps_joined(by_turns.get(main, []))
    if main != 0:  # Shapes are measured for upright text only.
        return TextLayer(heights[main % 2], words, sideways, [])
    shapes = read_shapes(page)
    return TextLayer(heights[0], with_drawn_marks(words, shapes), sideways, shapes.rules)


class _Characters:
    """Asks about the first and last character of each word only, because each call is slow."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, box: tuple[float, ...]) -> None:
        self._page = text_page.raw
        self._left, self._bottom, self._right, self._top = box
        self._text = text_page.get_text_range()
        count = text_page.count_chars()
        if len(self._text) != count:  # The text leaves out characters that the indices count.
            codes = (pdfium.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self._styles: dict[bytes, _Style] = {}
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box = pdfium.FS_RECTF()

    def words(self) -> dict[int, list[Word]]:
        found = defaultdict(list)
        for token in _TOKEN.finditer(self._text):
            first, last = token.start(), token.end() - 1
            text, style = token[0], self._style(first)
            if style.symbol and len(text) > 1 and not self._style(last).symbol:
                text, style = f"{_BOXES.get(text[0], '•')} {text[1:]}", self._style(last)
            elif style.symbol:
                text = _BOXES.get(text, "•")
            elif "’" in text[:-2]:
                text = self._with_lost_space(token, style)
            elif not text.isalpha():
                text, style = self._with_superscripts(token, style)
            if style.turns is not None and style.size > 0:
                word = self._place(text, first, last, style)
                if word is not None:
                    found[style.turns].append(word)
        return found

    def _with_lost_space(self, token: re.Match[str], style: _Style) -> str:
        """Kerning can narrow the space in "the tenants’ share" until PDFium misses it."""
        before, mark, after = token[0].partition("’")
        index = token.start() + len(before)
        pdfium.FPDFText_GetLooseCharBox(self._page, index, self._box)
        gap = self._origin(index + 1)[0] - self._box.right
        return f"{before}{mark} {after}" if gap > 0.12 * style.size else token[0]

    def _with_superscripts(self, token: re.Match[str], style: _Style) -> tuple[str, _Style]:
        """Keep a footnote mark apart from its word, or "$500" and "1" would read as "$5001"."""
        text = token[0]
        edge = _EDGE_DIGITS.search(text)
        if edge is None or len(text) == 1:
            return text, style
        other = self._style(token.end() - 1)
        if min(style.size, other.size) > 0.85 * max(style.size, other.size):
            return text, style
        style, index = (
            (style, token.start()) if style.size > other.size else (other, token.end() - 1)
        )
        baseline = self._origin(index)[1]
        characters = list(text)
        for place in range(*edge.span()):
            if self._origin(token.start() + place)[1] > baseline + 0.15 * style.size:
                characters[place] = text[place].translate(SUPERSCRIPTS)
        return "".join(characters), style

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return self._x.value, self._y.value

    def _place(self, text: str, first: int, last: int, style: _Style) -> Word | None:
        x, y = self._origin(first)
        if not (self._left - 5 <= x <= self._right and self._bottom <= y <= self._top):
            return None
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, last, box)
        if style.turns == 0:
            left, right, baseline = x, box.right, self._top - y
        elif style.turns == 1:
            left, right, baseline = y, box.top, x - self._left
        elif style.turns == 2:
            left, right, baseline = -x, -box.left, y - self._bottom
        else:
            left, right, baseline = -y, -box.bottom, self._right - x
        text = text.replace("\ufffe", "-").replace("\x02", "-")
        return Word(text, left, max(left, right), baseline, style.size, style.bold)

    def _style(self, index: int) -> _Style:
        key = bytes(pdfium.FPDFText_GetTextObject(self._page, index))
        if key not in self._styles:
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFText_GetMatrix(self._page, index, matrix)
            font = ctypes.create_string_buffer(128)
            pdfium.FPDFText_GetFontInfo(self._page, index, font, len(font), None)
            turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
            size = abs(pdfium.FPDFText_GetFontSize(self._page, index))
            self._styles[key] = _Style(
                size=round(size * math.hypot(matrix.c, matrix.d), 1),
                bold=bool(_BOLD_FONT.search(font.value)),
                symbol=bool(_SYMBOL_FONT.search(font.value)),
                turns=round(turns) % 4 if abs(turns - round(turns)) < 0.15 else None,
            )
        return self._styles[key]
