import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.reading import read_document
from tests.corpus_text.samples import archive, kinds, texts, word_file, workbook

PAGE = """<!doctype html><title>Renew a licence</title><script>track()</script>
<a class="skip-link" href="#top">Skip to content</a>
<header><a href="/">Motor Vehicles</a></header><nav><a href="/a">Home</a></nav>
<div><a href="/a">Cars</a> <a href="/b">Boats</a> <a href="/c">Trucks</a></div>
<h1>Renewals</h1>
<p>You can <a href="/r">re<b>new</b> online</a>. It costs
   $30.<sup>1</sup></p>
<ol type="a" start="2"><li>Sign in.<ul><li>Use your PIN</li></ul></li><li><p>Pay.</p></li></ol>
<table><tr><th>Class</th><th>Fee</th></tr><tr><td>Car</td><td>$30</td></tr>
<tr><td>Truck</td><td>You must come to an office. Bring your card.</td></tr></table>
<form><label><input type="checkbox">I certify that this is true.</label><button>Go</button></form>
<footer>Copyright 2024</footer>"""


def test_a_web_page_keeps_its_content_and_drops_the_site_around_it():
    assert read_document(PAGE.encode(), "saved").title == "Renew a licence"
    assert kinds(PAGE.encode(), "a.html") == [
        ("heading", "Renewals"),
        ("sentence", "You can renew online."),
        ("sentence", "It costs $30.¹"),
        ("list_item", "b. Sign in."),
        ("list_item", "Use your PIN"),
        ("list_item", "c. Pay."),
        ("table_row", "Class | Fee"),
        ("table_row", "Car | $30"),
        ("label", "Truck"),
        ("sentence", "You must come to an office."),
        ("sentence", "Bring your card."),
        ("list_item", "I certify that this is true."),
    ]


def test_a_menu_goes_whole_even_when_its_parts_look_like_menus_too():
    menu = '<ul class="menu"><li><a href="/">Home</a></li></ul>'
    page = f'<nav><div class="nav">{menu}Menu</div></nav><p>You must pay the fee today.</p>'
    assert texts(page.encode(), "a.html") == ["You must pay the fee today."]


def test_content_is_kept_when_it_is_folded_away_or_marked_as_navigation():
    page = "<nav><p>You must pay the fee by May 1.</p></nav><button>Fee</button><p hidden>It is $5."
    assert texts(page.encode(), "a.html") == ["You must pay the fee by May 1.", "It is $5."]


@pytest.mark.parametrize("depth", [limits.MAX_HTML_DEPTH + 1, 100_000])
def test_html_nested_too_deep_is_refused(depth):
    with pytest.raises(InputError, match="nests its elements deeper"):
        texts(b"<div>" * depth + b"Pay.", "a.html")


def test_markdown_loses_its_marks_and_keeps_its_words():
    source = (
        "---\ntitle: Our terms\n---\n# Fees\nPay **all** of [the\nfee](/fee) to <your bank>.\n\n"
        "3. Sign it.\n\n| Plan | Cost |\n|---|---|\n| Basic | $5 |\n<!-- draft -->"
    )
    assert read_document(source.encode(), "a.md").title == "Our terms"
    assert kinds(source.encode(), "a.md") == [
        ("heading", "Fees"),
        ("sentence", "Pay all of the fee to <your bank>."),
        ("list_item", "3. Sign it."),
        ("table_row", "Plan | Cost"),
        ("table_row", "Basic | $5"),
    ]


def test_a_word_file_keeps_structure_and_accepts_tracked_changes():
    def build(document):
        document.sections[0].header.paragraphs[0].text = "Acme Homes"
        document.add_heading("Lease", 0)
        document.add_paragraph().add_run("Paying rent").bold = True
        clause = document.add_paragraph("Pay within ")._p
        clause.append(
            parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>9</w:delText></w:r></w:del>")
        )
        clause.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>5 days.</w:t></w:r></w:ins>"))
        document.add_paragraph("No pets", "List Bullet")
        document.add_paragraph("If you do not pay the rent on time, we may start")
        document.add_paragraph("legal action.")

    assert kinds(word_file(build), "a.docx") == [
        ("heading", "Lease"),
        ("heading", "Paying rent"),
        ("sentence", "Pay within 5 days."),
        ("list_item", "No pets"),
        ("sentence", "If you do not pay the rent on time, we may start legal action."),
    ]


def test_a_word_file_keeps_the_automatic_numbers_that_its_clauses_refer_to():
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for depth, (style, pattern) in enumerate([("decimal", "%1."), ("lowerRoman", "%1(%2)")])
    )

    def build(document):
        numbering = document.part.numbering_part.element
        definition = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'
        numbering.insert(0, parse_xml(definition))
        first, restarted = numbering.add_num(90), numbering.add_num(90)
        restarted.add_lvlOverride(0).add_startOverride(7)
        for numbers, depth in [
            (first, 0),
            (first, 1),
            (first, 1),
            (first, 0),
            (first, 1),
            (restarted, 0),
        ]:
            place = document.add_paragraph("You pay.")._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = depth, numbers.numId
            document.add_paragraph()

    numbers = [line.removesuffix(" You pay.") for line in texts(word_file(build), "a.docx")]
    assert numbers == ["1.", "1(i)", "1(ii)", "2.", "2(i)", "7."]


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.pdf", b"", "is empty"),
        ("a.txt", b" \n- 1 -\n", "has no words"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as DOCX"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.html", b"<style>" + b"@media all{" * 3000, "too deeply"),
        ("a.rtf", b"{\\rtf1 Pay", "is damaged"),
        ("a.odt", archive({"content.xml": "<office"}), "is damaged"),
        ("a.png", b"\x89PNG\r\n", "is a picture"),
        ("a.pdf", b"<html>Not found</html>", "not the PDF file that its name says"),
        ("a.xlsx", workbook([["Pay."]]), "not a document"),
        ("a.json", b'{"text": "Pay."}', "not a document"),
        ("a.txt", bytes(range(128)) * 9, "not readable text"),
        ("a.docx", archive({"word/document.xml": "<w:document"}), "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_document_is_refused_with_advice(name, data, advice):
    with pytest.raises(InputError, match=f"{name} .*{advice}"):
        read_document(data, name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "☒ We pay for heat.\n☐ You pay for heat."),
        ("a.md", "- [x] We pay for heat.\n- [ ] You pay for heat."),
        (
            "a.html",
            "<p><input type=radio checked>We pay for heat.<p><input type=radio>You pay for heat.",
        ),
    ],
)
def test_a_choice_that_was_not_taken_keeps_its_empty_box(name, content):
    assert texts(content.encode(), name) == ["☒ We pay for heat.", "☐ You pay for heat."]


def test_a_blank_checklist_loses_its_boxes_unless_they_share_a_line():
    assert texts("☐ Bring a pen.\n☐ Yes ☐ No".encode(), "a.txt") == ["Bring a pen.", "☐ Yes ☐ No"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.html", "The fee is <s>$50</s> $75."), ("a.md", "The fee is ~~$50~~ $75.")],
)
def test_text_that_is_struck_out_is_dropped(name, content):
    assert texts(content.encode(), name) == ["The fee is $75."]


def test_an_empty_cell_keeps_its_place_and_a_spacer_column_does_not():
    rows = "<tr><td>Bill<td><td>You<td>Us<tr><td>Water<td><td>X<td><tr><td>Heat<td><td><td>X"
    assert texts(f"<table>{rows}".encode(), "a.html") == [
        "Bill | You | Us",
        "Water | X",
        "Heat | | X",
    ]


def test_a_page_keeps_folded_questions_their_answers_and_its_own_numbers():
    page = """<main><h2><button>Late fees</button></h2>
    <p class="skip-a-payment">You may skip one payment.</p>
    <button>Can I renew by mail?</button> <div style="display: none">Yes, if you are under 70.</div>
    <ol><li value="5">Press <button>Send</button> once.</ol><button>Print</button>"""
    assert texts(page.encode(), "a.html") == [
        "Late fees",
        "You may skip one payment.",
        "Can I renew by mail?",
        "Yes, if you are under 70.",
        "5. Press Send once.",
    ]


def test_tabs_in_a_word_file_make_a_row_but_not_of_a_numbered_clause():
    def build(document):
        document.add_paragraph("Deposit\t$500\tAt signing")
        document.add_paragraph("(a)\tWater")

    assert [text for _, text in kinds(word_file(build), "a.docx")] == [
        "Deposit | $500 | At signing",
        "(a) Water",
    ]


def test_hidden_text_in_a_word_file_stays_hidden():
    def build(document):
        paragraph = document.add_paragraph()
        paragraph.add_run("Rent is $900.").font.hidden = False
        paragraph.add_run(" We would take $800.").font.hidden = True

    assert texts(word_file(build), "a.docx") == ["Rent is $900."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**Invoicing** You pay monthly.", [("heading", "Invoicing"), "You pay monthly."]),
        ("1. **Late fees.** Rent rises.", [("heading", "1. Late fees."), "Rent rises."]),
        ("**Acme Homes** Inc. owns it.", ["Acme Homes Inc. owns it."]),
        ("**You must pay.** We mean it.", ["You must pay.", "We mean it."]),
    ],
)
def test_a_bold_caption_is_parted_from_the_sentence_that_it_opens(source, expected):
    found = kinds(source.encode(), "a.md")
    assert [text if kind == "sentence" else (kind, text) for kind, text in found] == expected


def test_a_column_of_short_phrases_is_not_run_together():
    page = b"<p>due and payable<br>cease and desist<br>null and void<p>Pay it to<br>the office."
    assert texts(page, "a.html") == [
        "due and payable",
        "cease and desist",
        "null and void",
        "Pay it to the office.",
    ]
