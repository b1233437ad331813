"""All that a page paints, in the order in which it paints it."""

import ctypes
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import compress, repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from corpus_text.formats.pdf import bulk
from corpus_text.formats.pdf.bulk import Address
from corpus_text.formats.pdf.frame import Rect, around

Handle = Any  # One of PDFium's pointers.
Colour = tuple[int, ...]  # Red, green, blue and opacity, to 255.

WHITE = (255, 255, 255, 255)

# In points.
MAX_RULE_THICKNESS = 3
MAX_MARK_SIZE = 16
MAX_SEGMENTS = 2_000  # More in one path is a drawing, or letters turned into outlines.
MIN_LETTER_SEGMENTS = 10


class Paint(NamedTuple):
    """Something that may hide the text under it."""

    rect: Rect
    order: float
    colour: Colour | None = None  # If it has only one.


class Drawing:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.page = page
        self.texts: dict[Address, int] = {}  # With the order of each.
        self.matrices: dict[Address, pypdfium2.PdfMatrix] = {}  # Of the objects inside forms.
        self.hollow: set[Rect] = set()  # The small marks that are boxes, however small.
        self.paints: list[Paint] = []
        self.pictures: list[Rect] = []
        self.outlines: list[tuple[Rect, int]] = []  # Perhaps letters, with their segments.
        self.strokes: list[Rect] = []  # Lines, and small marks.
        self.slants: list[Rect] = []  # Each has a line from corner to corner.
        self._forms: list[Address] = []
        self._order = 0
        self._numbers = [ctypes.c_float() for _ in range(4)]
        self._walk(bulk.page_object, page.raw, pdfium.FPDFPage_CountObjects(page), None)

    def render(self, rect: Rect, scale: float, *, grey: bool = True) -> Image.Image:
        """Return a picture of part of the page, which must not be turned."""
        left, _, _, top = self.page.get_bbox()
        width, height = (max(1, math.ceil((rect[i + 2] - rect[i]) * scale)) for i in (0, 1))
        layout = pdfium.FPDFBitmap_Gray if grey else pdfium.FPDFBitmap_BGR
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, layout)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        shift = pdfium.FS_MATRIX(
            scale, 0, 0, scale, (left - rect[0]) * scale, (rect[3] - top) * scale
        )
        clip = pdfium.FS_RECTF(0, 0, width, height)
        pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, self.page, shift, clip, pdfium.FPDF_ANNOT)
        return bitmap.to_pil().copy()

    @contextmanager
    def without(self, texts: Collection[Address]) -> Iterator[None]:
        list(map(bulk.set_active, texts, repeat(False)))
        yield
        list(map(bulk.set_active, texts, repeat(True)))

    def on_layers(self, texts: Collection[Address], has_layered_forms: bool) -> set[Address]:
        """Return those of the texts that may be on a layer, which a viewer can switch off."""
        found = _marked_optional(list(texts))
        if has_layered_forms or _marked_optional(self._forms):
            found.update(self.matrices)
        return found

    def _walk(
        self,
        get: Callable[..., Address],
        parent: Handle,
        count: int,
        matrix: pypdfium2.PdfMatrix | None,
    ) -> None:
        objects = list(map(get, bulk.repeated(parent), range(count)))
        kinds = list(map(bulk.object_type, objects))
        start = 0
        for end in [*compress(range(count), map(pdfium.FPDF_PAGEOBJ_TEXT.__ne__, kinds)), count]:
            if start < end:
                texts = objects[start:end]
                self.texts.update(zip(texts, range(self._order, self._order + count), strict=False))
                self.matrices.update(dict.fromkeys(texts, matrix) if matrix else {})
            self._order += end + 1 - start
            start = end + 1
            if end < count:
                self._add(ctypes.cast(objects[end], pdfium.FPDF_PAGEOBJECT), kinds[end], matrix)

    def _add(self, handle: Handle, kind: int, matrix: pypdfium2.PdfMatrix | None) -> None:
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            self._forms.append(bulk.address(handle))
            count = pdfium.FPDFFormObj_CountObjects(handle)
            self._walk(bulk.form_object, handle, count, _matrix(handle, matrix))
        elif pdfium.FPDFPageObj_GetBounds(handle, *self._numbers):
            left, bottom, right, top = self._numbers
            rect = left.value, bottom.value, right.value, top.value
            rect = matrix.on_rect(*rect) if matrix else rect
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._path(handle, rect, matrix)
            else:
                self.paints.append(Paint(rect, self._order - 0.5))
                self.pictures += [rect] * (kind == pdfium.FPDF_PAGEOBJ_IMAGE)

    def _path(self, handle: Handle, rect: Rect, matrix: pypdfium2.PdfMatrix | None) -> None:
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        segments = pdfium.FPDFPath_CountSegments(handle)
        if min(width, height) <= MAX_RULE_THICKNESS:
            is_broken = (
                segments not in (2, 5)
                and segments <= MAX_SEGMENTS
                and max(width, height) > MAX_MARK_SIZE
            )
            parts = _parts(handle, segments, _matrix(handle, matrix), False) if is_broken else []
            self.strokes += parts or [rect]
            return
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(handle, fill, stroke)
        if fill.value:
            self.paints.append(Paint(rect, self._order - 0.5, _fill_colour(handle)))
            if segments >= MIN_LETTER_SEGMENTS:
                self.outlines.append((rect, segments))
        elif pdfium.FPDFPageObj_GetStrokeWidth(handle, self._numbers[0]):
            whole = _matrix(handle, matrix)
            if self._numbers[0].value * math.hypot(whole.a, whole.b) > MAX_RULE_THICKNESS:
                self.paints.append(Paint(rect, self._order - 0.5))
        if stroke.value and not fill.value and segments in (2, 4):  # One line, or a cross.
            whole = _matrix(handle, matrix)
            lines = _parts(handle, segments, whole, True) or [rect]
            self.slants += (r for r in lines if min(r[2] - r[0], r[3] - r[1]) > MAX_RULE_THICKNESS)
        if max(width, height) <= MAX_MARK_SIZE:
            self.strokes.append(rect)
            if (
                stroke.value
                and segments <= 5
                and (not fill.value or self.paints[-1].colour == WHITE)
            ):
                self.hollow.add(rect)
        elif segments <= MAX_SEGMENTS and (stroke.value or segments > 5):
            self.strokes += _parts(handle, segments, _matrix(handle, matrix), bool(stroke.value))


def _marked_optional(objects: list[Address]) -> set[Address]:
    found: set[Address] = set()
    for depth in range(max(map(bulk.count_marks, objects), default=0)):
        marks = list(map(bulk.mark_of, objects, repeat(depth)))
        optional = set(filter(_is_optional, set(marks) - {0}))
        found.update(compress(objects, map(optional.__contains__, marks)))
    return found


def _is_optional(mark: Address) -> bool:
    name, length = (ctypes.c_ushort * 3)(), ctypes.c_ulong()  # A longer name is not copied.
    pdfium.FPDFPageObjMark_GetName(ctypes.cast(mark, pdfium.FPDF_PAGEOBJECTMARK), name, 6, length)
    return list(name) == [*b"OC", 0]


def _fill_colour(handle: Handle) -> Colour | None:
    parts = [ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()]
    is_known = pdfium.FPDFPageObj_GetFillColor(handle, *parts)
    return (parts[0].value, parts[1].value, parts[2].value, parts[3].value) if is_known else None


def _matrix(handle: Handle, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    pdfium.FPDFPageObj_GetMatrix(handle, own := pdfium.FS_MATRIX())
    matrix = pypdfium2.PdfMatrix.from_raw(own)
    return matrix.multiply(outer) if outer else matrix


def _parts(handle: Handle, count: int, matrix: pypdfium2.PdfMatrix, is_stroked: bool) -> list[Rect]:
    """Return the straight lines and the small boxes in a path, which may be a whole grid."""
    x, y = ctypes.c_float(), ctypes.c_float()
    figures: list[list[Rect]] = []
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(handle, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not figures:
            figures.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        figures[-1].append(matrix.on_point(x.value, y.value) * 2)
    found: list[Rect] = []
    for points in figures:
        whole = around(points)
        if is_stroked and max(whole[2] - whole[0], whole[3] - whole[1]) > MAX_MARK_SIZE:
            found += (around(points[index : index + 2]) for index in range(len(points) - 1))
        else:
            found.append(whole)
    return found
