import pytest

from corpus_text.briefs import NO_BRIEF, Brief, clean_brief, suggest_brief
from corpus_text.errors import InputError
from tests.factories import LEASE, SIMPLE_LEASE


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (SIMPLE_LEASE, Brief("the tenant", "the landlord")),
        (
            ['"You" and "your" mean the cardholder.', 'Acme Bank ("we" or "us") issues the card.'],
            Brief("the cardholder", "Acme Bank"),
        ),
        # A guide for landlords speaks of the tenant's duties too.
        ([*LEASE, *["You must keep the deposit safe."] * 4], NO_BRIEF),
        (["The buyer shall pay.", "The buyer must sign.", "The employee shall wait."], NO_BRIEF),
        (["Take two tablets.", "Ask your doctor."], NO_BRIEF),
        (
            ['This is called a "fair hearing".', *["Ask for a fair hearing."] * 2],
            Brief(terms=("fair hearing",)),
        ),
    ],
)
def test_a_brief_is_suggested_only_where_the_text_is_plain(texts, expected):
    assert suggest_brief(texts) == expected


@pytest.mark.parametrize(
    "typed", [("Ann, SSN 536-90-4399", ""), ("The tenant", "tenants"), ("x" * 101, "")]
)
def test_a_bad_brief_is_refused(typed):
    with pytest.raises(InputError):
        clean_brief(*typed)
