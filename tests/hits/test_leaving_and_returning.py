"""Stopping, running out of time, doing things twice, and being told about pay."""

import pytest

from hits.campaigns import lifecycle
from hits.models import Assignment, Hit, TrainingAttempt, Visit
from hits.money.approval import grant_bonus, refuse
from hits.tasks import expire_seats
from hits.work import hit_views
from hits.work.enrolments import set_blocked
from operations.withdrawal.service import remove
from quality.models import Answer, Vote
from tests.factories import LEASE, SIMPLE_LEASE, client_of
from tests.hits.checkers import filled, written
from tests.hits.crowd import Person, make_campaign
from tests.hits.markets import REASON
from tests.hits.readers import Reader, make_study
from tests.remote_crowd import PASSING

pytestmark = pytest.mark.django_db


def lapse(clock):
    clock.advance(minutes=31)
    expire_seats.step()


def test_someone_who_holds_a_hit_can_see_their_pay_stop_and_come_back_to_it():
    person = Person.invited(make_campaign(lines_per_hit=1)).do_hit().take()
    hit = person.path
    assert "$0.15" in person.open(person.page.css_first("a[href$='earnings/']").attrs["href"]).text

    for _ in range(2):
        assert "Go back to your HIT" in person.post({"leave": ""}, hit).text
    assert not Assignment.objects.filter(state="held").exists()
    assert person.take().path == hit


def test_stopping_part_way_through_a_paid_visit_gives_the_code_and_a_person_decides(link):
    link.launch(lines_per_hit=1, hits_per_visit=3)
    person = link.start().do_hit().take()
    person.post({"leave": ""})
    assert "You did 1 of 3 HITs" in person.text and "no more work" not in person.text

    link.submit(person)
    link.confirm()
    link.wait(days=3)
    assert (link.paid(), "needs your decision" in link.stuck) == ([], True)
    assert not Assignment.objects.filter(state="held").exists()


@pytest.mark.parametrize("cause", ["closed", "full"])
def test_an_idle_link_worker_who_cannot_go_on_gets_the_code_and_a_person_decides(link, cause):
    link.launch(wanted=1)
    person = link.start()
    link.wait(minutes=61)
    link.post("close") if cause == "closed" else link.start()

    link.submit(person.open(person.link))
    link.confirm()
    link.wait(days=3)
    assert (link.paid(), "needs your decision" in link.stuck) == ([], True)


def test_closing_waits_for_a_lapsed_hit_which_is_then_paid(local):
    campaign = local.launch()
    person = local.start().take()
    lapse(local.clock)
    local.post("close")

    assert "You can still finish this HIT" in person.open(person.path).text
    assert "do another" not in person.text
    assert "This work has ended" in person.send().text
    local.wait(days=3)
    assert (campaign.state, local.paid()) == ("closed", [(person.worker, "reward", 60)])


def test_typing_in_a_lapsed_hit_gets_it_back_or_learns_that_it_is_gone(clock):
    campaign = make_campaign(wanted=1, cap=1)
    slow = Person.invited(campaign).take()
    lapse(clock)
    assert "is_gone" not in slow.client.post(slow.path + "check/").json()
    assert Assignment.objects.get().state == "held"

    lapse(clock)
    Person.invited(campaign).take()
    assert slow.client.post(slow.path + "check/").json()["is_gone"]
    assert "See what you wrote" in slow.open(slow.home).text


def test_a_tab_left_open_on_a_lapsed_hit_still_sends_after_other_hits(clock):
    campaign = make_campaign(LEASE[:2], lines_per_hit=1, wanted=1, cap=1)
    slow = Person.invited(campaign).take()
    hit, form = slow.path, slow.form()
    lapse(clock)
    other = Person.invited(campaign).take()
    slow.do_hit()
    other.post({"skip": ""})
    assert slow.take().path != hit  # The same seat, in a later visit.

    for _ in range(2):
        assert "We have saved your answers" in slow.post(form, hit).text
    assert slow.enrolment.visits.filter(state="submitted").count() == Answer.objects.count() == 2


def test_a_lapsed_checking_hit_comes_back_with_the_same_questions(clock):
    _, (_, slow, _) = written()
    hit, data = slow.take().path, filled(slow)
    lapse(clock)

    assert slow.open(slow.home).take().path == hit
    assert filled(slow) == data
    assert not Vote.objects.filter(state="lapsed").exists()


def test_a_reader_whose_place_has_gone_is_not_led_through_the_passage(clock):
    slow = Reader.invited(make_study().campaign).take()
    lapse(clock)
    Hit.objects.update(seats=0)

    assert "We had to give it up" in slow.post({"read": ""}).text
    assert not slow.passage


def test_a_second_click_that_overlaps_the_first_is_not_told_of_a_takedown(monkeypatch):
    _, (_, checker, _) = written()
    hit, data, asked = checker.take().path, filled(checker), hit_views._asked

    def after_the_first_click(seat):
        monkeypatch.undo()
        checker.client.post(hit, data)
        return asked(seat)

    monkeypatch.setattr(hit_views, "_asked", after_the_first_click)
    assert "We have saved your answers" in checker.post(data, hit).text
    assert Visit.objects.filter(enrolment=checker.enrolment, state="submitted").count() == 1


def test_sending_again_with_other_words_says_which_were_kept():
    person = Person.invited(make_campaign(LEASE[:1])).take()
    hit, form, changed = person.path, person.form(), person.form(lambda _: "Pay the rent.")

    assert "we kept what came first" in person.post(form).post(changed, hit).text
    assert Answer.objects.get().text == SIMPLE_LEASE[0]


def test_a_failed_test_says_so_after_a_reload_and_counts_once():
    person = Person.invited(make_campaign(), trained=False).post({"agree": "on"})
    test = person.home + "test/"
    for _ in range(2):
        assert "Well done" in person.post({"number": 1, **PASSING[0]}, test).text
    for _ in range(2):
        person.post({"number": 2, "text": "Restrain your dog at all times."})

    assert "Well done" not in person.open(test).text
    assert "already simple" in person.page.css_first(".live .error").text()
    assert person.page.css_first("textarea").text() == "Restrain your dog at all times."
    assert TrainingAttempt.objects.count() == 2


@pytest.mark.parametrize("name", ["local", "link"])
def test_a_refused_worker_is_told_which_work_and_why(request, name):
    market = request.getfixturevalue(name)
    campaign = market.launch(LEASE[1:3], lines_per_hit=1)
    person = market.work()
    market.confirm()
    grant_bonus(visit := market.visit_of(person), cents=5, reason="Kind note", key="note")
    refuse(visit, REASON)
    page = person.home + "earnings/"

    (note,) = person.open(page).page.css(".notice.warning")
    assert REASON in note.text() and LEASE[1][:40] in note.text()
    assert "One step" not in person.text and "Kind note" in person.text
    remove(campaign.documents.get(), "It names a person.")
    assert LEASE[1][:40] not in person.open(page).text


def test_unpaid_work_promises_no_pay(link):
    link.launch(reward_cents=0, training_reward_cents=0)
    assert "paid" not in link.start().do_hit().text


@pytest.mark.parametrize(
    ("stop", "says"), [(lifecycle.pause, "is on hold"), (lifecycle.close, "has ended")]
)
def test_a_link_that_is_first_opened_too_late_says_why(local, stop, says):
    campaign = local.launch()
    (invited,) = local.post("workers/invite", {"count": 1}).json()
    stop(campaign)

    assert says in Person(invited["link"]).text
    assert not Visit.objects.exists()


def test_a_second_reply_to_the_questionnaire_is_told_that_the_first_was_kept():
    person = Person.invited(make_campaign())
    about = person.home + "about/"
    assert "We have saved" in person.post({"age": "30 to 44"}, about).text
    assert "we kept what came first" in person.post({"first_language": "English"}, about).text


def test_a_hit_that_was_left_for_the_code_does_not_blame_the_time(link):
    link.launch(LEASE[:2], training=None, lines_per_hit=1)
    person = link.start().take()
    hit, form = person.path, person.form()
    person.post({"leave": ""})

    assert "You chose to stop" in person.open(hit).text
    assert "You chose to stop" in person.post(form, hit).text


def test_a_bonus_form_that_is_changed_after_back_grants_nothing_and_offers_a_fresh_one():
    campaign = make_campaign()
    Person.invited(campaign).do_hit()
    client, visit = client_of(campaign.pool.owner), Visit.objects.get(state="submitted")
    address = f"/campaigns/{campaign.pk}/work/{visit.pk}/"
    sent = {"action": "bonus", "key": "first", "cents": "0.50", "reason": "Thanks."}
    client.post(address, sent)

    for change in ({"cents": "5.00"}, {"reason": "Thanks again."}):
        page = client.post(address, sent | change, follow=True).text
        assert "already granted a bonus of $0.50" in page and 'value="first"' not in page
    assert [payment.cents for payment in visit.payments.all()] == [50]


def test_a_refused_worker_who_reloads_is_not_thanked_or_promised_pay(link):
    link.launch(LEASE[:1])
    person = link.work()
    link.confirm()
    refuse(link.visit_of(person), REASON)

    for news in ("last", "withdrawn"):
        assert not person.open(f"{person.home}?news={news}").page.css("[role=status]")


@pytest.mark.parametrize("kind", ["checking", "reading"])
def test_a_blocked_worker_is_told_so_in_any_kind_of_hit(kind):
    if kind == "checking":
        person = written(crowd=2)[1][1].take()
    else:
        person = Reader.invited(make_study().campaign).take()
    hit = person.path
    set_blocked(person.enrolment, True)

    assert "has stopped your link" in person.post({"comment": "My note"}, hit).text
    assert "My note" in person.text
