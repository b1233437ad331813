"""Pages that are pictures of text, read by Tesseract."""

import csv
import os
import re
import shutil
import subprocess
from itertools import groupby
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.formats.pdf.layout import Word

DOTS_PER_INCH = 300
MAX_PIXELS_A_SIDE = 5_000
FEW_WORDS = 25  # A scanner or a court may stamp a line of real text on a scan.
MIN_CONFIDENCE = 70
MIN_OUTLINED_LETTERS = 300
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")


class _Recognised(NamedTuple):
    line: tuple[str, ...]
    left: float
    top: float
    width: float
    height: float
    confidence: float
    text: str


def needs_ocr(page: pypdfium2.PdfPage, words: list[Word]) -> bool:
    """Is the page a scan, or set in fonts that do not say which letters they draw?"""
    if _is_unmapped(words):
        return True
    if len(words) > FEW_WORDS:
        return False
    pictures = [item.get_bounds() for item in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    if covered > (0.6 if words else 0.1) * page.get_width() * page.get_height():
        return True
    return not words and pdfium.FPDFPage_CountObjects(page) > MIN_OUTLINED_LETTERS


def require_tesseract(name: str, page_number: int) -> None:
    if shutil.which("tesseract") is None:
        raise InputError(
            f"{name}, page {page_number} is a scan with no text layer, and reading it needs the "
            "OCR program Tesseract, which is not installed. Install it, or use a PDF with text."
        )


def read_scan(page: pypdfium2.PdfPage, layer: list[Word], place: str) -> list[Word]:
    """Return the words of a scanned page, or those of its text layer if it is only a picture."""
    scale = min(DOTS_PER_INCH / 72, MAX_PIXELS_A_SIDE / max(page.get_size()))
    found = _recognise(page, scale, place)
    if found and median(word.confidence for word in found) >= MIN_CONFIDENCE:
        is_better = len(found) > len(layer) or _is_unmapped(layer)
        return _placed(found, scale) if is_better else layer
    if len(found) > 2 * FEW_WORDS or _is_unmapped(layer):
        raise InputError(
            f"{place} is a scan that is too unclear to read. Scan it again, upright, at 300 dpi."
        )
    return layer


def _is_unmapped(words: list[Word]) -> bool:
    unmapped = sum(len(word.text) > 1 and bool(_UNMAPPED.search(word.text)) for word in words)
    return unmapped > max(3, 0.3 * len(words))


def _recognise(page: pypdfium2.PdfPage, scale: float, place: str) -> list[_Recognised]:
    bitmap = page.render(scale=scale, grayscale=True)
    image = b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + bytes(bitmap.buffer)
    try:
        result = subprocess.run(
            ["tesseract", "stdin", "stdout", "--dpi", str(round(scale * 72)), "tsv"],
            input=image,
            capture_output=True,
            check=True,
            timeout=limits.MAX_PAGE_SECONDS / 2,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads cost more than they gain.
        )
    except subprocess.SubprocessError:
        raise InputError(
            f"{place} is a scan that Tesseract failed to read. Check that its English data is "
            "installed, or use a PDF with text."
        ) from None
    table = result.stdout.decode().split("\n")
    return [
        _Recognised(
            (row["block_num"], row["par_num"], row["line_num"]),
            float(row["left"]),
            float(row["top"]),
            float(row["width"]),
            float(row["height"]),
            float(row["conf"]),
            text,
        )
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if (text := row["text"].strip())
    ]


def _placed(found: list[_Recognised], scale: float) -> list[Word]:
    """Give the words of a line one baseline and size, since measured ones vary with the letters."""
    lines = [list(line) for _, line in groupby(found, key=lambda word: word.line)]
    usual = median(max(word.height for word in line) for line in lines)
    words = []
    for line in lines:
        height = median(word.height for word in line)
        size = (height if height > 1.4 * usual else usual) / scale
        baseline = median(word.top for word in line) / scale + 0.75 * size
        words += [
            Word(word.text, word.left / scale, (word.left + word.width) / scale, baseline, size)
            for word in line
        ]
    return words
