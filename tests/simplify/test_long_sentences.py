"""Lists and the bolder splits. These sentences are model-written."""

import pytest

from simplify.sentences.suggestions import split_plainly, steps_for, suggest
from simplify.sentences.tagger import tagged

LISTS = [
    "To claim the grant for your new business, you must: | - (a) fill in the form, | "
    "- (b) pay the fee, and | - (c) send us your accounts.",
    "The new clinic on the main road through the town: | - is open every day of the week, | "
    "- has its own car park, and | - is close to the station.",
    "When you ring us about a fire in the building, tell the operator: | - where the fire is, | "
    "- how big it is, and | - what is burning.",
    "As a new tenant of a flat on the estate, you will need to: | - sign the lease, | "
    "- pay the deposit, and | - collect the keys.",
    "By signing this form you agree: | - that the details are true; | - that you will tell us of "
    "any change; and | - that we may check them.",
]
SPLITS = {
    "As part of our work to keep the streets clean and safe, we empty the public bins in the town "
    "centre every morning.": "This is part of our work to keep the streets clean and safe.",
    "We work closely with the police and the fire service in the city in order to keep our tenants "
    "safe in their homes.": "This is to keep our tenants safe in their homes.",
    "You must give written notice to the other party to the case, unless the court dismissed the "
    "case before the first hearing.": "This applies unless the court dismissed the case before "
    "the first hearing.",
    "The clerk will write to you with the date and the place of your hearing (see the second page "
    "of this notice).": "See the second page of this notice.",
    "Note: If you are applying for the grant on behalf of another person in your household, you "
    "must send us the following papers:": "If so, you must send us the following papers:",
    "Inspectors from the council will visit your shop and will send you a report.": (
        "These inspectors will send you a report."
    ),
}
NO_OFFER = [
    "We are committed to recruiting a talented workforce that reflects the diversity of the "
    "community that we serve in all parts of the city.",
    "We want all of the letters that we send to help people get information, follow the rules, and "
    "apply for their benefits.",
    "We may share the details on this form with the police and other public bodies in order to "
    "prevent fraud and other crime.",
    "The leader of the strike was sentenced to four years in prison and died in 1842.",
    "- you owe us rent for the flat, and you have not paid it.",
]


@pytest.mark.parametrize("written", LISTS)
def test_a_series_with_clear_ends_is_listed_unattended_only_on_request(written):
    sentence = written.replace(": | - ", " ").replace(" | - ", " ")

    assert " | ".join(split_plainly(sentence, lists=True)) == written
    assert split_plainly(sentence) == (sentence,)


@pytest.mark.parametrize(("sentence", "second"), SPLITS.items())
def test_a_closing_or_opening_phrase_gets_its_own_sentence(sentence, second):
    assert suggest(sentence)[0].sentences[1] == second


@pytest.mark.parametrize("sentence", NO_OFFER)
def test_nothing_is_offered_where_words_could_go_to_the_wrong_verb(sentence):
    assert steps_for(sentence) == []


def test_a_proviso_is_never_split_off_unattended():
    [sentence] = (sentence for sentence in SPLITS if "unless" in sentence)

    assert split_plainly(sentence) == (sentence,)


def test_words_in_brackets_are_not_dropped_with_a_joint():
    sentence = (
        "The licence will be issued by the council in the area of your yard, or (for a mobile "
        "collector) in the area of your round."
    )

    assert all("mobile collector" in " ".join(step.sentences) for step in steps_for(sentence))


def test_the_tagger_tells_a_noun_from_a_verb_by_its_place():
    tags = [word.tag for word in tagged("We'll review the review (if any) that Peter’s firm sent.")]

    assert tags[:5] == ["r", "m", "b", "d", "n"]


@pytest.mark.parametrize(
    ("sentence", "second"),
    [
        (
            "Even if you have a loan with a fixed rate, your total monthly payment to the lender "
            "can change from year to year.",
            "This is true even if you have a loan with a fixed rate.",
        ),
        (
            "If you appeal, your benefits will stay the same; however, no child can get the grant.",
            "But no child can get the grant.",
        ),
        (
            "You may ask for help from your caseworker, and the agency will decide within 30 days.",
            "The agency will decide within 30 days.",
        ),
    ],
)
def test_a_clause_that_stands_alone_is_split_off_unattended(sentence, second):
    assert split_plainly(sentence)[1:] == (second,)


def test_a_contrast_stays_within_its_condition():
    (step,) = steps_for("If you move out early, you still owe the rent, but we will look for help.")

    assert step.sentences[1] == "But in that case, we will look for help."


def test_no_list_comes_between_a_case_and_its_outcome():
    parts = split_plainly(
        "If the firm is also allowed to speak for the applicant, get a copy of the ruling, or "
        "perform any other act, the power of attorney must say so in plain words.",
        lists=True,
    )

    assert [part.split()[0] for part in parts] == ["Suppose", "If"]


@pytest.mark.parametrize(
    "sentence",
    [
        "The storm moved north, making landfall near the town at noon.",
        "Kim, a nurse at the clinic, said that the form was late.",
        "We cannot close the old office just yet so we will keep both open.",
        "Young people are more likely to feel lonely at work, to worry about their rent and to "
        "lose sleep over money than their parents.",
    ],
)
def test_a_step_that_could_change_a_tense_or_a_comparison_is_left_to_a_writer(sentence):
    assert split_plainly(sentence, lists=True) == (sentence,)


def test_a_list_does_not_cut_into_the_first_of_two_statements():
    sentence = (
        "An independent survey carried out last year concluded that over 75% of the street trees "
        "were mature or over mature and that only 5% were young trees."
    )
    assert all("- over mature" not in " ".join(found.sentences) for found in suggest(sentence))
