import pytest

from corpus_text.briefs import Brief
from simplify.gate import Change, objections

BRIEF = Brief("the tenant", "the landlord", ("security deposit",))


@pytest.mark.parametrize(
    ("original", "changed", "passes"),
    [
        ("The tenant shall pay the rent.", "You must pay the rent.", True),
        ("Bring a pen and a card.", "Bring:\n- a pen and\n- a card.", True),
        ("The landlord shall fix the roof.", "You must fix the roof.", False),
        ("We keep the security deposit.", "We keep the deposit.", False),
        ("It is between 0% and 30%.", "It is 0% or 30%.", False),
        ("You must pay the fee.", "You must to pay the fee.", False),
        ("Stop if you are pregnant.", "Stop if you are tired.", False),
        ("No guest shall keep a dog.", "No guest may keep a dog.", True),
        ("No guest shall keep a dog.", "A guest may keep a dog.", False),
        ("The guest shall keep a dog.", "The guest may keep a dog.", False),
        ("Thank you.", "", False),
    ],
)
def test_a_change_must_keep_the_meaning_grammar_and_brief(with_model, original, changed, passes):
    wrong = Change("Pay $5.", "Pay $6.")

    before, found = objections([wrong, Change(original, changed, BRIEF)])

    assert before and (not found) == passes
