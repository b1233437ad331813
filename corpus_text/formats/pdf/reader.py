"""PDF files: words, then spans, paragraphs in reading order, and blocks."""

import gc
import re
from collections import Counter

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text import limits
from corpus_text.blocks import Extract
from corpus_text.child_process import Progress
from corpus_text.errors import InputError
from corpus_text.formats.pdf.annotations import form_of
from corpus_text.formats.pdf.flow import to_blocks
from corpus_text.formats.pdf.furniture import remove_furniture
from corpus_text.formats.pdf.layout import Page
from corpus_text.formats.pdf.notes import page_notes
from corpus_text.formats.pdf.order import in_reading_order
from corpus_text.formats.pdf.page_reader import Source, read_page
from corpus_text.formats.pdf.paragraphs import find_paragraphs
from corpus_text.formats.pdf.title import printed_title

# PDFium does not say which layer a form is on. A form's own dictionary is never compressed.
_LAYERED_FORM = re.compile(rb"/OC\s*(?:<<|\d+\s+\d+\s+R)")
_PLACEHOLDER = re.compile(
    r"If this message is not eventually replaced|requires Adobe Reader \d+ or higher"
    r"|open this PDF portfolio in|To view the full contents of this document, you need a later"
)


def read_pdf(data: bytes, name: str, progress: Progress | None) -> Extract:
    # Each word is kept to the end, so the collector would go over them all again and again.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _read(data, name, progress)
    finally:
        if was_collecting:
            gc.enable()


def _read(data: bytes, name: str, progress: Progress | None) -> Extract:
    try:
        with pypdfium2.PdfDocument(data) as document, form_of(document) as form:
            source = Source(name, form, bool(_LAYERED_FORM.search(data)), {})
            by_number = _read_pages(document, source, progress)
            title = _stated_title(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{name} is protected by a password. Open it and save or print a copy without one."
            ) from None
        raise InputError(f"{name} is damaged or incomplete. Save or download it again.") from None
    pages = [page for page, *_ in by_number]
    if len(pages) == 1 and _PLACEHOLDER.search(" ".join(span.text for span in pages[0].spans)):
        raise InputError(
            f"{name} is a dynamic (XFA) form or portfolio: its only page is a placeholder that "
            "asks for Adobe Reader. Print it to PDF from there, or get its printable version."
        )
    body_size = _body_size(pages)
    furniture = remove_furniture(pages, body_size)
    pages = [page for directions in by_number for page in directions]
    by_page = [in_reading_order(page) for page in find_paragraphs(pages)]
    blocks, spans = to_blocks([paragraph for page in by_page for paragraph in page], body_size)
    printed = printed_title(pages[0], by_page[0], furniture, body_size) if pages else ""
    return Extract(blocks, [title, printed], list(page_notes(pages, spans)))


def _read_pages(
    document: pypdfium2.PdfDocument, source: Source, progress: Progress | None
) -> list[list[Page]]:
    total = len(document)
    if total > limits.MAX_PAGES:
        raise InputError(
            f"{source.name} has {total:,} pages, and the limit is {limits.MAX_PAGES:,}. "
            "Split it into smaller files."
        )
    pages = []
    for number, page in enumerate(document, 1):
        pages.append(read_page(page, number, source))
        page.close()
        if progress:
            progress(number, total)
    return pages


def _stated_title(document: pypdfium2.PdfDocument) -> str:
    try:
        return document.get_metadata_value("Title")
    except UnicodeDecodeError:
        return ""


def _body_size(pages: list[Page]) -> float:
    """Return the size in which most of the running text is set."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for span in page.spans:
            sizes[span.size] += len(span.words) ** 2
    return max(sizes, key=sizes.__getitem__, default=10.0)
