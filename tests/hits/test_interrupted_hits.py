"""Whatever happens to a campaign, a HIT of any kind that was started is paid, and paid once."""

import pytest
from django.db import transaction

from documents.models import Document
from hits.campaigns import lifecycle
from hits.models import Campaign, Visit
from hits.money.approval import approve
from hits.money.budget import set_budget
from operations.withdrawal.service import remove
from quality.audits.drawing import start_audit
from quality.models import Ballot
from tests.factories import LEASE, make_document, run_jobs
from tests.hits.checkers import cards, check, faulting, filled, written
from tests.hits.crowd import Person
from tests.hits.readers import Reader, make_study
from tests.hits.test_passages import SIMPLE, list_campaign

pytestmark = pytest.mark.django_db


def passage():
    person = Person.invited(list_campaign()).take()
    form = person.form(lambda _: SIMPLE)
    # A warning is met first, so that the form which overrules it is the one that is sent.
    warned = person.post(form | {f"confidence-{item}": "" for item in person.questions})
    return person, warned.form(lambda _: SIMPLE)


def checking():
    _, (_, person) = written(crowd=2)
    return person, filled(person.take())


def mending():
    _, (_, *checkers) = written(crowd=5)
    Ballot.objects.update(meaning=0.9)
    for person in checkers:
        if any(card.form == "mend" for card in cards(person.take())):
            return person, filled(person)
        check(person, lambda card: faulting(1))
        run_jobs()
    pytest.fail("Nobody was asked to mend.")


def auditing():
    campaign, (_, person) = written(crowd=2, checking=False)
    start_audit(campaign.pool.owner, campaign.pool, 100)
    return person, filled(person.take())


def reading():
    person = Reader.invited(make_study().campaign).take().post({"read": ""})
    return person, person.picks()


def asked_about():
    return Campaign.objects.get().documents.first() or Document.objects.get()


SAVED = "We have saved your answers"
EVENTS = {
    "pause": (lifecycle.pause, SAVED, "This work is on hold"),
    "close": (lifecycle.close, SAVED, "This work has ended"),
    "no money": (lambda campaign: set_budget(campaign, campaign.reserved_cents), SAVED, "ready"),
    "withdrawal": (lambda _: remove(asked_about(), "Copyright."), "paid for it", "ready"),
    "correction": (
        lambda _: make_document(LEASE[:3], name="new", supersedes=asked_about()),
        SAVED,
        "ready",
    ),
}


@pytest.mark.thorough
@pytest.mark.parametrize("start", [passage, checking, mending, auditing, reading])
def test_a_started_hit_is_paid_once(start):
    person, form = start()
    hit, own = person.path, Visit.objects.filter(enrolment=person.enrolment, state="submitted")

    for name, (event, told, heading) in EVENTS.items():
        with transaction.atomic():
            event(Campaign.objects.get())
            run_jobs()
            for _ in range(2):
                assert told in person.post(form, hit).text, name
                assert heading in person.page.css_first("h1").text(), name
            run_jobs()
            assert [approve(visit) for visit in own.all()] == [True], name
            transaction.set_rollback(True)
