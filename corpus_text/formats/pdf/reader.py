"""PDF files: words, then spans, paragraphs in reading order, and blocks."""

import re
from collections import Counter

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text import limits
from corpus_text.blocks import Block, Extract
from corpus_text.child_process import Progress
from corpus_text.errors import InputError
from corpus_text.formats.pdf import ocr
from corpus_text.formats.pdf.flow import to_blocks
from corpus_text.formats.pdf.furniture import remove_furniture
from corpus_text.formats.pdf.layout import Page
from corpus_text.formats.pdf.order import in_reading_order
from corpus_text.formats.pdf.paragraphs import find_paragraphs
from corpus_text.formats.pdf.spans import find_spans
from corpus_text.formats.pdf.text_layer import read_text_layer
from corpus_text.formats.pdf.title import printed_title
from corpus_text.lines import Kind

_PLACEHOLDER = re.compile(
    r"If this message is not eventually replaced|requires Adobe Reader \d+ or higher"
    r"|open this PDF portfolio in|To view the full contents of this document, you need a later"
)


def read_pdf(data: bytes, name: str, progress: Progress | None) -> Extract:
    try:
        with pypdfium2.PdfDocument(data) as document:
            pages = _read_pages(document, name, progress)
            title = _stated_title(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{name} is protected by a password. Open it and save or print a copy without one."
            ) from None
        raise InputError(f"{name} is damaged or incomplete. Save or download it again.") from None
    if len(pages) == 1 and _PLACEHOLDER.search(" ".join(span.text for span in pages[0].spans)):
        raise InputError(
            f"{name} is a dynamic (XFA) form or portfolio: its only page is a placeholder that "
            "asks for Adobe Reader. Print it to PDF from there, or get its printable version."
        )
    body_size = _body_size(pages)
    furniture = remove_furniture(pages, body_size)
    by_page = [in_reading_order(page) for page in find_paragraphs(pages)]
    paragraphs = [paragraph for page in by_page for paragraph in page]
    sideways = dict.fromkeys(text for page in pages for text in page.sideways)
    blocks = [*to_blocks(paragraphs, body_size), *(Block(text, Kind.LABEL) for text in sideways)]
    printed = printed_title(pages[0], by_page[0], furniture, body_size) if pages else ""
    return Extract(blocks, [title, printed])


def _read_pages(
    document: pypdfium2.PdfDocument, name: str, progress: Progress | None
) -> list[Page]:
    total = len(document)
    if total > limits.MAX_PAGES:
        raise InputError(
            f"{name} has {total:,} pages, and the limit is {limits.MAX_PAGES:,}. "
            "Split it into smaller files."
        )
    pages = []
    for number, page in enumerate(document, 1):
        height, words, sideways, rules = read_text_layer(page)
        if ocr.needs_ocr(page, words):
            ocr.require_tesseract(name, number)
            words = ocr.read_scan(page, words, f"{name}, page {number}")
            height = page.get_height()
        page.close()
        pages.append(Page(height, find_spans(words), sideways, rules))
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
