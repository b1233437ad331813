from io import BytesIO

import docx
import pytest

from corpus_text.reading import read_document
from corpus_text.rewrites import clean_rewrite, one_line
from corpus_text.writing import Written, as_docx, as_html, as_markdown, as_text

LINES = [
    Written("Rent", "heading", 1),
    Written("Pay <b>$5</b> *now*.", "sentence", 2),
    Written("Fees accrue.", "sentence", 2, is_original=True),
    Written("You must:\n- clean\n- lock up", "sentence", 2),
    Written("", "sentence", 2),
    Written("Call us.", "sentence", 2),
]


def test_a_rewrite_keeps_its_line_breaks_and_nothing_invisible():
    assert clean_rewrite(" Bring:\r\n\r\n -  a\u200b pen \u2028- ID\n") == "Bring:\n- a pen\n- ID"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("You must:\n- clean\n- lock up\nCall us.", "You must: clean; lock up. Call us."),
        ("Bring\n• a pen, and\n• a card.", "Bring: a pen, and a card."),
        ("Bring:\na pen\na card", "Bring: a pen; a card."),
        ("Call\nMedicare today.", "Call Medicare today."),
        ("It is cold:\n-5 degrees", "It is cold: -5 degrees."),
    ],
)
def test_one_line_reads_as_a_sentence(written, expected):
    assert one_line(written) == expected


def test_every_format_keeps_lists_and_marks_the_original():
    opening = "Pay <b>$5</b> *now*. [Original: Fees accrue.] You must:"
    assert as_text(LINES) == f"Rent\n\n{opening}\n• clean\n• lock up\nCall us.\n"
    read_back = read_document(as_markdown(LINES).encode(), "rent.md").lines
    assert " ".join(line.text for line in read_back) == f"Rent {opening} clean lock up Call us."
    html = as_html(LINES, "A <title>")
    assert "<b>" not in html
    assert "Fees accrue.</mark> You must:</p>\n<ul>\n<li>clean</li>" in html
    paragraphs = docx.Document(BytesIO(as_docx(LINES, "Rent"))).paragraphs
    assert [(p.style.name, p.text) for p in paragraphs[1:3]] == [
        ("Normal", opening),
        ("List Bullet", "clean"),
    ]
