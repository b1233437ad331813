import pytest

from simplify.systems.interface import simplify_lines
from simplify.systems.rules import rule_drafts


def simplified(line):
    [output] = simplify_lines(rule_drafts, [line])
    return output.text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("However, the office is located at the back.", "But the office is at the back."),
        ("We will provide you with a key upon request.", "We will give you a key on request."),
        ("Pets are not permitted.", "Pets are not allowed."),
        ("We will make a determination.", "We will decide."),
    ],
)
def test_the_default_makes_formal_wording_plain(line, expected):
    assert simplified(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "It is, however, late.",
        "Stay, however long it takes.",
        "Adverbs modify verbs.",
        "It occurs as a gas.",
        "Only 5 days remain in the year.",
        "You must provide your own car.",
        "There is a statute of limitations on debts.",
        "The lease allows termination.",
    ],
)
def test_the_default_leaves_other_senses_alone(line):
    assert simplified(line) == line
