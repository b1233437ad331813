import pytest

from quality.checks.grammar import check_grammar

ORIGINAL = "The tenant shall remit an amount equal to the rent."


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("Pay the the rent.", "the the"),
        ("Pay the of rent.", "the of"),
        ("You is to pay the rent.", "You is"),
        ("The tenant must to pay the rent.", "must to"),
        ("The tenant must pays the rent.", "must pays"),
        ("Pay a amount of rent.", "a amount"),
        ("The tenant must pay the rent and", "and"),
    ],
)
def test_a_slip_is_named(answer, slip):
    assert check_grammar(ORIGINAL, answer).words == (slip,)


@pytest.mark.parametrize(
    "answer",
    [
        "Plan A is an hour a week, for a one-time fee.",
        "The rent that is due to you is in the will.",
        "pay the rent; and",
        "What the rent is for",
        "Say how you will pay the rent and when.",
    ],
)
def test_odd_but_sound_english_passes(answer):
    assert check_grammar(ORIGINAL, answer) is None


def test_a_slip_in_the_original_is_not_the_workers():
    assert check_grammar("Remit the the rent.", "Pay the the rent.") is None
