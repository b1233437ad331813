import pytest

from hits.models import Campaign, Payment, Visit, Worker
from hits.money.approval import approve, grant_bonus
from hits.work.enrolments import enrol, set_blocked
from tests.hits.crowd import Person, make_draft
from tests.hits.markets import PUBLIC_URL, REASON, run_money_jobs


def test_one_submission_pays_for_the_training_and_the_set_number_of_hits(prolific):
    campaign = prolific.launch(wanted=1, lines_per_hit=1, hits_per_visit=2)
    person = prolific.start().do_hit().do_hit()

    assert "Your code is" in person.take().text
    assert (prolific.there.study["reward"], prolific.there.places) == (150 + 2 * 60, 2)
    assert prolific.there.study["estimated_completion_time"] == 2  # This campaign has no training.
    campaign.refresh_from_db()
    assert campaign.reserved_cents == 2 * 361  # With the account's own fee, rounded up.


def test_someone_who_cannot_pass_the_training_can_leave_with_the_code(prolific):
    prolific.launch(training=None)
    person = prolific.arrive().post({"agree": "on"})
    assert "Your code is" not in person.open(person.home + "test/").post({"stop": ""}).text

    person.post({"number": 1, "text": "You must purchase a permit."})
    assert "Your code is" in person.post({"number": 1, "stop": ""}).text


@pytest.mark.parametrize("way_out", ["gives up", "skips", "is blocked"])
def test_someone_who_did_none_of_the_work_on_offer_is_paid_only_by_a_person(prolific, way_out):
    prolific.launch(training=None, hits_per_visit=2)
    person = prolific.arrive()
    if way_out == "gives up":
        person.post({"agree": "on"}).open(person.home + "test/")
        person.post({"number": 1, "text": "No idea."}).post({"stop": ""})
    elif way_out == "skips":
        person.train().take().post({"skip": ""})
    else:
        set_blocked(prolific.visit_of(person).enrolment, True)
    prolific.submit(person.open(person.home))
    prolific.confirm()
    prolific.wait(hours=49)

    assert prolific.paid() == []
    assert "needs your decision" in prolific.stuck


@pytest.mark.parametrize("goes_idle", [False, True])
def test_an_early_submission_with_part_of_the_work_waits_for_a_person(prolific, goes_idle):
    campaign = prolific.launch(lines_per_hit=1, hits_per_visit=3)
    person = prolific.start().do_hit()
    if goes_idle:
        prolific.wait(minutes=61)
    prolific.there.submit(person.id)
    prolific.confirm()
    prolific.post("visits/approve-all")
    prolific.wait(hours=49)
    assert "1 of 3" in prolific.browser.get(f"{campaign.get_absolute_url()}work/").text
    assert (prolific.paid(), "needs your decision" in prolific.stuck) == ([], True)

    prolific.post(f"visits/{Visit.objects.get().pk}/approve")
    assert [payment.cents for payment in Payment.objects.all()] == [150 + 3 * 60]


def test_someone_who_failed_the_training_is_asked_to_return_and_never_rejected(prolific):
    prolific.launch(training=None)
    person = prolific.arrive().post({"agree": "on"})
    person.open(person.home + "test/").post({"number": 1, "text": "No idea."}).post({"stop": ""})
    prolific.submit(person)
    prolific.confirm()
    visit = f"visits/{Visit.objects.get().pk}"
    assert "forbids rejecting" in prolific.post(f"{visit}/refuse", {"reason": REASON}).text

    prolific.there.fail("request_return", "throttled")
    replies = [prolific.post(f"{visit}/ask-to-return", {"reason": "No pass."}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [400, 200, 200]
    assert prolific.there.return_requests == [(person.id, "No pass.")]

    prolific.there.give_back(person.id)
    prolific.wait(hours=49)
    assert (Visit.objects.get().state, prolific.paid()) == ("returned", [])


def test_work_that_was_asked_back_leaves_the_timer(prolific):
    campaign = prolific.launch()
    page = f"{campaign.get_absolute_url()}work/{prolific.confirmed().pk}/"
    asked = prolific.browser.post(page, {"action": "return", "return-reason": "Odd."}, follow=True)
    prolific.wait(hours=49)
    assert ("You asked them to return it" in asked.text, prolific.paid()) == (True, [])


def test_a_rejection_that_prolific_declines_can_be_decided_again(prolific):
    prolific.launch()
    visit = prolific.confirmed()
    prolific.there.fail("move_submission", "declined")
    prolific.post(f"visits/{visit.pk}/refuse", {"reason": REASON})
    prolific.wait(hours=49)
    assert "The refusal was declined" in Visit.objects.get(state="submitted").error
    assert prolific.paid() == []

    prolific.post(f"visits/{visit.pk}/approve")
    prolific.wait()
    assert (len(prolific.paid()), "decision" in prolific.stuck) == (1, False)
    prolific.check_books()


@pytest.mark.parametrize(
    ("chosen", "filters", "devices"),
    [
        ({}, {"fluent-languages": ["19"]}, ["desktop"]),
        (
            {"countries": "united states; Canada", "devices": ["tablet", "mobile"]},
            {"fluent-languages": ["19"], "current-country-of-residence": ["1", "45"]},
            ["tablet", "mobile"],
        ),
        ({"filter_set": "c" * 24}, {"fluent-languages": ["9"]}, ["desktop"]),
    ],
)
def test_a_study_goes_to_the_people_and_devices_that_were_chosen(
    prolific, chosen, filters, devices
):
    there = prolific.there
    there.filter_sets["c" * 24] = [{"filter_id": "fluent-languages", "selected_values": ["9"]}]
    prolific.launch(marketplace_settings=prolific.settings | chosen)

    assert there.filters == filters | {"participant_group_blocklist": list(there.groups)}
    assert there.study["device_compatibility"] == devices


@pytest.mark.parametrize("chosen", [{"countries": "Narnia"}, {"filter_set": "d" * 24}])
def test_a_filter_that_prolific_lacks_stops_the_launch_and_is_named(prolific, chosen):
    prolific.draft(marketplace_settings=prolific.settings | chosen)
    assert next(iter(chosen.values())) in prolific.post("launch", {"budget_cents": 10_000}).text
    assert Campaign.objects.get().state == "draft"


def test_a_worker_blocked_in_another_of_the_organisers_campaigns_cannot_take_the_study(prolific):
    campaign = prolific.launch()
    earlier = make_draft(
        owner=campaign.pool.owner, marketplace="prolific", marketplace_settings=prolific.settings
    )
    enrolment = enrol(earlier, worker := prolific.new_worker())
    for blocked in (True, False):
        set_blocked(enrolment, blocked)
        prolific.wait()
        assert prolific.there.available(worker) is not blocked


def test_a_reward_raised_on_prolific_is_booked_for_past_and_future_work(prolific):
    campaign = prolific.launch(wanted=2, budget_cents=2 * 281)
    approve(prolific.confirmed())
    prolific.wait()
    prolific.there.raise_reward(300)
    prolific.wait()
    assert ("Pay was added" in prolific.stuck, prolific.there.is_on_offer) == (True, False)

    prolific.post("extend", {"budget_cents": 1000})
    prolific.wait()
    assert (campaign.spent_cents, campaign.reserved_cents, prolific.stuck) == (401, 802, "")
    prolific.confirmed()
    prolific.wait(hours=49)
    assert [cents for *_, cents in prolific.paid()] == [300, 300]
    prolific.check_books()


def test_pay_added_after_the_close_is_booked_by_reconciling(prolific):
    campaign = prolific.launch(wanted=1)
    approve(visit := prolific.confirmed())
    prolific.post("close")
    for _ in range(3):
        prolific.wait()
    assert campaign.state == "closed"
    prolific.there.raise_reward(300)
    prolific.there.pay_bonus_by_hand(visit.external_id, "0.30")
    for _ in range(2):
        prolific.post("reconcile")
        prolific.wait()

    assert campaign.reserved_cents == campaign.spent_cents == 401 + 41
    prolific.check_books()


def test_a_study_is_paused_while_its_free_places_have_no_work(prolific):
    prolific.launch(wanted=3)
    prolific.post("extend", {"budget_cents": 100_000, "wanted": 1, "cap": 1})
    person = prolific.start()
    prolific.wait(seconds=1)
    assert not prolific.there.is_on_offer

    prolific.submit(person.do_hit())
    prolific.wait(judge=True)
    prolific.post("extend", {"budget_cents": 100_000, "wanted": 2, "cap": 2})
    for _ in range(2):
        prolific.wait(seconds=31)
    assert prolific.start().take().questions
    assert prolific.campaign.reserved_cents == 3 * 281


def test_pay_under_the_floor_is_refused_before_anything_is_created(prolific):
    prolific.draft(reward_cents=25, training_reward_cents=0)
    assert "at least $8.00 an hour" in prolific.post("launch", {"budget_cents": 10_000}).text


@pytest.mark.parametrize("parameter", ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"])
@pytest.mark.parametrize("value", ["f" * 24, "../studies"])
def test_an_arrival_that_prolific_does_not_confirm_is_turned_away(prolific, parameter, value):
    prolific.launch()
    _, link = prolific.there.accept(prolific.new_worker())
    person = Person(f"{link.removeprefix(PUBLIC_URL)}&{parameter}={value}")
    assert (person.response.status_code, Worker.objects.count()) == (403, 0)


def test_an_arrival_while_prolific_is_down_is_asked_to_try_again(prolific):
    prolific.launch()
    prolific.there.fail("get_submission", "error")
    person = prolific.arrive()
    assert (person.response.status_code, "Wait a minute" in person.text) == (503, True)
    assert person.open(person.link).path.endswith("/consent/")


@pytest.mark.parametrize("moment", ["full", "closed"])
def test_an_arrival_with_no_place_or_work_here_still_reaches_the_completion_page(prolific, moment):
    prolific.launch(wanted=1)
    if moment == "full":  # The first has finished here, and their time ran out there.
        prolific.there.time_out(prolific.start().do_hit().id)
        prolific.there.fail("list_submissions", "error")
        late = prolific.start().take()
    else:
        Campaign.objects.update(state="closed")
        late = prolific.arrive()
    prolific.submit(late)
    prolific.confirm()
    prolific.wait(hours=49)

    assert prolific.paid() == [(late.worker, "reward", 210)]
    assert ("needs your decision" in prolific.stuck) == (moment == "full")
    prolific.check_books()


def test_a_short_reason_is_sent_back_before_the_work_is_refused(prolific):
    prolific.launch()
    refused = prolific.post(f"visits/{prolific.confirmed().pk}/refuse", {"reason": "Low effort."})
    assert "at least 100 characters, and yours has 11" in refused.json()["error"]["message"]
    assert (Visit.objects.get().state, Payment.objects.count()) == ("submitted", 0)


def test_a_bonus_in_doubt_waits_for_a_person_and_is_not_taken_for_an_equal_one(prolific):
    campaign = prolific.launch()
    visit = prolific.confirmed()
    prolific.there.fail("pay_bonus", "dropped")
    doubtful = grant_bonus(visit, cents=5, reason="Thanks", key="first")
    run_money_jobs()
    grant_bonus(visit, cents=5, reason="Thanks", key="second")
    for _ in range(3):
        prolific.wait()
    assert len(prolific.paid()) == 1
    money = f"{campaign.get_absolute_url()}money/"
    assert "cannot tell us" in prolific.browser.get(money).text

    for _ in range(2):
        prolific.browser.post(f"{money}payments/{doubtful.pk}/", {"action": "send"})
        prolific.wait()
    assert len(prolific.paid()) == 2
    prolific.check_books()


@pytest.mark.parametrize(("trouble", "action"), [("lost", "paid"), ("dropped", "send")])
def test_a_person_says_whether_a_listed_bonus_is_the_one_in_doubt(prolific, trouble, action):
    prolific.launch()
    visit = prolific.confirmed()
    prolific.there.pay_bonus_by_hand(visit.external_id, "0.05")
    bonus = grant_bonus(visit, cents=5, reason="Thanks", key="comment")
    prolific.there.fail("pay_bonus", trouble)
    for _ in range(4):
        prolific.wait()
    bonus.refresh_from_db()
    assert (bonus.state, "by hand" in bonus.error) == ("unknown", True)

    prolific.post(f"payments/{bonus.pk}/settle", {"action": action})
    for _ in range(2):
        prolific.wait()
    assert len(prolific.paid()) == 2
    prolific.check_books()


def test_places_added_at_prolific_are_reported_and_count_once_reconciled(prolific):
    campaign = prolific.launch(wanted=1, budget_cents=600)
    prolific.there.study["total_available_places"] = 3
    prolific.wait()
    assert "more places there" in prolific.stuck
    assert "Raise the budget" in prolific.post("reconcile").text

    prolific.post("extend", {"budget_cents": 1000})
    prolific.post("reconcile")
    prolific.wait()
    assert (campaign.reserved_cents, prolific.stuck) == (3 * 281, "")


def test_a_bonus_cannot_be_sent_again_before_prolific_could_have_listed_it(prolific):
    prolific.launch()
    bonus = grant_bonus(prolific.confirmed(), cents=5, reason="Thanks", key="comment")
    prolific.there.fail("pay_bonus", "lost")
    run_money_jobs()
    impatient = prolific.post(f"payments/{bonus.pk}/settle", {"action": "send"})
    prolific.wait(seconds=30)

    assert "may still be on its way" in impatient.text
    assert len(prolific.paid()) == 1


def test_a_bonus_that_was_paid_by_hand_is_not_taken_for_ours(prolific):
    prolific.launch()
    visit = prolific.confirmed()
    prolific.there.pay_bonus_by_hand(visit.external_id, "0.05")
    prolific.wait()
    grant_bonus(visit, cents=5, reason="Thanks", key="comment")
    run_money_jobs()
    assert len(prolific.paid()) == 2
    prolific.check_books()


def test_a_refusal_after_the_close_leaves_no_study_recruiting(prolific):
    campaign = prolific.launch(wanted=1)
    visit = prolific.confirmed()
    prolific.post("close")
    prolific.wait()
    prolific.post(f"visits/{visit.pk}/refuse", {"reason": REASON})
    run_money_jobs()
    prolific.wait(seconds=31)
    assert (prolific.there.is_on_offer, campaign.state) == (False, "closed")


def test_a_top_up_does_not_restart_a_study_that_was_stopped_at_prolific(prolific):
    prolific.launch(wanted=1, lines_per_hit=2)
    prolific.confirmed()
    prolific.there.move_study(prolific.there.study["id"], "STOP")
    prolific.wait(judge=True)
    prolific.post("extend", {"budget_cents": 100_000, "wanted": 3})
    prolific.wait()
    prolific.wait()

    assert prolific.campaign.places > prolific.there.places
    assert not prolific.there.is_on_offer
    assert "It was stopped there" in prolific.stuck


def test_someone_who_timed_out_part_way_is_shown_and_can_finish_after_the_close(prolific):
    campaign = prolific.launch(wanted=1, lines_per_hit=2, hits_per_visit=2)
    person = prolific.start().do_hit()
    prolific.there.time_out(person.id)
    prolific.post("close")
    prolific.wait()

    assert campaign.state == "closed"
    assert person.worker in prolific.browser.get(f"{campaign.get_absolute_url()}work/").text
    assert "Your code is" in person.open(person.link).text
