import shutil

import pytest

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.reading import read_document
from tests.corpus_text.samples import column, kinds, pdf, scanned, texts
from tests.needs import require

BOLD = "Helvetica-Bold"
LEFT = "You must report any change of address\nwithin 10 days. Send the form to the"
RIGHT = "Department of Motor Vehicles by regis-\ntered mail. Keep a copy."
SENTENCES = [
    "You must report any change of address within 10 days.",
    "Send the form to the Department of Motor Vehicles by registered mail.",
    "Keep a copy.",
]


def test_a_sentence_crosses_columns():
    assert texts(pdf(column(LEFT) + column(RIGHT, x=320))) == SENTENCES


def test_columns_are_read_left_to_right_whatever_order_the_file_has():
    assert texts(pdf(column(RIGHT, x=320) + column(LEFT))) == SENTENCES


def test_columns_that_the_file_writes_line_by_line_are_not_mixed():
    left = column("Rent is due on the first day of\neach month and must be paid in\nfull by check.")
    right = column(
        "Pets are not allowed in the home\nunless the landlord agrees in\nwriting.", x=320
    )
    assert texts(pdf([line for pair in zip(left, right, strict=True) for line in pair])) == [
        "Rent is due on the first day of each month and must be paid in full by check.",
        "Pets are not allowed in the home unless the landlord agrees in writing.",
    ]


def test_a_sentence_crosses_pages_past_headers_footnotes_and_page_numbers():
    def page(number, body):
        return column("Driver Handbook", y=40) + body + column(f"{number + 6}", x=300, y=760)

    note = column("* Fees may change.", y=700, size=7)
    data = pdf(page(1, column(LEFT, y=640) + note), page(2, column(RIGHT)))
    assert texts(data) == [*SENTENCES, "Fees may change."]


def test_numbered_text_at_the_top_of_each_page_is_not_taken_for_a_header():
    pages = [
        column(f"Chapter {n}", y=50, size=16) + column(f"You must pay fee number {n} today.", y=90)
        for n in (1, 2, 3)
    ]
    assert len(texts(pdf(*pages))) == 6


def test_double_spaced_lines_are_joined():
    text = "The tenant must send notice to Acme\nHomes thirty days before the last\nday."
    assert texts(pdf(column(text, leading=2))) == [text.replace("\n", " ")]


def test_headings_items_rows_and_labels_are_marked():
    page = [
        *column("What to bring", font=BOLD),
        *column("You must show both of these papers when you come:", y=112),
        *column("• Your passport\n• Proof of address", y=124),
        *column("Licence", y=180),
        *column("$30", x=300, y=180),
        *column("Late fee " + "." * 60 + " $5", y=192),
        *column("Last name", y=260),
    ]
    assert kinds(pdf(page)) == [
        ("heading", "What to bring"),
        ("sentence", "You must show both of these papers when you come:"),
        ("list_item", "Your passport"),
        ("list_item", "Proof of address"),
        ("table_row", "Licence | $30"),
        ("table_row", "Late fee | $5"),
        ("label", "Last name"),
    ]


def test_a_footnote_mark_does_not_change_an_amount():
    def page(canvas):
        text = canvas.beginText(72, 600)
        for words, size, rise in [("The fee is $500", 10, 0), ("1", 6, 4), (" a year.", 10, 0)]:
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)

    assert texts(pdf(page)) == ["The fee is $500¹ a year."]


def test_drawn_bullets_part_the_items_of_a_list():
    def page(canvas):
        for y, item in [(600, "two recent pay stubs"), (586, "proof of insurance")]:
            canvas.circle(62, y + 3, 1.5, stroke=0, fill=1)
            canvas.drawString(72, y, item)

    assert texts(pdf(page)) == ["two recent pay stubs", "proof of insurance"]


def test_a_drop_cap_and_a_blank_to_fill_in_stay_in_their_sentence():
    page = [
        *column("T", y=212, size=30),
        *column("he rent is due on the", x=92, y=200),
        *column("day of each month.", x=240, y=200),
    ]
    assert texts(pdf(page)) == ["The rent is due on the ____ day of each month."]


def test_a_sideways_page_is_read_and_a_watermark_is_not():
    def page(canvas):
        canvas.rotate(45)
        canvas.drawString(300, 100, "SAMPLE")
        canvas.rotate(45)
        canvas.drawString(100, -200, "Pay the rent on the first day of")
        canvas.drawString(100, -214, "each month.")

    assert texts(pdf(page)) == ["Pay the rent on the first day of each month."]


def test_progress_counts_pages_and_the_stated_title_is_used():
    def first(canvas):
        canvas.setTitle("Driver Handbook")

    heard = []
    reading = read_document(pdf(first, column(LEFT)), "a.pdf", progress=lambda *n: heard.append(n))
    assert (reading.title, heard) == ("Driver Handbook", [(1, 2), (2, 2)])


def test_a_scanned_page_among_text_pages_is_read():
    require(shutil.which("tesseract"), "Tesseract")
    assert texts(pdf(column(LEFT), scanned(column(RIGHT, size=14)), column("The end.")))[-2:] == [
        "Keep a copy.",
        "The end.",
    ]


def test_without_tesseract_a_scanned_page_is_refused_not_lost(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"page 2 is a scan .* Tesseract"):
        texts(pdf(column(LEFT), scanned(column(RIGHT))))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(column(LEFT), encrypt="secret"), "protected by a password"),
        (pdf(column("Please wait...\nIf this message is not eventually replaced")), "placeholder"),
        (pdf([]), "has no words"),
        (pdf(column(LEFT))[:200], "damaged"),
    ],
    ids=["password", "placeholder", "blank", "cut short"],
)
def test_a_pdf_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=rf"sample\.pdf .*{cause}"):
        texts(data)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    with pytest.raises(InputError, match="has 2 pages, and the limit is 1"):
        texts(pdf(column(LEFT), column(RIGHT)))
