"""PDFium's functions, called for a whole page at once.

Some programs make an object of every letter, so a page can need ten thousand calls. pypdfium2 wraps
each pointer in a Python object, which takes longer than the call. Here a pointer is a plain number,
and `map` makes the calls.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pypdfium2.raw as pdfium

Address = int


def address(pointer: Any) -> Address:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _plain(function: Any) -> Callable[..., Any]:
    def plain(kind: Any) -> Any:
        return ctypes.c_size_t if hasattr(kind, "contents") else kind

    return ctypes.PYFUNCTYPE(plain(function.restype), *map(plain, function.argtypes))(
        address(function)
    )


page_object = _plain(pdfium.FPDFPage_GetObject)
form_object = _plain(pdfium.FPDFFormObj_GetObject)
object_type = _plain(pdfium.FPDFPageObj_GetType)
set_active = _plain(pdfium.FPDFPageObj_SetIsActive)
fill_colour = _plain(pdfium.FPDFPageObj_GetFillColor)
count_marks = _plain(pdfium.FPDFPageObj_CountMarks)
clip_of = _plain(pdfium.FPDFPageObj_GetClipPath)
count_clips = _plain(pdfium.FPDFClipPath_CountPaths)
clip_segment = _plain(pdfium.FPDFClipPath_GetPathSegment)
font_of = _plain(pdfium.FPDFTextObj_GetFont)
render_mode = _plain(pdfium.FPDFTextObj_GetTextRenderMode)
owner_of = _plain(pdfium.FPDFText_GetTextObject)
font_size = _plain(pdfium.FPDFText_GetFontSize)
matrix_of = _plain(pdfium.FPDFText_GetMatrix)
origin_of = _plain(pdfium.FPDFText_GetCharOrigin)
loose_box = _plain(pdfium.FPDFText_GetLooseCharBox)
is_unnamed = _plain(pdfium.FPDFText_HasUnicodeMapError)


def columns(
    function: Callable[..., Any], given: Sequence[Iterable[int]], count: int, layout: str
) -> list[Sequence[Any]]:
    """Call a function that writes its results through pointers, and return a column for each.

    `layout` has a code of the `array` module for each number, and a space between the pointers.
    """
    width = len(layout.replace(" ", ""))
    results = array(layout[0], [0]) * (width * count)
    start, size = results.buffer_info()[0], results.itemsize
    pointers = []
    for part in layout.split():
        pointers.append(range(start, start + count * width * size, width * size))
        start += len(part) * size
    list(map(function, *given, *pointers))
    return [results[index::width] for index in range(width)]
