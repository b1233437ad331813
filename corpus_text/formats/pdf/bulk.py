"""PDFium's functions, called for a whole page at once.

Some programs make an object of every letter, so a page can need ten thousand calls. pypdfium2 wraps
each pointer in a Python object, which takes longer than the call. Here a pointer is a plain number,
and `map` makes the calls.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import pypdfium2.raw as pdfium

Address = int


def address(pointer: Any) -> Address:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def repeated(pointer: Any) -> Iterator[ctypes.c_void_p]:
    return repeat(ctypes.c_void_p(address(pointer)))


def _plain(function: Any) -> Any:
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    given = (ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in function.argtypes)
    return ctypes.PYFUNCTYPE(result, *given)(address(function))


def _by_index(function: Any) -> Callable[[ctypes.c_void_p, int], Any]:
    """These take a `repeated` pointer and an int, which pass in half the time unconverted."""
    plain = _plain(function)
    plain.argtypes = None
    return plain


page_object = _by_index(pdfium.FPDFPage_GetObject)
form_object = _by_index(pdfium.FPDFFormObj_GetObject)
object_type = _plain(pdfium.FPDFPageObj_GetType)
set_active = _plain(pdfium.FPDFPageObj_SetIsActive)
fill_colour = _plain(pdfium.FPDFPageObj_GetFillColor)
count_marks = _plain(pdfium.FPDFPageObj_CountMarks)
mark_of = _plain(pdfium.FPDFPageObj_GetMark)
clip_of = _plain(pdfium.FPDFPageObj_GetClipPath)
count_clips = _plain(pdfium.FPDFClipPath_CountPaths)
clip_segment = _plain(pdfium.FPDFClipPath_GetPathSegment)
font_of = _plain(pdfium.FPDFTextObj_GetFont)
render_mode = _plain(pdfium.FPDFTextObj_GetTextRenderMode)
owner_of = _by_index(pdfium.FPDFText_GetTextObject)
font_size = _by_index(pdfium.FPDFText_GetFontSize)
matrix_of = _plain(pdfium.FPDFText_GetMatrix)
origin_of = _plain(pdfium.FPDFText_GetCharOrigin)
loose_box = _plain(pdfium.FPDFText_GetLooseCharBox)
is_unnamed = _by_index(pdfium.FPDFText_HasUnicodeMapError)


def columns(
    function: Callable[..., Any], given: Sequence[Iterable[Any]], count: int, layout: str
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
