import pytest

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.files import read_file, read_lines
from corpus_text.lines import Kind, TextLine
from corpus_text.reading import read_document, read_text
from tests.corpus_text.samples import kinds, texts

LEASE = """\
RESIDENTIAL LEASE

4. Security Deposit. The tenant shall pay a deposit of $900.00 to
Acme Homes before moving in. The deposit is held in a separate ac-
count and is non-refundable only as the law of the State of New
York allows. The tenant must:
  (a) keep the home clean and free of rubbish at all times; and
  (b) report damage.
- No pets

Rent         $900
Signature: ______________________
"""


def test_wrapped_text_becomes_one_line_per_sentence_heading_or_item():
    assert kinds(LEASE.encode(), "lease.txt") == [
        ("heading", "RESIDENTIAL LEASE"),
        ("heading", "4. Security Deposit."),
        ("sentence", "The tenant shall pay a deposit of $900.00 to Acme Homes before moving in."),
        (
            "sentence",
            "The deposit is held in a separate account and is non-refundable only as the law of "
            "the State of New York allows.",
        ),
        ("sentence", "The tenant must:"),
        ("list_item", "(a) keep the home clean and free of rubbish at all times; and"),
        ("list_item", "(b) report damage."),
        ("list_item", "No pets"),
        ("table_row", "Rent | $900"),
        ("label", "Signature: ____"),
    ]


def test_the_title_is_the_opening_heading_or_else_the_file_name():
    assert read_document(LEASE.encode(), "a.txt").title == "RESIDENTIAL LEASE"
    assert read_document(b"Pay the rent.", "forms/my lease.txt").title == "my lease"


def test_a_caption_set_off_by_a_dash_is_a_heading():
    assert kinds("(1) Late fees.—You must pay them.".encode(), "a.txt") == [
        ("heading", "(1) Late fees."),
        ("sentence", "You must pay them."),
    ]


def test_lines_that_were_never_wrapped_are_not_joined():
    lines = ["Bring these papers to your visit", "Your most recent pay stub", "Proof of address"]
    assert [line.text for line in read_text("\n".join(lines))] == lines


def test_a_sentence_crosses_a_page_of_printed_text():
    text = (
        "Tenant Handbook\n\nYou must give us notice in writing at least thirty days\n"
        "before you leave, and you must return all of the keys to\n\nPage 1 of 2\n\f"
        "Tenant Handbook\n\nthe office.\n\nPage 2 of 2\n"
    )
    assert texts(text.encode(), "a.txt") == [
        "You must give us notice in writing at least thirty days before you leave, and you must "
        "return all of the keys to the office."
    ]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("pay-", "ment", "payment"),
        ("self-", "employment", "self-employment"),
        ("non-", "refundable", "non-refundable"),
        ("full-", "or part-time", "full- or part-time"),
        ("10-", "day", "10-day"),
        ("https://www.", "irs.gov/pay", "https://www.irs.gov/pay"),
    ],
)
def test_a_word_broken_at_the_end_of_a_line_keeps_its_spelling(end, start, joined):
    [line] = read_text(f"This is the rule about the {end}\n{start} plan")
    assert line.text == f"This is the rule about the {joined} plan"


def test_one_per_line_never_joins_splits_or_drops_a_line():
    text = "Late Fees\n\nPay now. Or pay\nlater if you can\n• Bring ID\n12\nA\x0cB\u2028c d."
    assert read_text(text, one_per_line=True) == [
        TextLine("Late Fees", Kind.HEADING, 1),
        TextLine("Pay now. Or pay", Kind.SENTENCE, 2),
        TextLine("later if you can", Kind.SENTENCE, 2),
        TextLine("• Bring ID", Kind.LIST_ITEM, 2),
        TextLine("12", Kind.LABEL, 2),
        TextLine("A B c d.", Kind.SENTENCE, 2),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("line", ["Pay £5", "It’s “due” – see § 5.", "¿Qué?"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end, line):
    data = line_end.join([line, "", "End", ""]).encode(encoding)
    assert read_lines(data, "a.txt") == [line, "", "End"]


def test_a_missing_or_oversized_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"lease\.txt: there is no such file"):
        read_file(tmp_path / "lease.txt")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5)
    (tmp_path / "lease.txt").write_text("Pay the rent.")
    with pytest.raises(InputError, match=r"lease\.txt is larger than the limit"):
        read_file(tmp_path / "lease.txt")


@pytest.mark.parametrize("one_per_line", [True, False])
def test_too_many_lines_or_too_long_a_line_is_refused(monkeypatch, one_per_line):
    with pytest.raises(InputError, match=r"line 2 .* is longer than the limit"):
        read_text("Pay.\n" + "Word " * limits.MAX_LINE_CHARACTERS, one_per_line=one_per_line)
    monkeypatch.setattr(limits, "MAX_LINES", 3)
    with pytest.raises(InputError, match="limit of 3 lines"):
        read_text("Pay now.\n" * 4, one_per_line=one_per_line)


def test_the_command_prints_the_lines_and_writes_nothing(corpus, tmp_path):
    (tmp_path / "a.txt").write_text("Pay the rent to\nthe café. Keep the receipt.", "cp1252")
    result = corpus("sentences", "a.txt")
    assert result.stdout == "Pay the rent to the café.\nKeep the receipt.\n"
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_the_command_fails_with_the_file_and_the_cause(corpus, tmp_path):
    (tmp_path / "a.txt").touch()
    result = corpus("sentences", "a.txt")
    assert (result.returncode, result.stdout) == (1, "")
    assert "a.txt is empty" in result.stderr


def test_terminal_colours_leave_nothing_behind():
    assert [line.text for line in read_text("Pay \x1b[1;32m$5\x1b[0m now.")] == ["Pay $5 now."]


def test_the_date_and_town_of_a_letter_are_not_headings():
    assert {line.kind for line in read_text("March 3, 2027\n\nSpringfield, IL 62701")} == {"label"}


@pytest.mark.parametrize(
    ("text", "kind"),
    [("ARTICLE I DEFINITIONS", "heading"), ("Apt. no.", "label"), ("I Agree To Pay", "sentence")],
)
def test_a_roman_one_or_an_abbreviation_does_not_make_a_sentence(text, kind):
    assert kinds(text.encode(), "a.txt") == [(kind, text)]


def test_a_dash_that_wrapping_moved_to_the_front_is_not_a_bullet():
    text = (
        "You must bring the papers that we listed in\n"
        "our letter of last week and two other things\n– a pen and a photo."
    )
    assert [line.text for line in read_text(text)] == [text.replace("\n", " ")]
