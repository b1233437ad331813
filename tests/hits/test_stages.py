"""What every task page says and allows, in each state of the campaign, the visit and the worker."""

from itertools import product

import pytest
from django.db import transaction
from django.utils.timezone import now

from hits.models import Assignment, Background, Campaign, Enrolment, Visit
from hits.work.visits import abandon, end_visit, free_current_seat
from quality.models import Answer, Author
from tests.factories import LEASE, SIMPLE_LEASE

CONSENT, TIPS, HIT = "Before you start", "How to make a line simple", "Make each line simple"
READY, NO_WORK = "You are ready to work", "There is no work for you right now"
ENDED, ON_HOLD = "This work has ended", "This work is on hold"
BLOCKED = "This link no longer gives you work"
RETURNED = "This work was returned, or its time ran out"
DONE, APPROVED = "You are done. Thank you.", "Your work was approved. Thank you."
REFUSED = "This work was not approved"

ANY, LIVE = "running paused closing closed", "running paused closing"
IDLE_OR_NOT = "open abandoned"
UNSEATED = "new trainee trained set_aside"
# Campaign, visit, worker: their own page's heading, and what asking for a HIT gives them.
# A worker who is `holding` has a seat, and one who is `lapsed` had one that is still free.
INVITED = [
    ("running", IDLE_OR_NOT, "new", CONSENT, None),
    ("running", IDLE_OR_NOT, "trainee", TIPS, None),
    ("running", "open abandoned submitted approved refused", "trained", READY, "new"),
    ("running", "open submitted", "set_aside", NO_WORK, None),
    ("running", IDLE_OR_NOT, "lapsed", READY, "same"),
    ("paused", "open", UNSEATED, ON_HOLD, None),
    ("paused", "abandoned submitted", "trained", ON_HOLD, None),
    ("paused", IDLE_OR_NOT, "lapsed", ON_HOLD, "same"),
    ("closing closed", "open", UNSEATED, ENDED, None),
    ("closing closed", "abandoned refused", "trained", ENDED, None),
    ("closing", IDLE_OR_NOT, "lapsed", ENDED, "same"),
    ("closed", IDLE_OR_NOT, "lapsed", ENDED, None),
    (ANY, "open", "holding", HIT, "same"),
    (ANY, "open", "blocked", BLOCKED, None),
]
RECRUITED = [
    (LIVE, "open", "new", CONSENT, None),
    (LIVE, "open", "trainee", TIPS, None),
    (LIVE, IDLE_OR_NOT, "trained", READY, "new"),
    (LIVE, "open", "holding", HIT, "same"),
    (LIVE, "abandoned", "lapsed", READY, "same"),
    ("running closed", "finished submitted", "trained", DONE, None),
    ("running closed", "approved", "trained", APPROVED, None),
    ("running closed", "refused", "trained", REFUSED, None),
    ("running closed", "returned", "trained", RETURNED, None),
    ("running", "finished", "new trainee lapsed blocked", DONE, None),
]
PAID_BY_THE_VISIT = [
    ("closed", IDLE_OR_NOT, "new trainee trained lapsed", DONE, None),
    ("running", IDLE_OR_NOT, "set_aside blocked", DONE, None),
]
PAID_BY_THE_HIT = [
    ("closed", IDLE_OR_NOT, "trainee trained lapsed", ENDED, None),
    ("running", "open", "set_aside", NO_WORK, None),
    ("running", "open", "blocked", BLOCKED, None),
]
TABLES = {
    "local": INVITED,
    "link": RECRUITED + PAID_BY_THE_VISIT,
    "mturk": RECRUITED + PAID_BY_THE_HIT,
    "prolific": PAID_BY_THE_VISIT,  # Its other pages are those of a link.
}


def heading(person):
    return person.page.css_first("h1").text()


def put_in(visit, campaign_state, visit_state, worker):
    """The visit starts open, with a seat in hand."""
    if worker not in ("holding", "blocked"):
        free_current_seat(visit)
    if worker not in ("holding", "blocked", "lapsed"):
        Assignment.objects.all().delete()
    if visit_state == "abandoned":
        abandon(visit)
    elif visit_state != "open":
        end_visit(visit)
        Visit.objects.update(state=visit_state)
    Campaign.objects.update(state=campaign_state)
    Author.objects.update(paused=worker == "set_aside")
    untrained = {"trained_at": None, "tests_passed": 0}
    changes = {
        "new": untrained | {"consented_at": None},
        "trainee": untrained,
        "blocked": {"blocked_at": now()},
    }
    Enrolment.objects.update(**changes.get(worker, {}))


def check_pages(person, hit, form, worker, says, gets):
    home = hit.partition("hits/")[0]
    assert heading(person.open(home)) == says
    offers_hit = bool(person.page.css("form[action$='/take/'] button") or person.questions)
    assert offers_hit == bool(gets)
    is_waiting = Visit.objects.get().state == "finished"
    assert ("One step is left" in person.text) == is_waiting
    if is_waiting:
        assert person.page.css("#code, form[action$=externalSubmit]")

    may_tell = worker not in ("new", "blocked")
    if not person.questions and says not in (CONSENT, TIPS):
        assert bool(person.page.css("a[href$='/about/']")) == may_tell
    assert heading(person.open(home + "about/")) == ("About you" if may_tell else says)
    person.post({"age": "30 to 44"}, home + "about/")
    assert Background.objects.exists() == may_tell

    is_joining = says in (CONSENT, TIPS)
    if worker in ("new", "trainee"):
        first_test = "Test 1 of 4" if says == TIPS else says
        assert heading(person.open(home + "test/")) == first_test
        assert heading(person.open(home + "lessons/")) == (TIPS if is_joining else says)
        assert heading(person.post({"agree": "on"}, home + "consent/")) == (
            TIPS if is_joining else says
        )
        person.post({"number": 1, "text": "No idea."}, home + "test/")
        assert Enrolment.objects.get().attempts.exists() == is_joining

    had_seat = Assignment.objects.exists()
    assert bool(person.post({}, home + "take/").questions) == bool(gets)
    if gets:
        assert (person.path == hit) == (gets == "same") or not had_seat
    if had_seat:
        person.post(form, hit)
        assert Answer.objects.count() == (gets == "same")
        if worker == "blocked":
            assert "We have not saved your answers" in person.text
            assert SIMPLE_LEASE[0] in person.text and LEASE[0] not in person.text
        if worker == "lapsed" and not gets:
            assert "we cannot use them" in person.text
            assert not person.page.css("button:not([type=button])")


BY_API = [pytest.param(name, marks=pytest.mark.thorough) for name in ("mturk", "prolific")]


@pytest.mark.parametrize("name", ["local", "link", *BY_API])
def test_every_page_follows_the_state(request, db, name):
    market = request.getfixturevalue(name)
    market.launch(LEASE[:2], training=None, lines_per_hit=1)
    person = market.start().take()
    hit, form = person.path, person.form()
    Enrolment.objects.get().attempts.all().delete()

    for *states, says, gets in TABLES[market.name]:
        for case in product(*map(str.split, states)):
            with transaction.atomic():
                put_in(Visit.objects.get(), *case)
                try:
                    check_pages(person, hit, form, case[-1], says, gets)
                except AssertionError as error:
                    pytest.fail(f"{case}: {error}")
                transaction.set_rollback(True)
