import pytest

from corpus_text.briefs import Brief
from quality.checks.brief import check_with_brief, with_names

TENANT = Brief("the tenant", "the landlord", ("reasonable accommodation",))
LANDLORD = Brief("the landlord", "the tenant")


def checks(*given):
    return [finding.check for finding in check_with_brief(*given)]


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        ("The tenant shall remit the rent.", "You must pay the rent."),
        ("The landlord shall repair the roof.", "We must fix the roof."),
        ("The tenant shall notify the landlord of leaks.", "You must tell us about leaks."),
        ("The landlord may inspect the tenant's car.", "We may check your car."),
        ("You must keep the hall clean.", "The tenant must keep the hall clean."),
    ],
)
def test_a_pronoun_passes_only_for_its_own_party(original, rewrite):
    assert checks(original, rewrite, TENANT) == []
    assert "swapped_parties" in checks(original, rewrite, LANDLORD)


def test_the_reader_may_be_told_what_they_will_get():
    original = "The landlord shall return the deposit."
    assert checks(original, "You will get the deposit back.", TENANT) == []
    assert checks(original, "You must give the deposit back.", TENANT) == ["swapped_parties"]


def test_a_term_is_kept_in_any_of_its_forms():
    original = "You may request a reasonable accommodation."
    assert checks(original, "You may ask for Reasonable Accommodations.", TENANT) == []
    assert checks(original, "You may ask for a fair change.", TENANT) == ["dropped_term"]


def test_names_go_back_with_their_verbs():
    original = "Should the tenant be late, the landlord retains the deposit."
    named = with_names(original, "If you're late, we keep your deposit.", TENANT)
    assert named == "If the tenant is late, the landlord keeps the tenant's deposit."
