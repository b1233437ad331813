import pytest

from documents.operations import label


def sentence(length):
    return " ".join(["Word"] + ["word"] * (length - 1)) + "."


@pytest.mark.parametrize(
    ("action", "text", "expected"),
    [
        ("deleted", "", "deleted"),
        ("merged", "", "merged"),
        ("rewritten", "Pay now. Keep the receipt.", "split"),
        ("rewritten", sentence(5), "reduced"),
        ("rewritten", sentence(6), "same"),
        ("rewritten", sentence(24), "same"),
        ("rewritten", sentence(25), "enlarged"),
        ("rewritten", "Send $1,000.00 to Dr. Lee at the U.S. office by May.", "same"),
    ],
)
def test_a_line_of_fifteen_words_is_labelled_by_the_papers_definitions(action, text, expected):
    assert label(sentence(15), action, text) == expected


def test_a_line_that_already_had_two_sentences_is_not_split():
    assert label("Stop. Look both ways.", "rewritten", "Stop. Then look.") == "same"


def test_the_line_that_holds_a_merge_is_merged_too():
    assert label("Stop.", "rewritten", "Stop and look.", absorbs=True) == "merged"
