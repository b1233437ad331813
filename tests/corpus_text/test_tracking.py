"""Rewrites as tracked changes in the file that they came from."""

import re
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from lxml import etree

from corpus_text.errors import InputError
from corpus_text.formats.docx_numbers import W
from corpus_text.reading import read_document
from corpus_text.tracking.changes import track_changes
from tests.libreoffice import review

THEIRS = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"'
NUMBERED = '<w:pPr><w:pStyle w:val="ListNumber"/></w:pPr>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*pieces):
    return f"<w:p>{''.join(piece if piece[0] == '<' else run(piece) for piece in pieces)}</w:p>"


def link(text):
    return f'<w:hyperlink w:anchor="top">{run(text, "<w:i/>")}</w:hyperlink>'


def field(code, text):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(text)}{end}"


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="4000"/>' * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid><w:tr>{'</w:tr><w:tr>'.join(cells)}</w:tr></w:tbl>"


def word_file(*blocks):
    document = docx.Document()
    body = parse_xml(f"<w:body {nsdecls('w')}>{''.join(blocks)}</w:body>")
    document.element.body[:0] = list(body)
    document.save(file := BytesIO())
    return file.getvalue()


def texts(data):
    return [line.text for line in read_document(data, "in.docx").lines]


def track(data, rewrites):
    assert set(rewrites) <= set(texts(data))
    lines = [(text, rewrites.get(text, text)) for text in texts(data)]
    return track_changes(data, "in.docx", lines, "A & B", datetime(2027, 1, 2, tzinfo=UTC))


def body(data):
    return etree.fromstring(ZipFile(BytesIO(data)).read("word/document.xml"))


def marked(data, tag):
    return ["".join(each.itertext()) for each in body(data).iter(W + tag) if len(each)]


def in_bold(data):
    runs = (each for each in body(data).iter(f"{W}r") if each.find(f"{W}rPr/{W}b") is not None)
    return "".join(each.findtext(f"{W}t") or "" for each in runs)


def paragraphs(data):
    """With empty ones, and whether each is in a list."""
    return [
        (
            "".join(each.itertext(f"{W}t")),
            each.find(f".//{W}numId") is not None
            and each.find(f".//{W}numId").get(f"{W}val") != "0",
        )
        for each in body(data).iter(f"{W}p")
    ]


LEASE = word_file(
    p(NUMBERED, "The tenant sh", "all remit ", run("$1,200.50", "<w:b/>"), " prior to the 5th."),
    p(NUMBERED, "You must furnish a key, a card and a pass. We will retain them."),
    p(NUMBERED, "We may inspect the unit, and we shall notify you."),
    p("This is mere padding. You may consult ", link("our website"), " for particulars."),
    p("This paragraph goes. It goes whole."),
    p("Pets are prohibited. Cats are prohibited too."),
    p(NUMBERED, "The charges are as follows."),
    table(["Late charge", "$25"], ["Lost key", "$5"], ["Parking", "$40"]),
    table(["You shall vacate the unit at noon.", "We shall inspect the unit at one."]),
    p("Within ", run("30 days", "<w:b/>"), ", write to ", field("MERGEFIELD Who", "«Who»"), "."),
    p("Keep it clean"),
    p("Lock the door."),
    p("Thank you for reading this."),
)
REWRITES = {
    "1. The tenant shall remit $1,200.50 prior to the 5th.": "Pay $1,200.50 before the 5th.",
    "2. You must furnish a key, a card and a pass.": "2. Give us:\n- a key\n- a card\n- a pass",
    "3. We may inspect the unit, and we shall notify you.": "3. We may check it. We will tell you.",
    "This is mere padding.": "",
    "You may consult our website for particulars.": "For details, see our website.",
    "This paragraph goes.": "",
    "It goes whole.": "",
    "Pets are prohibited.": "Pets and cats are not allowed.",
    "Cats are prohibited too.": "",
    "4. The charges are as follows.": "",
    "Late charge | $25": "Late fee | $25",
    "Lost key | $5": "",
    "We shall inspect the unit at one.": "We will check it at one.",
    "Keep it clean": "Keep it clean too",
    "Lock the door.": "Then Lock the door.",
    "Within 30 days, write to «Who».": "Write to «Who» in the next 30 days.",
}
ACCEPTED = [
    ("Pay $1,200.50 before the 5th.", True),
    ("Give us:", True),
    *[(item, True) for item in ("a key", "a card", "a pass")],
    ("We will retain them.", False),
    ("We may check it. We will tell you.", True),
    ("For details, see our website.", False),
    ("Pets and cats are not allowed.", False),
    ("", False),  # The paragraph before a table stays, without its number.
    *[(cell, False) for cell in ("Late fee", "$25", "Parking", "$40")],
    ("You shall vacate the unit at noon.", False),
    ("We will check it at one.", False),
    ("Write to «Who» in the next 30 days.", False),
    ("Keep it clean too", False),
    ("Then Lock the door.", False),
    ("Thank you for reading this.", False),
]
REVISED = word_file(
    p(
        "You shall ",
        f'<w:del w:id="1" {THEIRS}>{run("never ").replace("w:t", "w:delText")}</w:del>',
        f'<w:ins w:id="2" {THEIRS}>{run("promptly remit the whole ")}</w:ins>',
        "fee.",
    )
)
OVER_THEIRS = {"You shall promptly remit the whole fee.": "You must promptly pay the whole fee."}


def test_libreoffice_accepts_all_to_the_rewrite_and_refuses_all_to_the_original(tmp_path):
    lease, revised = track(LEASE, REWRITES), track(REVISED, OVER_THEIRS)
    assert (lease.placed, [each.is_placed for each in lease.remarks]) == (len(REWRITES), [True])
    found = review({"lease": lease.file, "revised": revised.file, "plain": LEASE}, tmp_path)

    accepted, refused = found["lease"]
    assert paragraphs(accepted) == ACCEPTED
    assert "3. We may check it." in texts(accepted)
    assert in_bold(accepted).replace(" ", "") == "$1,200.5030days"
    assert marked(accepted, "hyperlink") == ["our website"]
    assert "MERGEFIELD" in etree.tostring(body(accepted)).decode()
    assert paragraphs(refused) == paragraphs(found["plain"][1])
    assert (texts(refused), in_bold(refused)) == (texts(LEASE), in_bold(LEASE))
    assert list(map(texts, found["revised"])) == [[*OVER_THEIRS.values()], ["You shall never fee."]]


def test_only_the_words_that_differ_are_marked_and_other_parts_are_untouched():
    line = texts(LEASE)[0]
    file = track(LEASE, {line: line.replace("shall remit", "must pay")}).file
    assert (marked(file, "del"), marked(file, "ins")) == (["shall remit"], ["must pay"])
    before, after = ZipFile(BytesIO(LEASE)), ZipFile(BytesIO(file))
    assert [n for n in after.namelist() if before.read(n) != after.read(n)] == ["word/document.xml"]


def test_changes_that_were_already_tracked_keep_their_author():
    file = track(REVISED, OVER_THEIRS).file
    marks = list(body(file).iter(f"{W}ins", f"{W}del"))
    theirs = ("".join(mark.itertext()) for mark in marks if mark.get(f"{W}author") == "Ann")
    assert "".join(theirs) == "never promptly remit the whole "
    assert len({mark.get(f"{W}id") for mark in marks}) == len(marks)
    assert body(file).find(f".//{W}ins/{W}ins") is None


def test_equal_lines_are_told_apart_and_hidden_text_is_passed_over():
    line = "You shall sign here."
    data = word_file(p(run(line, "<w:vanish/>")), p(line), p("So you shall sign here."), p(line))
    lines = list(zip(texts(data), [line, texts(data)[1], "Sign here."], strict=True))
    file = track_changes(data, "in.docx", lines, "A", datetime.now(UTC)).file
    assert [text for text, _ in paragraphs(file)] == [line, line, lines[1][0], "Sign here."]


@pytest.mark.parametrize(
    ("blocks", "rewrite", "why"),
    [
        (p("See ", field("REF a", "clause 4 below"), " now."), "See part 4 below now.", "field"),
        (p(NUMBERED, "You shall pay now."), "7. Pay now.", "number that Word counts"),
        (table(["Late charge", "$25"]), "The late fee is $25.", "cells"),
    ],
)
def test_a_line_that_cannot_be_placed_is_named_and_left_whole(blocks, rewrite, why):
    data = word_file(blocks)
    tracked = track(data, {texts(data)[0]: rewrite})
    [remark] = tracked.remarks
    assert (remark.number, remark.is_placed, why in remark.message) == (1, False, True)
    assert marked(tracked.file, "ins") == marked(tracked.file, "del") == []


def test_a_line_is_not_placed_in_a_sentence_that_has_since_grown():
    data = word_file(p("You shall pay the fee unless you are exempt."))
    lines = [("You shall pay the fee.", "Pay the fee.")]
    tracked = track_changes(data, "in.docx", lines, "A", datetime.now(UTC))
    assert (tracked.found, len(tracked.remarks)) == (0, 1)


def test_leaving_out_a_numbered_clause_warns_of_the_numbers_after_it():
    [remark] = track(LEASE, {texts(LEASE)[0]: ""}).remarks
    assert remark.is_placed and "numbers after it" in remark.message


def test_a_note_keeps_its_mark_and_can_itself_be_rewritten():
    data = word_file(p("You shall pay", '<w:r><w:footnoteReference w:id="2"/></w:r>', " the fee."))
    note = f'<w:footnote w:id="2">{p("It shall be in cash.")}</w:footnote>'
    with ZipFile(file := BytesIO(data), "a") as package:
        package.writestr("word/footnotes.xml", f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    rewrites = ["You must pay the fee.", "1. It must be in cash."]
    tracked = track(file.getvalue(), dict(zip(texts(file.getvalue()), rewrites, strict=True)))
    assert texts(tracked.file) == ["You must pay¹ the fee.", rewrites[1]]


def test_a_list_is_added_to_a_file_that_has_none():
    source = ZipFile(BytesIO(word_file(p("Bring a pen and a card."))))
    with ZipFile(file := BytesIO(), "w") as bare:
        for name in set(source.namelist()) - {"word/numbering.xml"}:
            bare.writestr(
                name, re.sub(rb"<\w+ [^<>]*numbering\.xml[^<>]*/>", b"", source.read(name))
            )
    tracked = track(file.getvalue(), {"Bring a pen and a card.": "Bring:\n- a pen\n- a card"})
    assert [line.kind for line in read_document(tracked.file, "a.docx").lines][1:] == [
        "list_item"
    ] * 2
    assert len(docx.Document(BytesIO(tracked.file)).part.numbering_part.element) == 2


def test_only_a_word_file_is_taken():
    with pytest.raises(InputError, match="not a Word file"):
        track_changes(b"Pay now.", "in.txt", [], "A", datetime.now(UTC))
