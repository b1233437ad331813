"""Seats, when workers take, send, send again and wander off in a seeded random order."""

import random

import pytest

from hits.models import Assignment, Hit
from quality.models import Answer, Item
from tests.factories import LEASE, run_jobs
from tests.hits.crowd import Person, make_campaign

pytestmark = pytest.mark.django_db
WANTED = 2


@pytest.mark.parametrize("seed", range(3))
def test_no_seat_is_oversold_and_no_answer_lost_in_any_order_of_events(seed, clock):
    chance = random.Random(seed)
    campaign = make_campaign(LEASE[:3], wanted=WANTED, cap=WANTED, lines_per_hit=1)
    people = [Person.invited(campaign) for _ in range(4)]
    forms = []  # Every task page that was ever opened. Any may be sent, at any time, twice.
    stored = set()

    for _ in range(40):
        event = chance.choice(["take", "take", "send", "send", "wait"])
        if event == "take" and (person := chance.choice(people)).take().questions:
            forms.append((person, person.form(), person.path))
        elif event == "send" and forms:
            person, form, path = chance.choice(forms)
            assert person.post(form, path).response.status_code < 500
        elif event == "wait":
            clock.advance(minutes=chance.choice([5, 31]))
            run_jobs()

        for hit in Hit.objects.all():
            seated = hit.assignments.filter(
                state__in=[Assignment.State.IN_PROGRESS, Assignment.State.SUBMITTED]
            )
            assert seated.count() == hit.taken <= hit.seats == WANTED
        for item in Item.objects.all():
            authors = list(item.answers.values_list("author", flat=True))
            assert len(set(authors)) == len(authors) <= WANTED
        earlier, stored = stored, set(Answer.objects.values_list("pk", flat=True))
        assert earlier <= stored
        assert len(stored) == Assignment.objects.filter(state=Assignment.State.SUBMITTED).count()

    assert stored
