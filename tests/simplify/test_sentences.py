import pytest
from hypothesis import given
from hypothesis import strategies as st

from quality.checks.facts import check_facts
from simplify.sentences.suggestions import (
    Construction,
    Result,
    simplify_sentences,
    split_plainly,
    suggest,
)

# Lee et al. (2016), Table 1. Where they guess "He" for Peter, the name is repeated.
LEE = [
    ("coordination", "I ate an apple and he ate an orange.", "I ate an apple. He ate an orange."),
    ("subordination", "Since he was late, I left.", "He was late. So, I left."),
    ("adverbial clause", "Impatient, he stood up.", "He was impatient. He stood up."),
    (
        "participial phrase",
        "Peter, sweating hard, arrived.",
        "Peter arrived. Peter was sweating hard.",
    ),
    (
        "relative clause",
        "Peter, who liked fruits, ate an apple",
        "Peter liked fruits. Peter ate an apple.",
    ),
    ("appositive", "Peter, my friend, ate an apple", "Peter was my friend. Peter ate an apple."),
    ("passive", "An apple was eaten by Peter", "Peter ate an apple."),
]

RESTORED = [
    (
        "You must sign the form and return it to our office.",
        "You must sign the form. You must return it to our office.",
    ),
    (
        "We have checked your claim and sent you a letter.",
        "We have checked your claim. We have sent you a letter.",
    ),
    (
        "A caseworker will read your file and will call you next week.",
        "A caseworker will read your file. The caseworker will call you next week.",
    ),
    (
        "Bring this letter to the office and show it to the clerk.",
        "Bring this letter to the office. Show it to the clerk.",
    ),
    (
        "The office is closed, but you can apply online.",
        "The office is closed. But you can apply online.",
    ),
    (
        "The office is closed, so you must apply online.",
        "The office is closed. So, you must apply online.",
    ),
    ("Although the permit is free, you need a photo.", "The permit is free. But you need a photo."),
    (
        "We closed your account because you moved abroad.",
        "We closed your account. This was because you moved abroad.",
    ),
    (
        "After the tenant left, we cleaned the flat.",
        "The tenant left. After that, we cleaned the flat.",
    ),
    (
        "Founded in 1990, the firm employs ten people.",
        "The firm was founded in 1990. The firm employs ten people.",
    ),
    (
        "The river flooded the road, causing long delays.",
        "The river flooded the road. This caused long delays.",
    ),
    (
        "We offer two grants, which cover the cost of books.",
        "We offer two grants. These cover the cost of books.",
    ),
    (
        "Maria, whose car was stolen, called the police.",
        "Maria called the police. Maria's car was stolen.",
    ),
    (
        "We employ two nurses who visit patients at home.",
        "We employ two nurses. These nurses visit patients at home.",
    ),
    (
        "Start your letter with the date, and then list the items.",
        "Start your letter with the date. Then list the items.",
    ),
    (
        "You will get a letter that explains our decision.",
        "You will get a letter. This letter explains our decision.",
    ),
    (
        "The agency tested a letter in which readers found three errors.",
        "The agency tested a letter. In this letter, readers found three errors.",
    ),
    ("The forms are checked by the clerk.", "The clerk checks the forms."),
    ("The rent has been paid by the tenants.", "The tenants have paid the rent."),
    ("The form must be signed by you.", "You must sign the form."),
    ("He was not seen by them.", "They did not see him."),
]

KEPT_WHOLE = [
    "If you pay late, we will charge a fee, and we may close your account.",
    "If you move, tell us; we will send a new card.",
    "We will charge a fee and close your account unless you pay today.",
    "We will ensure that parents and carers are told.",
    "The returns for England and Wales are free.",
    "We keep your data as necessary to obey the law.",
    "We save money by cutting costs, raising fees and selling land.",
    "You must pay the rent or leave the flat.",
    "You must not park here and leave the engine running.",
    "No tenant may keep a dog and leave it alone.",
    "Some tenants own a car and park it here.",
    "Tenants who pay late must pay a fee.",
    "Any person who drives a truck needs a permit.",
    "A lease is a contract that binds a tenant.",
    "You need a form that shows your income.",
    "The landlord said that the roof leaked and the boiler was broken.",
    "We did not refuse your claim because you were late.",
    "We may refuse your claim because you applied late.",
    "You have lived here since you were born.",
    "Pay late and we charge a fee.",
    "You may offer, and charge a fee for, support.",
    "We have the right to copy it; show it to users; and share it with others.",
    "We help tenants who claim benefits.",
    "The duty also includes children who are placed in a school.",
    "The rule is a government action of some weight and which may cause us to take your land.",
    "I declare that this form, to the best of my knowledge, is true, correct, and complete.",
    "An agent is a person who signs the lease for you, pays the rent, and keeps the keys.",
    "You must bring a letter that shows your address.",
    "We keep a copy of the lease that you signed.",
    "We will close your account and send a final bill should you move.",
    "You do not need to sign the form and send it to us.",
    "You may cancel this agreement and close your account at any time.",
    "We cannot and will not be liable for any loss.",
    'By making your pages public, you agree to allow others to view and "fork" your repositories.',
    "By making your files public, you agree to let other people view your files, and you "
    "grant each user a licence to use and display your content.",
    "Stay, however long it takes.",
    "We collect and store your personal data.",
    "The rent must be paid by Friday.",
    "The rent must be paid by cheque.",
    "We serve Leeds, York, and Hull.",
    'The sign reads "the shop is shut and the staff are away".',
    "Did you sign the form and did you send it?",
    "You must sign the form and bring these papers:",
    "",
]


def offered(sentence):
    return [" ".join(suggestion.sentences) for suggestion in suggest(sentence)]


@pytest.mark.parametrize(("construction", "sentence", "expected"), LEE)
def test_the_examples_of_lee_et_al_come_out_right(construction, sentence, expected):
    [result] = simplify_sentences([sentence])

    assert (result.steps, " ".join(result.sentences)) == ((construction,), expected)


def test_rules_apply_to_their_own_results_as_in_figure_1():
    [result] = simplify_sentences(
        [
            "City of Faizabad, the headquarters of Faizabad District, is a municipal board in the "
            "state of Uttar Pradesh, India, and situated on the banks of river Ghaghra."
        ]
    )

    assert result.sentences == (
        "City of Faizabad is the headquarters of Faizabad District.",
        "City of Faizabad is a municipal board in the state of Uttar Pradesh, India.",
        "City of Faizabad is situated on the banks of river Ghaghra.",
    )
    assert result.steps == (Construction.APPOSITIVE, Construction.COORDINATION)


@pytest.mark.parametrize(("sentence", "expected"), RESTORED)
def test_subjects_tense_agreement_and_connectives_are_restored(sentence, expected):
    assert expected in offered(sentence)


@pytest.mark.parametrize("sentence", KEPT_WHOLE)
def test_nothing_is_offered_that_would_change_the_meaning(sentence):
    assert offered(sentence) == []
    assert split_plainly(sentence) == (sentence,)


def test_a_suggestion_keeps_the_other_sentences_of_the_line():
    assert offered("Hello. The forms are checked by the clerk. Thank you.") == [
        "Hello. The clerk checks the forms. Thank you."
    ]


def test_only_safe_steps_are_taken_unattended():
    doubtful, sure = "Since he was late, I left.", "The office is closed, but you can apply online."

    assert simplify_sentences([doubtful, sure, ""], only_safe=True) == [
        Result((doubtful,), ()),
        Result(("The office is closed.", "But you can apply online."), ("coordination",)),
        Result(("",), ()),
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The fee is $20; you must pay it today.", ("The fee is $20.", "You must pay it today.")),
        ("We sent a form, and you must sign it.", ("We sent a form.", "You must sign it.")),
        ("It is free, but the queue is long.", ("It is free.", "But the queue is long.")),
        (
            "Although the permit is free, you need a photo.",
            ("The permit is free.", "But you need a photo."),
        ),
        (
            "The office will read your file and will send you a letter.",
            ("The office will read your file.", "The office will send you a letter."),
        ),
        (
            "We are closing the road because it is unsafe.",
            ("We are closing the road.", "This is because it is unsafe."),
        ),
        (
            "You must pay the fee, which is set by the city.",
            ("You must pay the fee.", "This is set by the city."),
        ),
        (
            "You must pay all costs, including taxes, fees and late charges.",
            ("You must pay all costs.", "These include taxes, fees and late charges."),
        ),
        (
            "To see all our bus routes in the town, including night ones, ask us or a driver.",
            None,
        ),
        ("We will make sure the roof is fixed and you are told.", None),
        ("Sign the form, so we can pay you.", None),
        ("The nurse has explained that you had a cold, which is not a lasting illness.", None),
        ("We need a photo; a bill; and a card.", None),
        ("We need a photo, and the bill that you were sent.", None),
        ("You can pay online; or you can pay by post.", None),
        ("We know that you moved, and you sold the car.", None),
        ("We close early (it is winter, and we are few).", None),
        ("Your landlord, your agent, and your bank must sign.", None),
    ],
)
def test_plain_splits_are_the_safe_ones(sentence, expected):
    assert split_plainly(sentence) == (expected or (sentence,))


LEAD = "Before the end of your first month in the new flat on the estate, "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "you must sign the form, pay the fee, and return the keys.",
            "you must: - sign the form, - pay the fee, and - return the keys.",
        ),
        (
            "you must show papers such as a passport, a lease or a recent bill.",
            "you must show papers such as: - a passport, - a lease, or - a recent bill.",
        ),
        (
            "we will write to you if you owe us rent or you have a pet at home.",
            "we will write to you if: - you owe us rent, or - you have a pet at home.",
        ),
        ("you must sign the form, pay the fee, and return the keys within a week.", None),
        ("you must pay costs such as taxes, fees and duties that are overdue.", None),
        ("you must look out for unsafe wiring, pipes and stairs.", None),
    ],
)
def test_a_closing_series_becomes_a_list_if_both_its_ends_are_clear(text, expected):
    lists = [step for step in suggest(LEAD + text) if step.construction == Construction.LIST]

    assert [" ".join(step.sentences) for step in lists] == ([LEAD + expected] if expected else [])


@pytest.mark.parametrize(
    ("sentence", "first", "second"),
    [
        (
            "If you change from a monthly plan to a yearly plan, we will bill you for a full year "
            "at the next billing date.",
            "Suppose you change from a monthly plan to a yearly plan.",
            "If so, we will bill you for a full year at the next billing date.",
        ),
        (
            "We will tell all of our users about changes to this agreement by posting a notice on "
            "the front page of our website.",
            "We will tell all of our users about changes to this agreement.",
            "We will do this by posting a notice on the front page of our website.",
        ),
    ],
)
def test_a_long_sentence_gets_bolder_splits(sentence, first, second):
    assert [step.sentences for step in suggest(sentence)] == [(first, second)]


def test_a_short_opening_term_is_repeated_for_a_second_verb():
    sentence = (
        "After 30 days without payment, we will close your account with the library and will "
        "send the whole of your debt to a collection agency."
    )

    assert suggest(sentence)[0].sentences[1].startswith("After 30 days without payment, we will")


PIECES = (
    "We you Peter the fee , , ; and but so which who because was paid by pay must not ( ) making ."
)


@given(st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join))
def test_any_jumble_of_words_keeps_its_facts(jumble):
    text = f"We {jumble}"
    for rewrite in (*offered(text), " ".join(split_plainly(text))):
        assert check_facts(text, rewrite) == []
