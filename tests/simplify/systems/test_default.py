from functools import partial

import pytest

from corpus_text.briefs import Brief
from corpus_text.models.store import MASKED
from simplify.sentences.reader import as_you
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


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The tenant shall remit the rent on time.", "You must pay the rent on time."),
        ("If the tenant moves, we keep the tenant's key.", "If you move, we keep your key."),
        ("The tenant shall lock his door.", "The tenant must lock his door."),
        ("The tenant shall lose the deposit.", "You shall lose the deposit."),
        ("You shall not lose your benefits.", "You shall not lose your benefits."),
        ("The tenant shall not smoke in the flat.", "You must not smoke in the flat."),
        ("Shall we call you about it?", "Shall we call you about it?"),
        ("No guest shall keep a dog.", "No guest shall keep a dog."),
        ("Do not park a vehicle on the grass.", "Do not park a vehicle on the grass."),
        ("The firm oversees its employees.", "The firm oversees its employees."),
        ("This lease shall be governed by Ohio law.", "This lease shall be governed by Ohio law."),
        ("We will make a determination.", "We will decide."),
        ("Ask for the primary residence credit.", "Ask for the primary residence credit."),
    ],
)
def test_with_its_models_and_a_brief_the_default_is_bolder(with_transformer, line, expected):
    with_transformer(MASKED)
    brief = Brief("the tenant", "", ("primary residence credit",))

    [output] = simplify_lines(partial(rule_drafts, brief=brief), [line])

    assert output.text == expected


@pytest.mark.parametrize(
    "line",
    [
        "The tenant moves out and then returns the keys.",
        "The tenant cleans the flat, pays the bills, and is in charge of the garden.",
        "The tenant must pay and doesn’t get a refund.",
        "The tenant signs and pays.",
    ],
)
def test_you_is_not_said_if_a_later_verb_would_disagree(line):
    assert as_you(line, Brief("the tenant", "", ())) == line
