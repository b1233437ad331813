"""The words of a text layer that a reader of the page does not see.

Colours and the order of painting say which words might be unseen. Those are then drawn with and
without their letters, and a letter that makes no difference to the picture is not seen.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

import pypdfium2.raw as pdfium
from PIL import Image, ImageChops

from corpus_text import limits
from corpus_text.account import BLACKED_OUT_MARK, Doubt, Reason
from corpus_text.formats.pdf.drawing import WHITE, Colour, Drawing, Paint
from corpus_text.formats.pdf.frame import Frame, Rect, around, overlap
from corpus_text.formats.pdf.layout import Box, Dropped, Word
from corpus_text.formats.pdf.text_layer import Style, TextLayer

# Of 255.
MIN_CONTRAST = 24
SAFE_CONTRAST = 64
DARK = 100

SCALE = 2  # Pixels to a point.
MAX_PIXELS_A_SIDE = 3_000
MAX_LAYERS = 40
BAND = 24  # In points. Paints are looked up by the bands of the page that they cross.
MIN_SCAN_WORDS = 8
SCAN_SHARE = 0.8
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


class _View(NamedTuple):
    picture: Image.Image
    rect: Rect
    scale: float

    def range_in(self, rect: Rect, margin: float = 0.25) -> tuple[int, int]:
        """Return the darkest and the lightest grey across the middle of a letter or word."""
        inset = (rect[3] - rect[1]) * margin
        left, right = ((x - self.rect[0]) * self.scale for x in rect[::2])
        top, bottom = ((self.rect[3] - y) * self.scale for y in (rect[3] - inset, rect[1] + inset))
        width, height = self.picture.size
        left, top = min(max(0, int(left)), width - 1), min(max(0, int(top)), height - 1)
        right, bottom = max(left + 1, math.ceil(right)), max(top + 1, math.ceil(bottom))
        part = self.picture.crop((left, top, min(right, width), min(bottom, height)))
        return part.getextrema()  # type: ignore[return-value]


class Sight:
    """Sorts the words of one page into those that are seen and those that are not."""

    def __init__(self, layer: TextLayer, drawing: Drawing, has_layered_forms: bool) -> None:
        self._layer, self._drawing = layer, drawing
        self._on_layers = drawing.on_layers(layer.styles, has_layered_forms)
        self._page = layer.frames[0].page
        first = min(drawing.texts.values(), default=0)
        self._bands: dict[int, list[Paint]] = defaultdict(list)
        for paint in drawing.paints:
            is_paper = paint.order < first and not _differs(paint.colour or (0, 0, 0), WHITE)
            low, high = max(paint.rect[1], self._page[1]), min(paint.rect[3], self._page[3])
            for band in range(int(low // BAND), int(high // BAND) + 1) if not is_paper else ():
                self._bands[band].append(paint)
        self.scans: list[Rect] = []  # The pictures whose words the text layer already gives.

    def sort(self, words: list[Word], frame: Frame, dropped: list[Dropped]) -> list[Word]:
        """Return the words that are seen, and add the others to `dropped`."""
        verdicts: dict[int, list[Reason | None]] = {}
        layers: dict[float, list[Word]] = defaultdict(list)
        width, height, unclipped = frame.width, frame.height, self._unclipped(frame)
        for word in self._unusual(words, frame) if words else ():
            if word.size < limits.MIN_TEXT_POINTS:
                verdicts[word.first] = [Reason.TINY] * len(word.text)
            elif not (
                word.right > 0 and word.left < width and 0 < word.baseline < height + word.size / 3
            ):
                verdicts[word.first] = [Reason.OFF_PAGE] * len(word.text)
            elif self._bands or not unclipped(word):
                cover = self._first_cover(word, frame)
                if cover is not None or not unclipped(word):
                    layers[-1 if cover is None else cover].append(word)
        if not (layers or verdicts):
            return words
        scanned = self._scanned(layers, frame, verdicts)
        blacked_out: set[int] = set()
        ordered = [[w for w in layers[cover] if w.first not in scanned] for cover in sorted(layers)]
        for index in range(min(MAX_LAYERS, len(ordered))):
            if suspects := [word for group in ordered[index::MAX_LAYERS] for word in group]:
                self._look(suspects, frame, verdicts, blacked_out)
        seen: list[Word] = []
        for word in words:
            if word.first in scanned:
                word = word._replace(doubt=Doubt.SCANNED)
            if word.first not in verdicts:
                seen.append(word)
                continue
            for reason, piece in self._layer.cut(word, verdicts[word.first]):
                if reason is None:
                    seen.append(piece)
                    continue
                dropped.append(Dropped(reason, [piece]))
                if word.first not in blacked_out:
                    continue
                if (
                    seen
                    and seen[-1].text == BLACKED_OUT_MARK
                    and seen[-1].baseline == piece.baseline
                ):
                    seen[-1] = seen[-1]._replace(right=piece.right)
                else:
                    seen.append(piece._replace(text=BLACKED_OUT_MARK, owner=0))
        return seen

    def _unusual(self, words: list[Word], frame: Frame) -> list[Word]:
        """Pass quickly over dark words of a fair size that have only paper around them."""
        if self._on_layers or self._drawing.matrices or frame.degrees:
            return words
        page = frame.box(self._page)
        windows = {
            id(style): frame.box(style.clip) if style.clip else page
            for style in self._layer.kinds.values()
            if style.size >= limits.MIN_TEXT_POINTS and not _is_faint(style)
        }
        lines: dict[tuple[int, float, float], list[Word]] = defaultdict(list)
        styles = self._layer.styles
        for word in words:
            lines[id(styles[word.owner]), word.baseline, word.size].append(word)
        found = []
        for (style, baseline, size), line in lines.items():
            middle = baseline - 0.35 * size
            extent = min(map(_LEFT, line)), max(map(_RIGHT, line)), middle, middle
            is_open = style in windows and _holds(windows[style], *extent) and _holds(page, *extent)
            if not is_open or int((self._page[3] - middle) // BAND) in self._bands:
                found += line
        return found

    def _unclipped(self, frame: Frame) -> Callable[[Word], bool]:
        """Return a test for words that nothing but a paint could hide."""
        windows: dict[tuple[int, int], Box | None] = {}

        def is_unclipped(word: Word) -> bool:
            style, matrix = self._layer.styles[word.owner], self._drawing.matrices.get(word.owner)
            if word.owner in self._on_layers:
                return False  # Its layer may be switched off.
            if (key := (id(style), id(matrix))) not in windows:
                clip = matrix.on_rect(*style.clip) if matrix and style.clip else style.clip
                windows[key] = None if _is_faint(style) else frame.box(clip or self._page)
            middle, window = word.baseline - word.size / 3, windows[key]
            return window is not None and _holds(window, word.left, word.right, middle, middle)

        return is_unclipped

    def _order(self, word: Word) -> int:
        return self._drawing.texts.get(word.owner, 0)

    def _first_cover(self, word: Word, frame: Frame) -> float | None:
        """Return the order of the first paint over the word, or -1 if one like it is under it."""
        top, bottom = word.baseline - 0.45 * word.size, word.baseline - 0.25 * word.size
        if frame.degrees:
            rect = frame.rect(word.box._replace(top=top, bottom=bottom))
        else:
            left, _, _, height = self._page
            rect = left + word.left + 1, height - bottom, left + word.right - 1, height - top
        found = None
        for paint in self._bands.get(int((rect[1] + rect[3]) / 2 // BAND), ()):
            if overlap(paint.rect, rect):
                if paint.order > self._order(word):
                    return paint.order
                is_bar = paint.rect[3] - paint.rect[1] < 3 * word.size
                if (
                    not _differs(paint.colour, self._layer.styles[word.owner].colour)
                    if paint.colour
                    else is_bar
                ):
                    found = -1
        return found

    def _scanned(
        self,
        layers: dict[float, list[Word]],
        frame: Frame,
        verdicts: dict[int, list[Reason | None]],
    ) -> set[int]:
        """Find the unseen words that an OCR program gave a scan, and check that it shows them."""
        scanned: set[int] = set()
        suspects = [word for words in layers.values() for word in words]
        for picture in self._drawing.pictures:
            is_whole = _area(picture) > SCAN_SHARE * _area(self._page)
            orders = [paint.order for paint in self._drawing.paints if paint.rect == picture]
            words = [
                word
                for word in suspects
                if (
                    not _is_painted(self._layer.styles[word.owner])
                    or (is_whole and self._order(word) < orders[0])
                )
                and overlap(frame.rect(word.box), picture)
            ]
            if len(words) < MIN_SCAN_WORDS:
                continue
            view = self._view(self._page, 1.5)
            ranges = [view.range_in(frame.rect(word.box)) for word in words]
            flat = [
                w for w, (low, high) in zip(words, ranges, strict=True) if high - low < MIN_CONTRAST
            ]
            if len(flat) < len(words) / 2:
                self.scans.append(picture)
                scanned.update(word.first for word in words)
                verdicts |= {
                    w.first: [Reason.COVERED] * len(w.text) for w in flat if w.text.strip("_.,-")
                }
        return scanned

    def _look(
        self,
        words: list[Word],
        frame: Frame,
        verdicts: dict[int, list[Reason | None]],
        blacked_out: set[int],
    ) -> None:
        letters = [list(self._layer.letter_rects(word)) for word in words]
        left, bottom, right, top = around([rect for rects in letters for rect in rects])
        region = left - 1, bottom - 1, right + 1, top + 1
        shown = self._view(region, SCALE, grey=False)
        with self._drawing.without(self._layer.owners(words)):
            bare = self._view(region, SCALE, grey=False)
        red, green, blue = ImageChops.difference(shown.picture, bare.picture).split()
        change = shown._replace(picture=ImageChops.lighter(ImageChops.lighter(red, green), blue))
        ground = bare._replace(picture=bare.picture.convert("L"))
        for word, rects in zip(words, letters, strict=True):
            whole = around(rects)
            if change.range_in(whole, 0)[1] < MIN_CONTRAST:
                unseen = [True] * len(rects)
            else:
                unseen = [change.range_in(rect)[1] < MIN_CONTRAST for rect in rects]
            counted = [hidden for hidden, c in zip(unseen, word.text, strict=True) if c.isalnum()]
            if not any(counted or unseen):
                continue
            if sum(counted) >= len(counted) - 1 and len(counted) != 2:
                unseen = [
                    hidden or c.isalnum() or not counted
                    for hidden, c in zip(unseen, word.text, strict=True)
                ]
            is_dark = ground.range_in(whole)[0] < DARK and any(
                ground.range_in(rect)[1] < DARK for rect in compress(rects, unseen)
            )
            cover = self._first_cover(word, frame)
            is_covered = is_dark or (cover is not None and cover >= 0)
            reason = Reason.COVERED if is_covered else Reason.HIDDEN
            verdicts[word.first] = [reason if hidden else None for hidden in unseen]
            if is_dark and _is_painted(self._layer.styles[word.owner]):
                blacked_out.add(word.first)

    def _view(self, rect: Rect, scale: float, *, grey: bool = True) -> _View:
        scale = min(scale, MAX_PIXELS_A_SIDE / max(1, rect[2] - rect[0], rect[3] - rect[1]))
        return _View(self._drawing.render(rect, scale, grey=grey), rect, scale)


def _is_painted(style: Style) -> bool:
    is_clear = style.mode == pdfium.FPDF_TEXTRENDERMODE_FILL and not style.colour[3]
    return style.mode not in _UNPAINTED and not is_clear


def _is_faint(style: Style) -> bool:
    is_pale = style.colour[3] < SAFE_CONTRAST or min(style.colour[:3]) > 255 - 2 * SAFE_CONTRAST
    return is_pale or not _is_painted(style)


def _holds(window: Box, left: float, right: float, top: float, bottom: float) -> bool:
    return (
        window.left - 2 < left
        and right < window.right + 2
        and window.top < top <= bottom < window.bottom
    )


def _differs(one: Colour | None, other: Colour | None) -> bool:
    if one is None or other is None:
        return False
    return (
        max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) > SAFE_CONTRAST
    )


def _area(rect: Rect) -> float:
    return (rect[2] - rect[0]) * (rect[3] - rect[1])
