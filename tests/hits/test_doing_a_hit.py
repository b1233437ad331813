import pytest

from hits.campaigns.progress import progress
from hits.models import Assignment, Hit
from hits.work.enrolments import set_blocked
from quality.models import Answer, Author
from tests.factories import LEASE, SIMPLE_LEASE, run_jobs
from tests.hits.crowd import GOOD, Person, make_campaign

pytestmark = pytest.mark.django_db


def typed_in(person):
    return [box.text() for box in person.page.css("[data-item] textarea")]


def test_a_line_is_shown_between_its_neighbours_and_with_nobody_elses_answer():
    campaign = make_campaign()
    Person.invited(campaign).do_hit()
    person = Person.invited(campaign).take()
    second = person.page.css("[data-item]")[1]

    assert [node.text() for node in second.css(".neighbour, .original")] == [
        f"Line above: {LEASE[0]}",
        LEASE[1],
        f"Line below: {LEASE[2]}",
    ]
    assert SIMPLE_LEASE[0] not in person.text


def test_garbage_is_refused_by_name_and_no_typing_is_lost():
    texts = GOOD | {LEASE[1]: "asdf qwrtz the tenant"}
    person = Person.invited(make_campaign()).take().send(texts.get, comment="<b>Hard</b>")

    assert "qwrtz" in person.page.css_first(".live .error").text()
    assert typed_in(person) == list(texts.values())
    assert person.page.css_first("#comment").text() == "<b>Hard</b>"
    assert len(person.page.css("[type=radio][checked]")) == 4
    assert not Answer.objects.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("confidence", "99"),
        ("confidence", ""),
        ("text", " "),
        ("text", "rent " * 999),
        ("simple", "1"),
    ],
)
def test_the_server_checks_every_value(field, value):
    person = Person.invited(make_campaign()).take()
    person.send(**{f"{field}-{next(iter(person.questions))}": value})

    assert "Not sent yet" in person.text
    assert not Answer.objects.exists()


def test_a_changed_fact_is_pointed_out_once_and_then_held():
    texts = GOOD | {LEASE[0]: SIMPLE_LEASE[0].replace("5 days", "50 days")}
    person = Person.invited(make_campaign()).take().send(texts.get)
    assert "50" in person.page.css_first(".live .warning").text()
    assert not Answer.objects.exists()

    person.send(texts.get)
    run_jobs()
    states = Answer.objects.order_by("item").values_list("verdict__state", flat=True)
    assert list(states) == ["held", "accepted", "accepted", "accepted"]


def test_already_simple_keeps_the_line():
    person = Person.invited(make_campaign(["Keep your dog on a leash."])).take()
    (item,) = person.questions
    person.post({f"simple-{item}": "on", f"confidence-{item}": "5"})
    run_jobs()

    answer = Answer.objects.get()
    assert (answer.text, answer.already_simple) == ("Keep your dog on a leash.", True)
    assert answer.verdict.state == "accepted"


def test_a_repeated_submit_counts_once():
    person = Person.invited(make_campaign()).take()
    path, form = person.path, person.form()
    person.post(form, path).post(form, path)

    assert "We have saved your answers" in person.text
    assert (Answer.objects.count(), Hit.objects.get().taken) == (4, 1)


def test_the_server_times_the_work(clock):
    person = Person.invited(make_campaign()).take()
    clock.advance(minutes=2)
    person.send()

    assert sum(Answer.objects.values_list("seconds", flat=True)) == pytest.approx(120, abs=15)


def test_send_and_do_another_goes_straight_to_the_next_hit():
    person = Person.invited(make_campaign(lines_per_hit=2)).take()
    form = person.form()
    del form["stop"]
    first = person.path

    assert list(person.post(form).questions.values()) == LEASE[2:]
    assert list(person.post(form, first).take().questions.values()) == LEASE[2:]
    person.send()
    assert Answer.objects.count() == 4


def test_an_abandoned_seat_is_freed_and_its_late_answers_are_not_one_too_many(clock):
    campaign = make_campaign(wanted=1, cap=1)
    slow, waiting = Person.invited(campaign).take(), Person.invited(campaign)
    assert "no work for you" in waiting.take().text

    clock.advance(minutes=31)
    run_jobs()
    waiting.do_hit()

    assert "The time for this HIT ran out" in slow.send().text
    assert typed_in(slow) == SIMPLE_LEASE
    assert Answer.objects.count() == 4


@pytest.mark.parametrize("minutes", [31, 600])
def test_late_answers_count_while_the_seat_is_still_free(clock, minutes):
    person = Person.invited(make_campaign(wanted=1, cap=1)).take()
    clock.advance(minutes=minutes)
    run_jobs()
    assert Hit.objects.get().taken == 0

    person.send()
    assert (Answer.objects.count(), Hit.objects.get().taken) == (4, 1)
    assert person.enrolment.visits.get().state == "submitted"


def test_a_seat_that_is_taken_again_keeps_its_first_start(clock):
    person = Person.invited(make_campaign()).take()
    clock.advance(minutes=31)
    run_jobs()
    person.do_hit()

    assert Assignment.objects.get().seconds > 31 * 60


def test_a_worker_who_is_still_writing_keeps_the_seat(clock):
    person = Person.invited(make_campaign()).take()
    clock.advance(minutes=25)
    item = next(iter(person.questions))
    found = person.client.post(person.path + "check/", {"item": item, "text": "zzqx wvvk"}).json()
    clock.advance(minutes=25)
    run_jobs()

    assert "zzqx" in found["errors"][0]
    assert Assignment.objects.get().state == "held"


def test_a_skipped_hit_goes_to_someone_else():
    campaign = make_campaign(wanted=1, cap=1)

    assert "no work for you" in Person.invited(campaign).take().post({"skip": ""}).text
    assert Person.invited(campaign).take().questions


def test_a_worker_cannot_reach_anothers_seat():
    campaign = make_campaign()
    owner, other = Person.invited(campaign).take(), Person.invited(campaign)
    stolen = owner.path.replace(owner.home, other.home)

    assert other.client.post(stolen, owner.form()).status_code == 404


def test_a_revoked_or_unreliable_worker_gets_no_more_work():
    campaign = make_campaign()
    revoked, unreliable = Person.invited(campaign), Person.invited(campaign)
    set_blocked(revoked.enrolment, True)
    Author.objects.filter(enrolment=unreliable.enrolment).update(judged=40, accepted=1)

    assert not revoked.take().questions
    assert not unreliable.take().questions
    assert "Paused workers, who get no HITs: 1." in progress(campaign).stuck[0]
