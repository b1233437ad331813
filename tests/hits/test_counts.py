"""What is kept of how an answer was written, and what a chatbot puts around one."""

import csv

import pytest

from operations.personal_data.holdings import ANSWERS
from quality.models import Answer, Verdict
from quality.review.judged_table import judged_table
from tests.factories import LEASE, SIMPLE_LEASE, client_of, run_jobs
from tests.hits.crowd import Person, make_campaign

pytestmark = pytest.mark.django_db
COUNTS = ("first_key_seconds", "corrections", "away_seconds")


def answer(person, text=SIMPLE_LEASE[0]):
    (item,) = person.take().questions
    counts = {"first_key_ms": 600_000, "corrections": 0, "away_ms": 590_040}
    person.send(lambda _: text, **{f"{name}-{item}": count for name, count in counts.items()})
    run_jobs()
    return Answer.objects.latest("pk")


def test_counts_are_named_under_any_consent_text_and_decide_nothing():
    campaign = make_campaign(LEASE[:1], consent="Our own words.")
    person = Person.invited(campaign, trained=False)
    assert "Our own words." in person.text and "we keep three counts" in person.text
    person.post({"agree": "on", "counts": person.page.css_first("[name=counts]").attrs["value"]})
    given = answer(person.train())

    assert given.verdict.state == "accepted"
    (row,) = csv.DictReader(judged_table(Verdict.objects.all()))
    assert [row[name] for name in COUNTS] == ["600.0", "0", "590.0"]
    assert ANSWERS.export(person.enrolment.worker)[0]["away_seconds"] == 590
    queue = campaign.pool.get_absolute_url() + "queue/?verdict=any"
    assert "590 s away from the tab" in client_of(campaign.pool.owner).get(queue).text


def test_no_count_is_kept_for_a_worker_who_agreed_to_an_older_text():
    given = answer(Person.invited(make_campaign(LEASE[:1])))
    assert [getattr(given, name) for name in COUNTS] == [None] * 3


def test_a_wrapped_answer_is_held_and_no_vote_can_let_it_in():
    campaign = make_campaign(LEASE[:1], checking=True, wanted=1)
    given = answer(Person.invited(campaign), f"Here's a simpler version: {SIMPLE_LEASE[0]}")
    assert given.verdict.state == "held" and " wrapper " in given.verdict.checks
    assert not campaign.pool.ballots.filter(answer=given).exists()
