"""The same kinds of text, in each format that is not laid out in pages."""

import shutil
from email.message import EmailMessage
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from corpus_text.account import Doubt, put_back
from corpus_text.files import read_lines
from corpus_text.reading import read_document
from tests.corpus_text.samples import archive, kinds, left_out, printed_words, texts, word_file
from tests.needs import require

NOTICE = "You must answer within 14 days."
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
    for name, space in {
        **{name: name for name in ("office", "text", "style", "table", "form")},
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
    }.items()
)


def odt(body, properties=""):
    style = (
        f'<style:style style:name="S" style:family="text"><style:text-properties '
        f"{properties}/></style:style>"
    )
    content = (
        f"<office:document-content {ODF}><office:automatic-styles>{style}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def docx(inside, before=lambda document: None):
    def build(document):
        before(document)
        document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm', 'r')}>{inside}</w:p>"))

    return word_file(build)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def rtf(body):
    tables = (
        r"{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}"
        r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    )
    return rf"{{\rtf1\ansi{tables}{body}}}".encode()


def mail(content, subtype="html", **options):
    message = EmailMessage()
    message["To"] = "tenant@example.org"
    message.set_content(content, subtype, **options)
    return message


def sentence(name, setting, words="40"):
    """Return a file that says "Pay $25 now.", with more words set in some way after the amount."""
    if name == "a.docx":
        return docx(run("Pay $25") + run(words, setting) + run(" now."))
    if name == "a.odt":
        return odt(
            f'<text:p>Pay $25<text:span text:style-name="S">{words}</text:span> now.</text:p>',
            setting,
        )
    if name == "a.rtf":
        return rtf(rf"Pay $25{{{setting} {words}}} now.\par")
    page = (
        f"<style>p > .x {{{setting}}} .x {{color: red}}</style><p>Pay $25<span "
        f"class=x>{words}</span> now."
    )
    if name == "a.md":
        page = f'Pay $25<span style="{setting}">{words}</span> now.'
    return bytes(mail(page)) if name == "a.eml" else page.encode()


SETTINGS = {
    "hidden": ["display: none", "<w:vanish/>", 'text:display="none"', r"\v"],
    "white": ["color: #fff", '<w:color w:val="FFFFFF"/>', 'fo:color="#ffffff"', r"\cf2"],
    "covered": [
        "background: black; color: black",
        '<w:highlight w:val="black"/>',
        'fo:background-color="#000000"',
        r"\highlight1",
    ],
    "tiny": ["font-size: 1px", '<w:sz w:val="2"/>', 'fo:font-size="2pt"', r"\fs2"],
    "struck": [
        "text-decoration: line-through",
        "<w:dstrike/>",
        'style:text-line-through-style="solid"',
        r"\strike",
    ],
    "raised": [
        "vertical-align: super",
        '<w:vertAlign w:val="superscript"/>',
        'style:text-position="super 58%"',
        r"\super",
    ],
    "symbol": [
        "font-family: Symbol",
        '<w:rFonts w:ascii="Symbol"/>',
        'style:font-name="Symbol"',
        r"\f1",
    ],
}
FORMATS = {"a.html": 0, "a.md": 0, "a.eml": 0, "a.docx": 1, "a.odt": 2, "a.rtf": 3}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("way", ["hidden", "white", "covered", "tiny", "struck"])
def test_what_is_not_to_be_read_is_left_out_and_can_be_put_back(name, way):
    reading = read_document(sentence(name, SETTINGS[way][FORMATS[name]]), name)
    [line], omission = reading.lines, reading.account.left_out[-1]
    assert line.text == ("Pay $25███ now." if way == "covered" else "Pay $25 now.")
    assert (omission.reason, omission.text) == (way.replace("white", "hidden"), "40")
    assert put_back(line.text, omission.column, omission.text) == "Pay $25 40 now."
    assert reading.account.doubts == [(0, Doubt.GAP)]
    assert bool(reading.account.concerns) == (way == "covered")


@pytest.mark.parametrize("name", FORMATS)
def test_raised_marks_and_symbols_are_kept_as_they_look(name):
    raised, symbol = (SETTINGS[way][FORMATS[name]] for way in ("raised", "symbol"))
    assert texts(sentence(name, raised, "3,4"), name) == ["Pay $25³˒⁴ now."]
    assert texts(sentence(name, symbol, " m"), name) == ["Pay $25 μ now."]


@pytest.mark.parametrize(
    ("style", "reason"),
    [
        ("visibility: hidden", "hidden"),
        ("opacity: 0", "hidden"),
        ("height: 0; overflow: hidden", "hidden"),
        ("clip: rect(0 0 0 0)", "hidden"),
        ("color: transparent", "hidden"),
        ("--paper-color: #fff; --ink: var(--paper-color); color: var(--ink)", "hidden"),
        ("display: var(--unset, none)", "hidden"),
        ("font: 0/0 a", "tiny"),
        ("position: absolute; left: -9999px", "off_page"),
    ],
)
def test_a_page_hides_text_in_many_ways(style, reason):
    assert left_out(sentence("a.html", style), "a.html") == [(reason, "40")]


def test_a_colour_that_a_variable_hands_down_hides_text():
    page = f"<style>:root {{ --paper: white }} i {{ color: var(--paper) }}</style><p>{NOTICE}<i>Ann"

    assert left_out(page.encode(), "a.html") == [("hidden", "Ann")]


@pytest.mark.parametrize(
    "page",
    [
        "<div style='background: navy'><p style='color: white'>{}",
        "<style>:root {{ --a: navy }}</style><p style='color: white; background: var(--a)'>{}",
        "<p style='--a: var(--a) var(--a); color: var(--a)'>{}",
        "<div style='background: url(a.png)'><p style='color: white'>{}",
        "<style>@media print {{ p {{ display: none }} }}</style><p>{}",
        "<style>p {{ display: none }} #a {{ display: block }}</style><p id=a>{}",
        "<div style='font-size: 0'><p style='font-size: 14px'>{}",
        "<style>.collapse {{ display: none }}</style><div class=collapse>{}</div>",
        "<div role=tabpanel hidden>{}</div>",
        "<header><a href=/>Home</a><p>{}</p></header><main><img alt=Map>!</main>",
    ],
)
def test_text_that_a_reader_of_a_page_can_reach_stays(page):
    assert texts(page.format(NOTICE).encode(), "a.html") == [NOTICE]


@pytest.mark.parametrize(
    "mark",
    [
        "<style>sup {position: relative; top: -.5em; vertical-align: baseline}</style><sup>3</sup>",
        '<span style="position: relative; top: -3pt; font-size: 75%">3</span>',
        '<span style="vertical-align: 0.4em; font-size: 8pt">3</span>',
    ],
)
def test_a_page_raises_a_mark_in_many_ways(mark):
    page = f"<p>Pay Acme<sup>TM</sup> $300{mark} now."
    page += '<table><tr><td style="vertical-align: top; font-size: 9pt">25<td>Fee</table>'
    assert texts(page.encode(), "a.html") == ["Pay Acme™ $300³ now.", "25 | Fee"]


def test_a_word_forms_fields_survive_being_saved_in_another_format():
    entries = [("ListEntry", "six months"), ("ListEntry", "one year"), ("Selected", 1)]
    field = "".join(
        f'<field:param field:name="Dropdown_{n}" field:value="{v}"/>' for n, v in entries
    )
    space = "urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"
    opening = f'<field:fieldmark xmlns:field="{space}" field:type="FORMDROPDOWN">'
    field = f"{opening}{field}</field:fieldmark>"
    assert texts(odt(f"<text:p>It lasts {field}.</text:p>"), "a.odt") == ["It lasts one year."]
    box = r"{\field{\*\fldinst { FORMCHECKBOX }}{\fldrslt {}}}"
    assert texts(rtf(f"{box} Yes {box} No"), "a.rtf") == ["☐ Yes ☐ No"]


def test_a_word_file_hides_text_by_its_style_and_accounts_for_what_is_around_the_text():
    def styles(document):
        base = document.styles.add_style("Private", WD_STYLE_TYPE.CHARACTER)
        base.font.hidden = True
        document.styles.add_style("Note", WD_STYLE_TYPE.CHARACTER).base_style = base
        document.sections[0].header.paragraphs[0].text = "Acme Homes"

    deleted = "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>"
    data = docx(
        run("You may ") + deleted + run("stay.") + run(" Take $800.", '<w:rStyle w:val="Note"/>'),
        styles,
    )
    assert texts(data, "a.docx") == ["You may stay."]
    assert left_out(data, "a.docx") == [
        ("furniture", "Acme Homes"),
        ("struck", "not"),
        ("hidden", "Take $800."),
    ]


def form_field(settings):
    marks = (
        f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar></w:r>'
    )
    return marks + '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


HALF = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
CHOICES = (
    '<w:ddList><w:result w:val="1"/><w:listEntry w:val="one"/><w:listEntry w:val="two"/></w:ddList>'
)


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        (f'<w:fldSimple w:instr="REF a">{run("4.2")}</w:fldSimple>', "4.2"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('two')}</w:sdtContent></w:sdt>", "two"),
        (f"<w:dir>{run('two')}</w:dir>", "two"),
        (f"{run('1')}<m:oMath>{HALF}</m:oMath>", "1 1/2"),
        (form_field(CHOICES), "two"),
        (form_field("<w:checkBox><w:checked/></w:checkBox>"), "☒"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "☒"),
        ('<w:r><w:sym w:font="Unknown" w:char="F041"/></w:r>', "[unread]"),
    ],
    ids=["field", "control", "direction", "equation", "choice", "box", "symbol", "unknown symbol"],
)
def test_no_part_of_a_word_file_is_dropped(part, shown):
    assert texts(docx(run("Give ") + part + run(" each day.")), "a.docx") == [
        f"Give {shown} each day."
    ]


def test_a_field_inside_the_code_of_another_is_not_printed():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    inner = begin + separate + run("tenant") + end
    assert texts(docx(begin + inner + separate + run(NOTICE) + end), "a.docx") == [NOTICE]


def test_a_common_class_hides_text_even_if_its_style_sheet_was_not_saved():
    page = f"<p class='d-none d-md-block'>{NOTICE}<p class=d-none>Pay $40."
    assert left_out(page.encode(), "a.html") == [("hidden", "Pay $40.")]


def test_opposite_choices_keep_their_boxes_on_a_blank_form():
    choices = ["☐ I agree to a check.", "☐ I do not agree to a check."]
    assert texts("\n".join(choices).encode(), "a.txt") == choices


def test_text_in_a_part_of_a_word_file_that_is_not_known_is_marked_unread():
    data = docx(run(NOTICE) + f"<w:novelty>{run('Or pay $5.')}</w:novelty>")
    assert left_out(data, "a.docx") == [("unread", "Or pay $5.")]


@pytest.mark.parametrize(("suffix", "lines"), [("html", [NOTICE, "Pay."]), ("bin", ["Pay."])])
def test_a_document_inside_a_word_file_is_read_or_marked_unread(suffix, lines):
    def build(document):
        document.add_paragraph("Pay.")
        part = Part(
            PackURI(f"/word/inner.{suffix}"), "text/html", NOTICE.encode(), document.part.package
        )
        link = document.part.relate_to(part, "http://example.org/relationships/aFChunk")
        document.element.body.insert(
            0, parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{link}"/>')
        )

    reading = read_document(word_file(build), "a.docx")
    assert [line.text for line in reading.lines] == lines
    assert bool(reading.account.concerns) == (suffix == "bin")


def test_a_picture_of_text_in_a_word_file_is_read():
    require(shutil.which("tesseract"), "Tesseract")
    data = word_file(lambda document: document.add_picture(BytesIO(printed_words(NOTICE))))
    assert texts(data, "a.docx") == [NOTICE]


def test_a_shape_that_may_cover_text_makes_the_document_wait():
    shape = (
        '<v:rect xmlns:v="urn:schemas-microsoft-com:vml" style="position:absolute" '
        'fillcolor="black"/>'
    )
    account = read_document(
        docx(f"<w:r><w:pict>{shape}</w:pict></w:r>{run(NOTICE)}"), "a.docx"
    ).account
    assert account.concerns and account.doubts == [(0, Doubt.OVERLAID)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.html",
            b"<p>Rent is $<input value=950> a <select><option>week<option selected>month</select>."
            b"<p><input type=checkbox style='opacity: 0'>Pets are allowed."
            b"<p><span role=checkbox aria-checked=true></span>Pets are not allowed.",
        ),
        (
            "a.odt",
            odt(
                '<office:forms><form:form><form:text form:id="a" form:current-value="950"/>'
                '<form:checkbox form:id="b"/><form:checkbox form:id="c" '
                'form:current-state="checked"/>'
                '</form:form></office:forms><text:p>Rent is $<draw:control draw:control="a"/> a '
                "month.</text:p>"
                '<text:p><draw:control draw:control="b"/>Pets are allowed.</text:p>'
                '<text:p><draw:control draw:control="c"/>Pets are not allowed.</text:p>'
            ),
        ),
        (
            "a.rtf",
            rtf(
                r"Rent is ${\field{\*\fldinst FORMTEXT}{\fldrslt 950}} a month.\par"
                r"{\field{\*\fldinst{FORMCHECKBOX}{\*\formfield{\ffres0}}}}Pets are allowed.\par"
                r"{\field{\*\fldinst{FORMCHECKBOX}{\*\formfield{\ffres1}}}}Pets are not allowed."
            ),
        ),
    ],
    ids=["html", "odt", "rtf"],
)
def test_a_filled_form_keeps_its_values_and_ticks(name, data):
    assert texts(data, name) == [
        "Rent is $950 a month.",
        "☐ Pets are allowed.",
        "☒ Pets are not allowed.",
    ]


def merged_in_word(document):
    table = document.add_table(4, 3)
    table.cell(1, 1).merge(table.cell(2, 1))
    table.cell(3, 1).merge(table.cell(3, 2))
    rows = ["Plan Adult Child", "Basic $40 $10", "Plus - $15", "Trial Free"]
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells.split()):
            if text != "-":
                table.cell(row, column).text = text


def odt_row(*cells):
    cell = "<table:table-cell {}><text:p>{}</text:p></table:table-cell>"
    written = (cell.format(*(one if isinstance(one, tuple) else ("", one))) for one in cells)
    return f"<table:table-row>{''.join(written)}</table:table-row>"


MERGED = {
    "a.html": b"<table><tr><th>Plan<th>Adult<th>Child<tr><td>Basic<td rowspan=2>$40<td>$10"
    b"<tr><td>Plus<td>$15<tr><td>Trial<td colspan=2>Free</table>",
    "a.docx": word_file(merged_in_word),
    "a.odt": odt(
        "<table:table>"
        + odt_row("Plan", "Adult", "Child")
        + odt_row("Basic", ('table:number-rows-spanned="2"', "$40"), "$10")
        + odt_row("Plus", "$15")
        + odt_row("Trial", ('table:number-columns-spanned="2"', "Free"))
        + "</table:table>"
    ),
    "a.rtf": rtf(
        r"\trowd\cellx1\cellx2\cellx3\intbl Plan\cell Adult\cell Child\cell\row"
        r"\trowd\cellx1\clvmgf\cellx2\cellx3 Basic\cell $40\cell $10\cell\row"
        r"\trowd\cellx1\clvmrg\cellx2\cellx3 Plus\cell\cell $15\cell\row"
        r"\trowd\cellx1\cellx3 Trial\cell Free\cell\row\pard"
    ),
}


@pytest.mark.parametrize("name", MERGED)
def test_a_merged_cell_stands_in_each_place_that_it_covers(name):
    rows = ["Plan | Adult | Child", "Basic | $40 | $10", "Plus | $40 | $15", "Trial | Free | Free"]
    assert texts(MERGED[name], name) == rows


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-15", "windows-1250"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64"])
def test_an_email_is_decoded_and_its_attachment_is_marked_unread(charset, transfer):
    text = "From 1 May your rent at the café will be €950 a month, so tell us within fourteen days."
    message = mail(text, "plain", charset=charset, cte=transfer)
    message["Subject"] = "Café rent"
    message.add_attachment(b"%PDF", "application", "pdf", filename="lease.pdf")
    assert texts(bytes(message), "a.eml") == ["Café rent", text]
    assert left_out(bytes(message), "a.eml")[-1] == ("unread", "the attachment lease.pdf")


def test_a_page_saved_as_one_file_is_read_with_its_style_sheets():
    message = EmailMessage()
    message.set_content("<nav><a href=/>Home</a></nav><p>It costs <i class=old>£40</i>£45.", "html")
    message.add_related(".old { text-decoration: line-through }", "css")
    assert texts(bytes(message), "a.mhtml") == ["It costs £45."]


def test_rich_text_gives_its_letters_notes_and_title():
    data = rtf(
        r"{\info{\title Rent}}{\header Acme}Pay \'a35 or \u8364?6{\super\chftn}{\footnote "
        r"Caf\'e9s pay less.} now."
    )
    assert read_document(data, "a.doc").title == "Rent"
    assert texts(data, "a.rtf") == ["Pay £5 or €6¹ now.", "Cafés pay less."]
    assert left_out(data, "a.rtf") == [("furniture", "Acme")]


@pytest.mark.parametrize("one_per_line", [False, True])
def test_an_undecoded_letter_is_never_passed_on(one_per_line):
    data = "Pay \ufffd950 now.\nIt costs Â£5.".encode()
    reading = read_document(data, "a.txt", one_per_line=one_per_line)
    assert reading.lines[0].text == "Pay [unread] now."
    assert reading.account.doubts == [(0, Doubt.UNREAD), (1, Doubt.GARBLED)]


def test_a_letters_address_and_signature_are_not_headings():
    letter = (
        f"Maria Lopez\n12 Elm Street\nSalem, OR 97301\n\nLate Rent\n\n{NOTICE}\n\n"
        f"Sincerely,\n\nJo Park\nProperty Manager"
    )
    assert [text for kind, text in kinds(letter.encode(), "a.txt") if kind == "heading"] == [
        "Late Rent"
    ]


def test_a_stray_carriage_return_does_not_shift_aligned_lines():
    assert read_lines(b"Pay within\r 30 days.\nKeep this.\n", "a") == [
        "Pay within 30 days.",
        "Keep this.",
    ]
    assert read_lines(b"Pay.\rKeep this.\r", "a") == ["Pay.", "Keep this."]


@pytest.mark.parametrize(("options", "told"), [([], "1 word"), (["--left-out"], "40")])
def test_the_command_gives_the_account_and_quotes_hidden_text_only_if_asked(
    tmp_path, options, told
):
    (path := tmp_path / "a.html").write_bytes(sentence("a.html", "display: none"))
    call_command(
        "sentences", path, *options, stdout=(out := StringIO()), stderr=(err := StringIO())
    )
    assert out.getvalue() == "Pay $25 now.\n"
    first, second = err.getvalue().splitlines()
    assert first == f"Left out (line 1). Hidden, or in the colour of its background: {told}"
    assert second.startswith("Check line 1.")
