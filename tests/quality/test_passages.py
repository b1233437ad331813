import random

import pytest

from corpus_text.kinds import guess_kind
from corpus_text.lines import TextLine
from corpus_text.reading import read_text
from corpus_text.words import words
from documents.versions.linking import UNSURE
from quality.pools.passages import passage_text, share_out

LIST = read_text(
    "Do not take this medicine if you are:\n\n- Pregnant\n- Allergic to penicillin\n"
    "- Receiving treatment for kidney disease"
)
PARAGRAPH = read_text("Rent is due monthly. A late fee of $25 is assessed. Pets are prohibited.")


def shared(lines, answer):
    return [(list(share.lines), share.text) for share in share_out(lines, answer)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("U. S. law governs this lease.", "US law applies."),
        ("2. U. S. law governs this lease.", "2. US law applies."),
        ("B. Federal law governs this lease.", "B. US law applies."),
    ],
)
def test_a_rewrite_gets_back_its_lines_number_but_not_its_initials(line, expected):
    assert shared([TextLine(line, guess_kind(line))], "US law applies.") == [([0], expected)]


def test_each_item_gets_its_own_rewrite_even_in_wholly_new_words():
    answer = (
        "Do not take this drug if you:\n- are having a baby\n- are allergic to penicillin\n"
        "- get care for kidney disease"
    )
    assert shared(LIST, answer) == [
        ([0], "Do not take this drug if you:"),
        ([1], "are having a baby"),
        ([2], "are allergic to penicillin"),
        ([3], "get care for kidney disease"),
    ]


def test_items_that_changed_places_share_one_rewrite_in_the_writers_order():
    swapped = "- have kidney disease treatment\n- are allergic to penicillin"
    answer = f"Do not take this medicine if you:\n- are pregnant\n{swapped}"
    assert shared(LIST, answer)[1:] == [([1], "are pregnant"), ([2, 3], swapped)]


def test_a_list_that_became_a_sentence_is_one_rewrite():
    answer = "Do not take this if you are pregnant, allergic to penicillin or have kidney disease."
    assert shared(LIST, answer) == [([0, 1, 2, 3], answer)]


def test_a_passage_left_alone_gives_each_line_its_own_text():
    assert [text for _, text in shared(LIST, passage_text(LIST))] == [line.text for line in LIST]


def test_an_items_letter_is_put_back_if_the_writer_left_it_out():
    lines = read_text("Submit:\n\n(a) proof of income\n(b) proof of residence")
    answer = "Send:\n- proof of income\n- proof of where you live"
    assert shared(lines, answer)[2] == ([2], "(b) proof of where you live")
    assert shared(lines[1:2], "proof of pay") == shared(lines[1:2], "(a) proof of pay")


def test_a_break_in_a_paragraph_is_kept():
    answer = "Pay rent monthly. The late fee is $25.\nYou may not have pets."
    assert shared(PARAGRAPH, answer) == [
        ([0], "Pay rent monthly."),
        ([1, 2], "The late fee is $25.\nYou may not have pets."),
    ]


@pytest.mark.parametrize("lines", [LIST, PARAGRAPH])
def test_no_word_of_any_answer_is_lost_or_moved(lines):
    chance = random.Random(1)
    parts = [*(line.text for line in lines), "Ask us.", "Note:", "-", "See (a).", "$5"]
    for _ in range(150):
        drawn = chance.choices(parts, k=chance.randint(1, 7))
        answer = "".join(chance.choice([" ", "\n", "\n- "]) + part for part in drawn)[1:]
        shares = share_out(lines, answer)
        assert [at for share in shares for at in share.lines] == list(range(len(lines)))
        assert all(share.text for share in shares)
        assert words(" ".join(share.text for share in shares)) == words(answer)


def test_a_line_whose_words_may_have_gone_elsewhere_makes_its_share_doubtful():
    lines = read_text(
        "- This eviction case was dismissed. (Skip to the signature.)\n"
        "- This eviction case resulted in a judgment against me. G.L. c. 239, §16(b). "
        "(Continue below.)"
    )
    answer = (
        "- The case was dismissed. (Skip to the signature.)\n"
        "- I lost the case. (Go on below.) G.L. c. 239, §16(b)."
    )
    first, *_, last = share_out(lines, answer)
    assert last.lines[-1] == len(lines) - 1 and last.confidence < UNSURE <= first.confidence
