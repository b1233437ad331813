import pytest

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.lines import Kind, TextLine
from corpus_text.models.store import MASKED
from simplify.sentences.reader import as_you
from simplify.systems import rules
from simplify.systems.documents import simplify_document
from simplify.words.edits import Edit
from simplify.words.rewording import rewordings

TENANT = Brief("the tenant", "", ("primary residence credit",))


def document(*lines, brief=NO_BRIEF):
    lines = [TextLine(line) if isinstance(line, str) else line for line in lines]
    return [text for text, _ in simplify_document("rules", rules.Rules(brief=brief), lines)]


def simplified(line):
    return document(line)[0]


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
        ("The tenant shall remit the rent.", "You (the tenant) must pay the rent."),
        ("The tenant shall lock his door.", "The tenant must lock his door."),
        ("No dog shall be kept here.", "No dog may be kept here."),
        ("You shall lose the deposit.", "You will lose the deposit."),
        ("Do not park a vehicle on the grass.", "Do not park a vehicle on the grass."),
        ("We will make a determination.", "We will decide."),
        ("Ask for the primary residence credit.", "Ask for the primary residence credit."),
        ("We retrieved the file.", "We got the file."),
        ("We eliminated the fee.", "We eliminated the fee."),
        ("The bank acquired its rival.", "The bank acquired its rival."),
    ],
)
def test_the_default_passes_the_gate_with_its_models(with_transformer, line, expected):
    with_transformer(MASKED)

    assert document(line, brief=TENANT) == [expected]


def test_a_refused_edit_costs_a_line_no_other(monkeypatch):
    line = "Notify us prior to May 5; we will send you a form."
    edits = [Edit(0, 6, "Tell"), Edit(10, 18, "after"), Edit(34, 38, "mail")]
    monkeypatch.setattr(rules, "rewordings", lambda *_: [edits])

    assert simplified(line) == "Tell us prior to May 5. We will mail you a form."


def test_a_paragraph_is_judged_by_sentence_and_a_sentence_in_few_steps(monkeypatch):
    asked = []
    monkeypatch.setattr(rules, "objections", lambda own: [asked.append(c) or ["no"] for c in own])
    wordy = "You " + "obtain a pass prior to the day and " * 20 + "go."

    assert simplified(f"Notify us. {wordy}") == f"Notify us. {wordy}"
    assert {change.original for change in asked} == {"Notify us.", wordy}
    assert len(asked) <= rules.MAX_STEPS + 3


def test_a_word_that_the_document_defines_or_uses_in_a_label_stays():
    lines = ["You may modify the plan.", "Enter your additional income."]
    definition = "To “modify” a plan means to add a room."

    assert document(*lines) == ["You may change the plan.", "Enter your extra income."]
    assert document(TextLine("Additional income", Kind.HEADING), definition, *lines)[2:] == lines


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("If the tenant moves, we keep the tenant's key.", "If you move, we keep your key."),
        (
            "The tenant moves out and then returns the keys.",
            "You move out and then return the keys.",
        ),
        ("The tenant must pay and doesn’t get a refund.", "You must pay and don't get a refund."),
        ("We pay after the tenant leaves the flat.", "We pay after you leave the flat."),
        (
            "In the event that Tenant fails to pay, we write.",
            "In the event that you fail to pay, we write.",
        ),
        ("Mail to the tenant is kept.", "Mail to you is kept."),
        ("Repairs are the sole duty of the tenant.", "Repairs are your sole duty."),
        ("The tenant may find a new tenant.", "You may find a new tenant."),
        ("The tenant must do it at their own cost.", None),
        ("The tenant, who lives here, pays the rent.", None),
        ("The tenant signs the form that the bank sends and keeps a copy.", None),
        ("Each tenant gives the tenant's name.", None),
    ],
)
def test_you_is_said_only_where_the_whole_sentence_can_agree(line, expected):
    assert as_you(line, TENANT) == (expected or line)


def test_a_document_says_you_everywhere_or_nowhere_and_says_who_that_is():
    lease = ['This lease is with Ann Lee ("Tenant").', "Tenant pays the rent.", "We call Tenant."]

    assert document(*lease, brief=TENANT) == [
        'This lease is with Ann Lee ("Tenant" or "you").',
        "You pay the rent.",
        "We call you.",
    ]
    for other in ("The Tenant locks his door.", "He locks the door.", "No Tenant may smoke."):
        assert document(*lease, other, brief=TENANT) == [*lease, other]


def test_a_noun_changes_throughout_a_sentence_or_not_at_all():
    alone, twice = "Pay the remainder now.", "Pay the remainder, if a remainder is due."

    assert [len(edits) for edits in rewordings([alone, twice], None, NO_BRIEF)] == [1, 0]
