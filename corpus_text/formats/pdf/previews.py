"""Pictures of a PDF's pages, for a person to check its lines against."""

from base64 import b64encode
from io import BytesIO

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.child_process import Progress
from corpus_text.formats.pdf.annotations import form_of

PIXELS_A_SIDE = 1_300
PAGES_AT_ONCE = 25


def draw_pages(data: bytes, first: int, progress: Progress) -> dict[int, str]:
    pictures = {}
    with pypdfium2.PdfDocument(data) as document, form_of(document) as form:
        for number in range(first, min(first + PAGES_AT_ONCE, len(document) + 1)):
            page = document[number - 1]
            pdfium.FORM_OnAfterLoadPage(page, form)
            bitmap = page.render(scale=PIXELS_A_SIDE / max(page.get_size()))
            pdfium.FPDF_FFLDraw(form, bitmap, page, 0, 0, bitmap.width, bitmap.height, 0, 0)
            bitmap.to_pil().save(file := BytesIO(), "WEBP", quality=55, method=0)
            pictures[number] = b64encode(file.getvalue()).decode()
            pdfium.FORM_OnBeforeClosePage(page, form)
            page.close()
            progress(number, len(document))
    return pictures
