from hypothesis import given
from hypothesis import strategies as st

from documents.differences import MAX_TOKENS, differences


def test_only_the_changed_words_are_marked():
    before, after = differences("Remit $1,000.00 by May.", "Pay $1,000.50 by May, please.")
    assert before == [
        ("removed", "Remit"),
        ("same", " $"),
        ("removed", "1,000.00"),
        ("same", " by May."),
    ]
    assert [text for tag, text in after if tag == "added"] == ["Pay", "1,000.50", ", please"]


@given(st.text("ab .<é\n"), st.text("ab .<é\n"))
def test_the_pieces_join_up_to_each_line(before, after):
    sides = differences(before, after)
    assert ["".join(text for _, text in side) for side in sides] == [before, after]


def test_a_line_past_the_limit_is_shown_as_replaced():
    long = "a " * MAX_TOKENS + "b"
    assert differences(long, "a") == ([("removed", long)], [("added", "a")])
