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


def test_drawn_boxes_show_which_choice_was_ticked():
    def page(canvas):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 700, "If you sell the home, we")
        canvas.drawString(85, 688, "will allow a transfer.")
        canvas.drawString(74, 676, "x  will not allow a transfer.")
        for y in (687, 675):
            canvas.rect(72, y, 8, 8)

    assert texts(pdf(page)) == [
        "If you sell the home, we",
        "☐ will allow a transfer.",
        "☒ will not allow a transfer.",
    ]


def test_a_printers_mark_goes_even_where_its_codes_differ():
    mark = "VerDate Sep<11>2014 16:21 Aug 05, 2020 Jkt 250001 Frm 0000{} Fmt 4702 Sfmt {}"
    pages = [
        column("Keep a copy.", y=300) + column(mark.format(number, code), y=772, size=6.5)
        for number, code in enumerate([4702, 4725, 4702], 1)
    ]
    assert texts(pdf(*pages)) == ["Keep a copy."] * 3


def test_a_browsers_header_goes_from_a_single_page():
    header = column("1/2/27, 6:03 AM", y=25, size=8) + column("Notice", x=300, y=25, size=8)
    assert texts(pdf(header + column("Keep a copy."))) == ["Keep a copy."]


def test_each_heading_in_the_margin_comes_before_its_own_text():
    headings = [
        column("1. Plan your budget for the year", size=13),
        column("2. Review your insurance cover", y=200, size=13),
    ]
    beside = [column("Save each month.", x=320), column("Ask about floods.", x=320, y=200)]
    assert texts(pdf([line for part in headings + beside for line in part])) == [
        "1. Plan your budget for the year",
        "Save each month.",
        "2. Review your insurance cover",
        "Ask about floods.",
    ]


def test_a_web_address_is_rejoined_however_wide_the_spacing():
    address = column("See www.example.org/what-is-\nrent.html", y=200, leading=1.7)
    assert texts(pdf(column(LEFT) + address))[-1] == "See www.example.org/what-is-rent.html"


def test_ruled_lines_part_the_captions_of_a_form_but_an_underline_does_not():
    def page(canvas):
        canvas.setFont(BOLD, 10)
        canvas.drawString(72, 700, "Digital Assets")
        canvas.line(70, 696, 540, 696)
        canvas.drawString(72, 686, "Other Income")
        canvas.drawString(72, 600, "Notice Of Your")
        canvas.line(72, 599, 145, 599)
        canvas.drawString(72, 588, "Appeal Rights")
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 500, "State")
        canvas.line(99, 495, 99, 515)
        canvas.drawString(102, 500, "ZIP code")

    assert texts(pdf(page)) == [
        "Digital Assets",
        "Other Income",
        "Notice Of Your Appeal Rights",
        "State | ZIP code",
    ]


def test_choices_that_share_a_line_each_keep_their_drawn_box():
    def page(canvas):
        canvas.setFont("Helvetica", 10)
        for x, words in [(72, "Type:"), (120, "Checking"), (185, "Savings")]:
            canvas.drawString(x, 700, words)
        for x in (108, 173):
            canvas.rect(x, 699, 8, 8)

    assert texts(pdf(page)) == ["Type: | ☐ Checking | ☐ Savings"]


@pytest.mark.parametrize(
    ("footer", "title"), [("Page 1", "Ficus Bank"), ("LOAN ESTIMATE | Page 1", "Loan Estimate")]
)
def test_with_no_stated_title_the_largest_heading_or_the_one_in_the_footer_is_used(footer, title):
    page = [
        *column("Keep this form.", y=60),
        *column("Ficus Bank", y=120, size=22),
        *column("Loan Estimate", y=180, size=16),
        *column(LEFT, y=300),
        *column(footer, y=760),
    ]
    assert read_document(pdf(page), "a.pdf").title == title


def test_a_sentence_that_opens_a_few_scattered_pages_is_not_taken_for_a_header():
    stock = column("Ask us for help.", y=80)
    pages = [(stock if n % 4 == 0 else []) + column("Keep a copy.", y=300) for n in range(9)]
    assert texts(pdf(*pages)).count("Ask us for help.") == 3


def test_two_headings_together_in_a_column_do_not_draw_in_the_next_column():
    left = column("Your Duties", size=13) + column("Moving House", y=130, size=13)
    page = left + column(LEFT, y=150) + column(RIGHT, x=320)
    assert texts(pdf(page)) == ["Your Duties", "Moving House", *SENTENCES]


def test_a_notice_in_capitals_is_rejoined():
    text = (
        "THE SELLER MAKES NO WARRANTY OF\nANY KIND AND WILL NOT BE HELD LIABLE\n"
        "FOR LOSS. THE BUYER TAKES THE CAR AS\nIT STANDS ON THE DAY OF THE SALE"
    )
    assert texts(pdf(column(text)))[0] == (
        "THE SELLER MAKES NO WARRANTY OF ANY KIND AND WILL NOT BE HELD LIABLE FOR LOSS."
    )
