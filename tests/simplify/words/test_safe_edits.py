import pytest

from simplify.words.edits import apply_edits
from simplify.words.phrases import phrases
from simplify.words.safe import safe_edits
from simplify.words.vocabulary import Vocabulary


def simplified(sentence, vocabulary=None):
    return apply_edits(sentence, safe_edits(sentence, vocabulary))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Prior to May 1, notify us.", "Before May 1, tell us."),
        ("You must purchase an additional permit.", "You must buy an extra permit."),
        ("We notified you in order to assist you.", "We told you to help you."),
        ("She has selected a plan.", "She has chosen a plan."),
        ("She selected a plan.", "She chose a plan."),
        ("An individual may apply.", "A person may apply."),
        ("It takes approximately 30 days.", "It takes about 30 days."),
        ("You are required to sign.", "You must sign."),
        ("We will conduct a review of your file.", "We will review your file."),
    ],
)
def test_plain_wording_replaces_formal_wording(sentence, expected):
    assert simplified(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Keep proof of purchase.",
        "The purchase price is $40.",
        "A permit may be obtained online.",
        "You are not required to sign.",
        "Rent is due to the landlord.",
        "The pages are in order to the end.",
        "Each individual account has a fee.",
        "Pay the Additional Medicare Tax.",
        "Press “purchase a ticket” to go on.",
        "We may change or modify the terms.",
        "See example.gov/utilize for more.",
        "Ask about assisted living.",
        "Have you selected a plan?",
        "It did not occur to me.",
        "Your cash assistance ends in May.",
        "You are entitled to assistance.",
        "You shall lose the deposit.",
        "You are required to sign only if you are 18.",
        "Do not pay more than $50 unless we agree.",
    ],
)
def test_doubtful_wording_is_left_for_a_person(sentence):
    assert safe_edits(sentence) == []


def test_a_list_keeps_the_words_that_readers_know_and_bars_those_that_they_do_not():
    sentence = "You must purchase and utilize it."

    assert simplified(sentence, Vocabulary(["purchase", "buy", "use"])) == (
        "You must purchase and use it."
    )
    assert simplified(sentence, Vocabulary(["buy"])) == "You must buy and utilize it."


def test_every_condition_of_the_phrase_list_is_well_formed():
    for phrase in phrases():
        for condition in phrase.safe_when:
            keyword, *options = condition.removeprefix("not ").split()
            alone = ("always", "vetted", "active", "singular")
            assert keyword in (("before", "after") if options else alone)
