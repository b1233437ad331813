"""Small files, made as the tests need them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from corpus_text.reading import read_document

WIDTH, HEIGHT = 612, 792


def texts(data, name="sample.pdf", **options):
    return [line.text for line in read_document(data, name, **options).lines]


def kinds(data, name="sample.pdf", **options):
    return [(line.kind, line.text) for line in read_document(data, name, **options).lines]


def column(text, x=72, y=100, size=10, font="Helvetica", leading=1.2):
    """Set each line of the text below the last, from `y` points below the top of the page."""
    return [
        (x, y + index * size * leading, line, size, font)
        for index, line in enumerate(text.split("\n"))
    ]


def pdf(*pages, **options):
    """Each page is a list of placed lines, or a function that draws on the canvas."""
    canvas = Canvas(file := BytesIO(), pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            for x, y, text, size, font in page:
                canvas.setFont(font, size)
                canvas.drawString(x, HEIGHT - y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scanned(page):
    image = pypdfium2.PdfDocument(pdf(page))[0].render(scale=2, grayscale=True).to_pil()
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)


def word_file(build):
    build(document := docx.Document())
    document.save(file := BytesIO())
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def archive(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return file.getvalue()


def left_out(data, name="sample.pdf"):
    account = read_document(data, name).account
    return [(omission.reason, omission.text) for omission in account.left_out]


def printed_words(text, size=14):
    """Return a picture of the text, as a PNG file."""
    page = pypdfium2.PdfDocument(pdf(column(text, x=10, y=20, size=size)))[0]
    page.render(scale=3, crop=(0, HEIGHT - 60, 200, 0)).to_pil().save(file := BytesIO(), "PNG")
    return file.getvalue()
