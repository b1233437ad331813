"""A PDF's lines say what its pages show, and its account says the rest."""

import shutil
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc

from corpus_text.account import Doubt, put_back
from corpus_text.reading import read_document
from tests.corpus_text.samples import (
    HEIGHT,
    WIDTH,
    column,
    left_out,
    pdf,
    printed_words,
    scanned,
    texts,
)
from tests.needs import require

NOTICE = "You must answer within 14 days."
NAME = "Alex Example"
ORDER = (
    "The tenant shall pay the landlord within 14\ndays of the date of this order, or "
    "the\ncourt may act."
)


def write(canvas, *runs, x=72, y=700):
    """Set runs of text side by side, and return where each begins and ends."""
    edges = []
    for run in runs:
        text, size, rise = run if isinstance(run, tuple) else (run, 11, 0)
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, y + rise, text)
        edges.append((x, x := x + canvas.stringWidth(text)))
    return edges


def box(canvas, grey, left=70, width=90, y=646):
    canvas.setFillGray(grey)
    canvas.rect(left, y, width, 15, stroke=0, fill=1)
    canvas.setFillGray(0)


def annotate(canvas, kind, rect, **entries):
    class Note(pdfdoc.Annotation):
        def Dict(self):
            named = {"Type": pdfdoc.PDFName("Annot"), "Subtype": pdfdoc.PDFName(kind)}
            return pdfdoc.PDFDictionary({**named, "Rect": pdfdoc.PDFArray(rect), **entries})

    canvas._addAnnotation(Note())


def name(canvas, size=11, x=72):
    write(canvas, (NAME, size, 0), x=x, y=650)


def in_form(canvas):
    canvas.beginForm("part")
    name(canvas)
    box(canvas, 0)
    canvas.endForm()
    canvas.doForm("part")


def clipped(canvas):
    (path := canvas.beginPath()).rect(300, 300, 50, 50)
    canvas.clipPath(path, stroke=0)
    name(canvas)


def unpainted(canvas):
    text = canvas.beginText(72, 650)
    text.setTextRenderMode(3)
    text.textOut(NAME)
    canvas.drawText(text)


def pictured(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (4, 4), 90)), 70, 646, 90, 15)


BLACK = pdfdoc.PDFArray([0, 0, 0])
UNSEEN = {
    "black box": ("covered", lambda c: (name(c), box(c, 0))),
    "white box": ("covered", lambda c: (name(c), box(c, 1))),
    "black on black": ("covered", lambda c: (box(c, 0), name(c))),
    "marker pen": ("covered", lambda c: (name(c), c.setLineWidth(14), c.line(70, 653, 160, 653))),
    "picture": ("covered", lambda c: (name(c), pictured(c))),
    "inside a form": ("covered", in_form),
    "square": (
        "covered",
        lambda c: (name(c), annotate(c, "Square", [68, 644, 160, 664], IC=BLACK)),
    ),
    "to be redacted": ("covered", lambda c: (name(c), annotate(c, "Redact", [70, 646, 160, 661]))),
    "white": ("hidden", lambda c: (c.setFillGray(1), name(c))),
    "transparent": ("hidden", lambda c: (c.setFillAlpha(0), name(c))),
    "unpainted": ("hidden", unpainted),
    "clipped": ("hidden", clipped),
    "tiny": ("tiny", lambda c: name(c, size=1)),
    "off the page": ("off_page", lambda c: name(c, x=900)),
}


@pytest.mark.parametrize("way", UNSEEN)
def test_text_that_a_reader_cannot_see_is_left_out_and_named(way):
    reason, hide = UNSEEN[way]
    data = pdf(
        lambda canvas: (canvas.setTitle(f"Notice to {NAME}"), write(canvas, NOTICE), hide(canvas))
    )
    reading = read_document(data, "a.pdf")
    assert ([line.text for line in reading.lines], reading.title) == ([NOTICE], "a")
    assert left_out(data)[0] == (reason, NAME)
    assert bool(reading.account.concerns) == (reason == "covered")


@pytest.mark.parametrize(
    "show",
    [
        lambda c: (box(c, 0), c.setFillGray(1), name(c)),
        lambda c: (box(c, 0.9), name(c)),
        lambda c: (name(c), c.setFillAlpha(0.3), box(c, 0.5)),
        lambda c: (name(c), c.rect(70, 646, 90, 15), c.line(72, 648.5, 140, 648.5)),
        lambda c: (c.setFillGray(0.8), name(c)),
    ],
    ids=["white on black", "shaded", "highlighted", "framed and underlined", "pale"],
)
def test_text_that_a_reader_can_see_stays(show):
    assert (texts(pdf(show)), left_out(pdf(show))) == ([NAME], [])


@pytest.mark.parametrize("state", ["ON", "OFF"])
@pytest.mark.parametrize("drawn", [f"BT /F 11 Tf 72 650 Td ({NAME}) Tj ET", "/X Do"])
def test_a_layer_that_is_off_is_hidden_even_if_the_file_is_compressed(state, drawn):
    def stream(content, entries=""):
        packed = content.encode().hex()
        return (
            f"<<{entries}/Filter/ASCIIHexDecode/Length {len(packed)}>>stream\n{packed}\nendstream"
        )

    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    objects = [  # Escaped names stand for those that an object stream would put out of sight.
        f"<</Type/Catalog/Pages 2 0 R/#4FCProperties<</#4FCGs[4 0 R]/D<</{state}[4 0 R]>>>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 5 0 R"
        f"/Resources<<{font}/Properties<</L 4 0 R>>/XObject<</X 6 0 R>>>>>>",
        "<</Type/#4FCG/Name(Notes)>>",
        stream(f"BT /F 11 Tf 72 700 Td ({NOTICE}) Tj ET /OC /L BDC {drawn} EMC"),
        stream(f"BT /F 11 Tf 72 650 Td ({NAME}) Tj ET", "/Subtype/Form/BBox[0 0 612 792]"),
    ]
    body = "".join(f"{number} 0 obj{one}endobj\n" for number, one in enumerate(objects, 1))
    data = f"%PDF-1.5\n{body}trailer<</Root 1 0 R>>\n%%EOF".replace("endobj", "\nendobj").encode()
    assert texts(data) == [NOTICE] + [NAME] * (state == "ON")


def test_a_name_that_is_blacked_out_leaves_a_bar_and_can_be_put_back():
    def page(canvas):
        _, (left, right), _ = write(canvas, "We told ", NAME, " to pay.")
        box(canvas, 0, left, right - left, 696)

    reading = read_document(pdf(page), "a.pdf")
    [line], [omission] = reading.lines, reading.account.left_out
    assert line.text == "We told ███ to pay."
    assert put_back(line.text, omission.column, omission.text) == f"We told {NAME} to pay."
    assert omission.place[:3] == pytest.approx((1, 113 / WIDTH, 83 / HEIGHT), abs=0.005)


def test_a_figure_typed_over_a_whited_out_one_takes_its_place():
    def page(canvas):
        _, (left, right), _ = write(canvas, "Pay within ", "30", " days.")
        write(canvas, "Keep this notice.", y=680)
        box(canvas, 1, left - 1, right - left + 2, 696)
        write(canvas, "60", x=left)

    assert texts(pdf(page)) == ["Pay within 60 days.", "Keep this notice."]


@pytest.mark.parametrize(
    "strike",
    [
        lambda c, left, right: c.line(left, 703.5, right, 703.5),
        lambda c, left, right: c.rect(left, 703, right - left, 0.6, stroke=0, fill=1),
        lambda c, left, right: annotate(c, "StrikeOut", [left, 697, right, 710]),
        lambda c, left, right: c.line(left, 700, right, 708),
        lambda c, left, right: c.lines([(left, 700, right, 708), (left, 708, right, 700)]),
    ],
    ids=["line", "bar", "annotation", "slant", "cross"],
)
def test_struck_text_leaves_the_sentence(strike):
    def page(canvas):
        edges = write(
            canvas, "Pay within ", "30", "60 days, and you may ", "not ever ", "keep a pet."
        )
        for left, right in edges[1::2]:
            strike(canvas, left, right)

    assert texts(pdf(page)) == ["Pay within 60 days, and you may keep a pet."]
    assert left_out(pdf(page)) == [("struck", "30"), ("struck", "not ever")]


def test_a_clause_with_a_large_cross_on_it_is_doubted():
    def page(canvas):
        write(canvas, "Keep this notice.", y=750)
        write(canvas, NOTICE)
        canvas.line(72, 680, 200, 725)

    assert read_document(pdf(page), "a.pdf").account.doubts == [(1, Doubt.CROSSED)]


def test_a_word_with_crosses_typed_over_it_is_struck():
    def page(canvas):
        _, (left, _), _ = write(canvas, "You may ", "not ", "keep a pet.")
        write(canvas, "xxx", x=left)

    assert left_out(pdf(page)) == [("struck", "not xxx")]
    assert "not" not in texts(pdf(page))[0]


def test_raised_and_lowered_marks_stay_apart():
    runs = "Pay $300", ("3,4", 7, 4), " or $20", ("a", 7, 4), " for a CO", ("2", 7, -2), " alarm."
    assert texts(pdf(lambda canvas: write(canvas, *runs))) == [
        "Pay $300³˒⁴ or $20ᵃ for a CO₂ alarm."
    ]


@pytest.mark.parametrize("step", [0.3, 1.2])
@pytest.mark.parametrize("by_letter", [False, True])
def test_text_printed_twice_is_read_once(step, by_letter):
    def page(canvas):
        for x in (72, 72 + step):
            write(canvas, *(NOTICE if by_letter else [NOTICE]), x=x, y=700 + 72 - x)

    assert texts(pdf(page)) == [NOTICE]


@pytest.mark.parametrize("x", [50, 560])
@pytest.mark.parametrize(
    "numbers", ["1\n2\n3", "\n".join(map(str, range(1, 29)))], ids=["few", "pleading"]
)
def test_line_numbers_stay_out_of_the_sentence(x, numbers):
    data = pdf(column(numbers, x=x, leading=2) + column(ORDER, x=80, leading=2))
    assert texts(data) == [ORDER.replace("\n", " ")]
    assert left_out(data) == [("line_number", numbers.replace("\n", " "))]


def test_the_numbers_of_a_table_are_not_line_numbers():
    rows = zip(column("1\n2\n3", 50, 300), column("Rent\nWater\nHeat", 120, 300), strict=True)
    page = [cell for row in rows for cell in row]
    assert texts(pdf(page)) == ["1 | Rent", "2 | Water", "3 | Heat"]


def test_a_filled_form_keeps_its_values_and_ticks():
    def page(canvas):
        form = canvas.acroForm
        write(canvas, "The rent is $________ a month.")
        form.textfield("950", x=134, y=697, width=44, height=13)
        write(canvas, "Last name:", y=670)
        form.textfield("Rivera", x=135, y=667, width=90, height=13)
        write(canvas, "Lease term:", y=640)
        form.choice("y", options=[("One month", "m"), ("One year", "y")], x=135, y=637, height=13)
        for y, words in [(600, "We pay for heat."), (580, "You pay for heat.")]:
            write(canvas, words, x=90, y=y)
            form.radio(name="heat", value=str(y), selected=y == 580, x=72, y=y - 2, size=11)
        write(canvas, "Parking", y=540)
        form.checkbox(True, x=120, y=538, size=11)
        write(canvas, "Move in on", y=500)
        annotate(canvas, "FreeText", [130, 496, 180, 510], Contents=pdfdoc.PDFString("May 1"))

    assert texts(pdf(page)) == [
        "The rent is $950 a month.",
        "Last name: Rivera",
        "Lease term: One year",
        "☐ We pay for heat.",
        "☒ You pay for heat.",
        "Parking | ☒",
        "Move in on May 1",
    ]


@pytest.mark.parametrize(
    "tick",
    [
        lambda c: c.lines([(73, 679, 81, 687), (73, 687, 81, 679)]),
        lambda c: (c.setFont("ZapfDingbats", 9), c.drawString(73, 680, "✔")),
        lambda c: write(c, "X", x=73.5, y=679),
    ],
    ids=["drawn", "symbol", "typed"],
)
def test_a_flattened_form_keeps_its_values_and_ticks(tick):
    def page(canvas):
        for y, words in [(700, "Pets are allowed."), (680, "Pets are not allowed.")]:
            write(canvas, words, x=90, y=y)
            canvas.rect(72, y - 2, 10, 10)
        write(canvas, "Pay ________ each month.", y=640)
        tick(canvas)
        write(canvas, "$950", x=100, y=642)

    assert texts(pdf(page)) == [
        "☐ Pets are allowed.",
        "☒ Pets are not allowed.",
        "Pay $950 each month.",
    ]


def test_a_box_beside_the_middle_of_its_item_does_not_break_it():
    def page(canvas):
        write(canvas, "It has been at least four full years", x=90)
        write(canvas, "since the case ended.", x=90, y=687)
        canvas.rect(72, 686, 10, 10)

    assert texts(pdf(page)) == ["It has been at least four full years since the case ended."]


def test_the_second_column_of_a_list_comes_before_the_next_heading():
    page = column("• A rent book\n• A bill") + column("SAVINGS", y=135, font="Helvetica-Bold")
    page += column("• Pay slips\n• Checks", x=320) + column(NOTICE, y=155)
    assert texts(pdf(page)) == ["A rent book", "A bill", "Pay slips", "Checks", "SAVINGS", NOTICE]


def test_a_heading_at_the_foot_of_a_column_comes_before_the_next_column():
    page = column("Pay the rent.") + column("ANSWERS", y=200, font="Helvetica-Bold")
    page += column(NOTICE, x=320) + column("Keep this notice.", x=320, y=203)
    assert texts(pdf(page)) == ["Pay the rent.", "ANSWERS", NOTICE, "Keep this notice."]


@pytest.mark.parametrize("degrees", [45, 90, 180, 270])
def test_a_passage_that_is_turned_is_read(degrees):
    def page(canvas):
        write(canvas, "Keep this leaflet with your other papers, in a safe and dry place at home.")
        canvas.translate(300, 300)
        canvas.rotate(degrees)
        write(canvas, "You must answer", x=0, y=0)
        write(canvas, "within 14 days.", x=0, y=-13)

    assert texts(pdf(page))[1:] == [NOTICE]


def test_turned_text_stays_with_its_page_and_breaks_no_sentence():
    def first(canvas):
        write(canvas, "If you want to keep your home, then you must send the form to the", y=90)
        canvas.translate(300, 300)
        canvas.rotate(180)
        write(canvas, NOTICE, x=0, y=0)

    assert texts(pdf(first, column("office by May 1.", size=11), column("Keep this."))) == [
        "If you want to keep your home, then you must send the form to the office by May 1.",
        NOTICE,
        "Keep this.",
    ]


def test_a_table_keeps_its_columns_above_a_row_that_does_not_fit_them():
    rows = [("Plan", "Adult", "Child"), ("Gold", "$10", "$5"), ("", "$12", "$6")]
    page = [
        (72 + 100 * x, 100 + 14 * y, text, 10, "Helvetica")
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    assert "| $12 | $6" in texts(pdf(page + column("$1", y=142) + column("$2", x=220, y=142)))


def test_the_font_that_stands_in_for_symbols_gives_them():
    page = column("Take 5") + column("m", x=106, font="Times-Bold") + column("g daily.", x=111)
    assert texts(pdf(page).replace(b"Times-Bold", b"OpenSymbol")) == ["Take 5 μg daily."]


def test_each_value_keeps_its_column_under_upright_headings_and_beside_a_merged_cell():
    def page(canvas):
        canvas.grid([72, 170, 230, 290], [610, 535, 515, 475])
        canvas.lines([(72, 495, 170, 495), (230, 495, 290, 495)])
        for x, heading in [(205, "Tenant pays"), (265, "Owner pays")]:
            canvas.saveState()
            canvas.translate(x, 540)
            canvas.rotate(90)
            write(canvas, heading, x=0, y=0)
            canvas.restoreState()
        for x, y, text in [
            *[(76, 520, "Water"), (250, 520, "$5")],
            *[(76, 500, "Heat"), (190, 490, "$40"), (250, 500, "$10")],
            *[(76, 480, "Light"), (250, 480, "$15")],
        ]:
            write(canvas, text, x=x, y=y)

    rows = ["| Tenant pays | Owner pays", "Water | | $5", "Heat | $40 | $10", "Light | $40 | $15"]
    assert texts(pdf(page)) == rows


def test_rows_that_share_one_ruled_band_stay_apart():
    def page(canvas):
        canvas.grid([72, 170, 270], [610, 570])
        for y, cells in [(595, ("$100", "$5")), (580, ("$200", "$9"))]:
            write(canvas, cells[0], x=76, y=y)
            write(canvas, cells[1], x=176, y=y)
        write(canvas, NOTICE)

    assert texts(pdf(page)) == [NOTICE, "$100 | $5", "$200 | $9"]


def test_an_icon_is_not_a_ticked_box():
    def page(canvas):
        canvas.circle(78, 704, 6, stroke=0, fill=1)
        write(canvas, NOTICE, x=90)
        canvas.setFillGray(1)
        canvas.rect(76, 701, 3, 6, stroke=0, fill=1)

    assert texts(pdf(page)) == [NOTICE]


def unnamed(text, code):
    """Return a file whose font draws a ligature for "#", and names it `code`."""
    names = (
        f"1 beginbfchar <23> <{code}> endbfchar 2 beginbfrange <20> <22> <0020> <24> <7E> "
        f"<0024> endbfrange"
    )
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F"
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[35/fi]>>"
        "/ToUnicode 5 0 R>>>>>>>>endobj\n"
        f"4 0 obj<<>>stream\nBT/F 11 Tf 72 700 Td({text})Tj ET\nendstream endobj\n"
        f"5 0 obj<<>>stream\nbegincmap {names} endcmap\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ).encode()


@pytest.mark.parametrize("code", ["0000", "FFFD", "E001", "001F"])
def test_a_letter_with_no_name_is_worked_out_or_marked_unread(code):
    reading = read_document(unnamed("The of#ce has your #le. Pay $#50 for the #at.", code), "a.pdf")
    assert [line.text for line in reading.lines] == [
        "The office has your file.",
        "Pay [unread] for the [unread].",
    ]
    assert reading.account.doubts == [(0, Doubt.GUESSED), (1, Doubt.UNREAD)]
    assert reading.account.concerns


def test_a_stacked_fraction_stays_in_its_sentence():
    def page(canvas):
        write(canvas, "Give the child")
        write(canvas, "tablet.", x=154)
        write(canvas, "1", x=144, y=705)
        write(canvas, "2", x=144, y=693)
        canvas.rect(143, 703, 8, 0.5, stroke=0, fill=1)

    assert texts(pdf(page)) == ["Give the child 1/2 tablet."]


def test_turned_letters_that_are_painted_one_by_one_keep_their_order():
    def page(canvas):
        write(canvas, "Keep this leaflet with your other papers, in a safe and dry place at home.")
        canvas.translate(400, 300)
        canvas.rotate(180)
        write(canvas, *NOTICE, x=0, y=0)

    assert texts(pdf(page))[1:] == [NOTICE]


def test_an_accent_that_is_painted_apart_joins_its_letter():
    def page(canvas):
        *_, (left, _) = write(canvas, "Go to the caf", "e")
        write(canvas, "´", x=left + 1.5)

    assert texts(pdf(page)) == ["Go to the café"]


def test_the_symbol_font_gives_its_symbols():
    def page(canvas):
        write(canvas, "Take it if you weigh")
        canvas.setFont("Symbol", 11)
        canvas.drawString(170, 700, "≥")
        write(canvas, "40 kg.", x=180)

    assert texts(pdf(page)) == ["Take it if you weigh ≥ 40 kg."]


def with_picture(canvas, degrees=0):
    write(canvas, "This is a true copy of a record that the county office holds. " * 2, x=10, y=760)
    write(canvas, "Printed copies are not controlled, and they may be out of date.", y=30)
    canvas.translate(300, 400)
    canvas.rotate(degrees)
    canvas.drawImage(ImageReader(BytesIO(printed_words(NOTICE))), -200, 0, 412, 60)


@pytest.mark.parametrize("degrees", [0, 90, 180])
def test_a_picture_of_text_on_a_page_of_text_is_read_and_doubted(degrees):
    require(shutil.which("tesseract"), "Tesseract")
    reading = read_document(pdf(lambda canvas: with_picture(canvas, degrees)), "a.pdf")
    index = [line.text for line in reading.lines].index(NOTICE)
    assert reading.account.doubts == [(index, Doubt.SCANNED)]


def test_without_tesseract_such_a_picture_is_marked_unread(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [reason for reason, _ in left_out(pdf(with_picture))] == ["unread"]


def test_a_searchable_scan_gives_its_words_but_not_those_that_are_painted_out():
    sentence = f"We sent the first notice to {NAME} last May."

    def page(canvas):
        scanned(lambda paper: (write(paper, sentence), box(paper, 0, 196, 74, 696)))(canvas)
        text = canvas.beginText(72, 700)
        text.setFont("Helvetica", 11)
        text.setTextRenderMode(3)
        text.textOut(sentence)
        canvas.drawText(text)

    assert left_out(pdf(page)) == [("covered", NAME)]
    assert texts(pdf(page))[0].startswith("We sent the first notice to")


def test_headers_page_numbers_and_watermarks_are_accounted_for():
    def page(canvas):
        write(canvas, "Driver Handbook", y=760)
        write(canvas, NOTICE, y=500)
        write(canvas, str(canvas.getPageNumber()), y=30)
        canvas.rotate(45)
        write(canvas, "DRAFT", x=400, y=0)

    found = set(left_out(pdf(page, page)))
    assert found == {
        ("watermark", "DRAFT"),
        *(("furniture", text) for text in ("Driver Handbook", "1", "2")),
    }


@pytest.mark.parametrize(
    ("rotation", "corner"), [(0, (72 / WIDTH, 83 / HEIGHT)), (180, (0.62, 0.88))]
)
def test_a_line_knows_its_place_on_the_page_as_it_is_shown(rotation, corner):
    data = pdf(column("Keep a copy."), lambda c: (c.setPageRotation(rotation), write(c, NOTICE)))
    [place] = read_document(data, "a.pdf").account.places[1]
    assert place[:3] == pytest.approx((2, *corner), abs=0.01)
