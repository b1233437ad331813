"""What is laid over a page: the fields of a form, and what a reviewer or a signer has added."""

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.account import Reason
from corpus_text.formats.pdf.drawing import MAX_MARK_SIZE, Drawing, Handle, Paint
from corpus_text.formats.pdf.frame import Rect, around

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TICKABLE = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_PASSED_OVER = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP)


@dataclass
class Annotations:
    typed: list[tuple[Rect, str]] = field(default_factory=list)
    boxes: list[tuple[Rect, bool]] = field(default_factory=list)  # With whether each is ticked.
    removals: list[tuple[Rect, Reason]] = field(default_factory=list)  # Of the words under them.
    aside: list[tuple[Rect, Reason, str]] = field(default_factory=list)


@contextmanager
def form_of(document: pypdfium2.PdfDocument) -> Iterator[Handle]:
    settings = pdfium.FPDF_FORMFILLINFO(version=2)
    form = pdfium.FPDFDOC_InitFormFillEnvironment(document, settings)
    try:
        yield form
    finally:
        pdfium.FPDFDOC_ExitFormFillEnvironment(form)


def read_annotations(drawing: Drawing, form: Handle) -> Annotations:
    """Read a page's annotations, and add those that paint to its drawing."""
    found = Annotations()
    for index in range(pdfium.FPDFPage_GetAnnotCount(drawing.page)):
        handle = pdfium.FPDFPage_GetAnnot(drawing.page, index)
        kind, box = pdfium.FPDFAnnot_GetSubtype(handle), pdfium.FS_RECTF()
        if kind not in _PASSED_OVER and pdfium.FPDFAnnot_GetRect(handle, box):
            rect = around([(box.left, box.bottom) * 2, (box.right, box.top) * 2])
            is_shown = not pdfium.FPDFAnnot_GetFlags(handle) & _NOT_SHOWN
            if kind == pdfium.FPDF_ANNOT_WIDGET:
                _read_field(found, form, handle, rect, is_shown)
            elif is_shown:
                _read_markup(found, drawing, handle, kind, rect)
        pdfium.FPDFPage_CloseAnnot(handle)
    return found


def _read_field(found: Annotations, form: Handle, handle: Handle, rect: Rect, shown: bool) -> None:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, handle)
    state = _text(pdfium.FPDFAnnot_GetStringValue, handle, b"AS")
    if kind in _TICKABLE or (kind < 0 and state):
        is_ticked = state != "Off" if state else pdfium.FPDFAnnot_IsChecked(form, handle)
        found.boxes += [(rect, bool(is_ticked))] * shown
        return
    if kind == pdfium.FPDF_FORMFIELD_TEXTFIELD and (
        pdfium.FPDFAnnot_GetFormFieldFlags(form, handle) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
    ):
        return
    options = range(pdfium.FPDFAnnot_GetOptionCount(form, handle)) if kind in _CHOICES else ()
    value = (
        ", ".join(
            _text(pdfium.FPDFAnnot_GetOptionLabel, form, handle, option)
            for option in options
            if pdfium.FPDFAnnot_IsOptionSelected(form, handle, option)
        )
        or _text(pdfium.FPDFAnnot_GetFormFieldValue, form, handle)
        or _text(pdfium.FPDFAnnot_GetStringValue, handle, b"V")
    )
    if value.strip() and shown and rect[0] < rect[2]:
        found.typed.append((rect, value))
    elif value.strip():
        found.aside.append((rect, Reason.HIDDEN, value))


def _read_markup(
    found: Annotations, drawing: Drawing, handle: Handle, kind: int, rect: Rect
) -> None:
    text = _text(pdfium.FPDFAnnot_GetStringValue, handle, b"Contents")
    if kind == pdfium.FPDF_ANNOT_FREETEXT:
        found.typed.append((rect, text))
    elif kind == pdfium.FPDF_ANNOT_FILEATTACHMENT:
        found.aside.append((rect, Reason.UNREAD, f"an attached file {text}".strip()))
    elif text.strip():
        found.aside.append((rect, Reason.COMMENT, text))
    if kind in (pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_REDACT):
        reason = Reason.COVERED if kind == pdfium.FPDF_ANNOT_REDACT else Reason.STRUCK
        found.removals += ((part, reason) for part in _marked(handle) or [rect])
        return
    drawing.paints.append(Paint(rect, math.inf))
    is_small = max(rect[2] - rect[0], rect[3] - rect[1]) < 2 * MAX_MARK_SIZE
    if kind == pdfium.FPDF_ANNOT_STAMP and not is_small:
        drawing.pictures.append(rect)
    elif kind == pdfium.FPDF_ANNOT_INK and not is_small:
        found.aside.append((rect, Reason.UNREAD, "something written or drawn by hand"))
    elif kind in (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK, pdfium.FPDF_ANNOT_STAMP):
        drawing.strokes.append(rect)


def _marked(handle: Handle) -> list[Rect]:
    rects, corners = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(handle)):
        pdfium.FPDFAnnot_GetAttachmentPoints(handle, index, corners)
        rects.append(
            around([(getattr(corners, f"x{n}"), getattr(corners, f"y{n}")) * 2 for n in "1234"])
        )
    return rects


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    if size <= 2:
        return ""
    stored = (ctypes.c_ushort * (size // 2))()
    getter(*arguments, stored, size)
    return bytes(stored)[:-2].decode("utf-16-le", "replace")
