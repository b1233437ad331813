import pytest

from hits.models import Assignment, TrainingAttempt
from hits.training.graders import grade
from hits.training.material import STANDARD
from tests.hits.crowd import Person, make_campaign

WORDS, LEAVE, SPLIT, CLAUSE = STANDARD.tests
CLOSED = "The library is closed on Sundays. "
RETURNS = "You can return books in the box by the door. "
FEE = "The late fee is $2 for each book."


@pytest.mark.parametrize(
    ("test", "answer"),
    [
        (WORDS, "You must buy a permit and keep the receipt for 30 days."),
        (WORDS, "You have to get a permit. Save the receipt for thirty days."),
        (WORDS, "Buy a permit and hold on to the receipt for 30 days."),
        (WORDS, "you need to pay for a permit and keep your receipt for 30 days"),
        (WORDS, "You must buy a pass and keep the slip for 30 days."),
        (WORDS, "Buy a pass and save the ticket for thirty days."),
        (WORDS, "Buy a permit. Do not throw away the receipt for 30 days."),
        (WORDS, "You need to buy a permit. Don't throw the receipt out for 30 days."),
        (SPLIT, "You can't go into the library on Sundays. " + RETURNS + FEE),
        (SPLIT, CLOSED + "Need to return a book? Use the box by the door. " + FEE),
        (SPLIT, CLOSED + "Drop books in the box by the door. You must pay $2 for each late book."),
        (LEAVE, LEAVE.sentence),
        (LEAVE, "keep your dog on a leash"),
        (
            SPLIT,
            "The library is not open on Sundays. You can still put books in the box by the door. "
            "Each late book costs $2.",
        ),
        (
            SPLIT,
            "The library is closed on Sundays, but you can return books in the box by the door. "
            "The late fee is $2 per book.",
        ),
        (
            SPLIT,
            "On Sunday the library is shut. Use the box by the door to return books. "
            "If a book is late, you pay $2.",
        ),
        (
            SPLIT,
            "the library is closed on sundays. you can return books in the box by the door. "
            "the late fee is $2 for each book.",
        ),
        (CLAUSE, "The parking lot costs $5 for each car."),
        (SPLIT, "Library closed Sundays. Return books in the door box. Late fee: $2 per book."),
        (
            SPLIT,
            "The library is closed on Sundays. There is a box by the door that you can put books "
            "in. It's $2 per late book.",
        ),
        (CLAUSE, "Some time ago a local firm paved the parking lot, which costs $5 for each car."),
        (CLAUSE, "Parking is $5 per car."),
        (CLAUSE, "The lot was paved by a local firm some time ago and costs $5 for each car."),
        (CLAUSE, "It costs five dollars to park each car in the lot."),
        (CLAUSE, "The parking lot costs $5 for each car. A local firm paved it some time ago."),
        (CLAUSE, "A local firm paved the parking lot a while ago. It costs $5 a car."),
    ],
)
def test_any_reasonable_rewrite_passes(test, answer):
    assert grade(*test, answer) == []


@pytest.mark.parametrize(
    ("test", "answer", "named"),
    [
        (WORDS, "You must buy a permit and retain the receipt for 30 days.", "retain"),
        (WORDS, "You must procure a permit and keep the receipt for 30 days.", "procure"),
        (WORDS, "You must buy a permit and keep the receipt for 60 days.", "60"),
        (WORDS, "You may buy a permit and keep the receipt for 30 days.", "may"),
        (WORDS, "You must have 30 days.", "meaning"),
        (WORDS, "You must a permit and the receipt for 30 days.", "Do not just cut"),
        (WORDS, "You must buy a permit for 30 days.", "receipt"),
        (WORDS, "You must eat a permit and burn the receipt for 30 days.", "retain"),
        (WORDS, "You must buy a permit and keep the reciept for 30 days.", "spelling"),
        (WORDS, "xkcd qwrt zzzp", "qwrt"),
        (LEAVE, "Restrain your dog with a leash at all times.", "already simple"),
        (SPLIT, SPLIT.sentence, "one sentence"),
        (SPLIT, "The library is closed on Sundays. The late fee is $2 for each book.", "box"),
        (SPLIT, SPLIT.sentence.replace("can return", "can. Return"), "by itself"),
        (SPLIT, SPLIT.sentence.replace("the box", "the. Box"), "by itself"),
        (SPLIT, SPLIT.sentence.replace(", but you", ".You"), "space"),
        (WORDS, "You must buy a permit and toss the receipt for 30 days.", "retain"),
        (SPLIT, "The bank is closed on Sundays. " + RETURNS + FEE, "library"),
        (SPLIT, CLOSED + "You can't return books in the box by the door. " + FEE, "can't"),
        (SPLIT, CLOSED + "You must return books in the box by the door. " + FEE, "must"),
        (CLAUSE, "The parking lot was paved for $5.", "car"),
        (CLAUSE, "costs $5 for each car.", "parking"),
        (CLAUSE, "The parking lot, which was paved, costs $5 for each car.", "middle"),
        (CLAUSE, CLAUSE.sentence, "not simple"),
        (CLAUSE, "The lot, paved by a local firm some time ago, costs $5 for each car.", "middle"),
        (CLAUSE, "The parking lot was paved by a local firm some time ago.", "5"),
    ],
)
def test_a_failed_answer_is_told_what_is_missing(test, answer, named):
    assert named in " ".join(grade(*test, answer))


def test_an_organisers_own_test_is_graded_with_no_list_of_its_ideas():
    line = "The pool opens at noon, but children need an adult, and towels are sold at the desk."
    start = "The pool opens at noon. Kids must come with an adult."

    assert grade("split", line, "", f"{start} The desk sells towels.") == []
    assert "towels are sold" in " ".join(grade("split", line, "", start))
    hard = ("words", "Commence work and notify us.", "commence notify")
    assert grade(*hard, "Start work and tell us.") == []
    assert grade(*hard, "Work and us.")


@pytest.mark.django_db
def test_the_server_refuses_hits_until_training_is_passed():
    person = Person.invited(make_campaign(), trained=False)
    assert "Before you start" in person.take().text

    person.post({"agree": "on"}).open(person.home + "test/")
    person.post({"number": 4, "text": "The parking lot costs $5 for each car."})
    person.post({"number": 1, "text": "You must purchase a permit for 30 days."})
    assert person.page.css_first("textarea").text() == "You must purchase a permit for 30 days."
    assert "Test 1 of 4" in person.take().text
    assert not Assignment.objects.exists()

    assert person.open(person.home + "consent/").train().take().questions
    assert list(TrainingAttempt.objects.filter(test=1).values_list("passed", flat=True)) == [0, 1]


@pytest.mark.django_db
def test_training_is_passed_once_for_all_of_an_organisers_campaigns():
    first = make_campaign()
    Person.invited(first, "desk@example.org")
    again = Person.invited(make_campaign(owner=first.pool.owner), "desk@example.org", trained=False)
    elsewhere = Person.invited(make_campaign(), "desk@example.org", trained=False)

    assert "You are ready" in again.post({"agree": "on"}).text
    assert "Read these tips" in elsewhere.post({"agree": "on"}).text
