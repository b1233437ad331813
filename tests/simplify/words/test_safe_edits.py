import pytest

from simplify.words.conditions import Place
from simplify.words.edits import apply_edits
from simplify.words.phrases import Match, phrases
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
        ("Drivers are prohibited from parking here.", "Drivers must not park here."),
        ("You will be required to sign.", "You will have to sign."),
        ("You are not required to sign.", "You do not have to sign."),
        ("You are required to sign only if 18.", "You have to sign only if 18."),
        ("Ask the emergency personnel.", "Ask the emergency staff."),
        ("Ensure the door is shut.", "Make sure the door is shut."),
        ("Comply with the law.", "Follow the law."),
        ("Comply with the standards.", "Meet the standards."),
        ("We pay for the removal of trees.", "We pay for removing trees."),
        ("Call (prior to noon) us.", "Call (before noon) us."),
        ("The tenant shall not smoke.", "The tenant must not smoke."),
        ("You shall, at your cost, fix it.", "You must, at your cost, fix it."),
        ("The judge stated that it is late.", "The judge said that it is late."),
        ("Guests who pay late shall not park.", "Guests who pay late must not park."),
        ("No dog shall be kept here.", "No dog may be kept here."),
        ("Ohio law shall govern the lease.", "Ohio law will govern the lease."),
        ("You shall not be liable.", "You will not be liable."),
        ("No pets shall be allowed.", "No pets will be allowed."),
        ("The tenant shall remain responsible.", "The tenant will remain responsible."),
        ("Notice shall be in writing.", "Notice must be in writing."),
        ("Pay prior to occupying the home.", "Pay before moving into the home."),
        ("Do not smoke on the premises.", "Do not smoke on the property."),
        ("If you fail to pay, we will call.", "If you do not pay, we will call."),
        ("You are responsible for paying the tax.", "You must pay the tax."),
        ("Bring the following documents:", "Bring these documents:"),
        ("Send additional comments.", "Send more comments."),
        ("Verify that the door is shut.", "Check that the door is shut."),
        ("We will conduct a review of your file.", "We will review your file."),
    ],
)
def test_plain_wording_replaces_formal_wording(sentence, expected):
    assert simplified(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Keep proof of purchase.",
        "Anticipate sharp bends.",
        "Do not build a bank that retains soil.",
        "Cut the price to approximate cost.",
        "Determine who will come.",
        "The IRS examines your return.",
        "Is it an individual or a corporation?",
        "It counts as additional rent.",
        "We hired additional qualified staff.",
        "The examiner indicated that it was late.",
        "The premises are shut.",
        "Call us in the following weeks.",
        "You are responsible for causing it.",
        "Tell us if you find a discrepancy.",
        "The purchase price is $40.",
        "A permit may be obtained online.",
        "Rent is due to the landlord.",
        "The pages are in order to the end.",
        "Each individual account has a fee.",
        "Pay the Additional Medicare Tax.",
        "Press “purchase a ticket” to go on.",
        "We may change or modify the terms.",
        "See example.gov/utilize for more.",
        "Ask about assisted living.",
        "It did not occur to me.",
        "Your cash assistance ends in May.",
        "Shall we call you about it?",
        "If the tenant shall pay late, we may write.",
        "No later than noon the tenant shall pay.",
        "Permission from the landlord is required to sublet.",
        "Drivers are prohibited from parking or stopping here.",
        "We pay for the removal of trees by the city.",
        "The law requires a permit.",
        "You must meet certain criteria.",
        "Submit the form by May 1.",
        "Ensure the safety of people who are there.",
        "Sign the requested form.",
        "We came upon the notice.",
        "This is not consistent with the aim of saving money.",
        "We conducted it and undertook it.",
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


def test_a_word_for_one_sense_is_used_only_where_the_sentence_shows_that_sense():
    blind = [
        phrase.wording
        for phrase in phrases()
        for replacement, conditions in phrase.safe_when
        if replacement in phrase.one_sense and conditions in [("always",), ("vetted",)]
    ]

    assert blind == []


def test_for_does_not_join_a_verb_that_may_take_it():
    assert (
        simplified("Your proxy may vote on your behalf.") == "Your proxy may vote on your behalf."
    )
    assert simplified("We can act on your behalf.") == "We can act for you."
    assert simplified("We pay the bill on your behalf.") == "We pay the bill for you."


def test_every_condition_of_the_phrase_list_is_well_formed():
    for phrase in phrases():
        place = Place("We must go now.", Match(3, 7, phrase, ()))
        for replacement, conditions in phrase.safe_when:
            assert replacement.rstrip(",") in phrase.replacements
            for condition in conditions:
                assert place.meets(condition) in (True, False)
                named = {word for word in condition.split() if word.isupper()}
                assert condition.startswith(("tag", "not tag")) or all(
                    place.meets(f"with {name}") in (True, False) for name in named
                )
