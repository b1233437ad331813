"""Twenty faults that other projects reported. We did not reproduce them there.

1. Dallinger #5726: A completion handled twice doubled a bonus.
2. Dallinger #9601: Only the first page of submissions was read.
3. Dallinger #5725: Returns went unnoticed, and replacements found no work.
4. Dallinger #9392: A failed approval was recorded as paid.
5. Dallinger #9458: Submissions with no code never reached review.
6. Potato #155: Departed workers kept their items.
7. Potato #141: An empty pool hid the end page.
8. Dallinger #3732: The account's currency was not the one expected.
9. psiTurk #184: Two workers shared an assignment id.
10. psiTurk #390: Work counted as submitted after its last post failed.
11. psiTurk #55: The approve button rejected.
12. Dallinger #3072: A second approval raised an error.
13. Mephisto #1081: A bonus went before the marketplace knew the work.
14. Mephisto #114, #748: The training gate let failures in and kept a good worker out.
15. ParlAI #2843: People in training were cut off unpaid.
16. Turkle #117: Simultaneous accepts raced.
17. oTree #79: Returns used up the slots.
18. TurkServer #56: One bad row stopped a bulk payment.
19. resourcecontracts.org #626: Work approved there stayed pending here.
20. amti #12: Throttling broke a large batch.
"""

import pytest

from hits.models import Assignment, Hit, Payment, Visit
from hits.money.approval import approve, grant_bonus
from hits.training import progress as training
from quality.models import Answer
from tests.factories import LEASE
from tests.hits.markets import REASON, run_money_jobs
from tests.hits.together import together


def error_of(response):
    return response.json()["error"]["message"]


def test_01_two_concurrent_completions_make_one_pay_call(transactional_db, prolific):
    prolific.launch()
    visit_id = prolific.confirmed().pk

    def complete():
        visit = Visit.objects.get(pk=visit_id)
        approve(visit)
        grant_bonus(visit, cents=5, reason="Thanks", key="completion")
        run_money_jobs()

    together([complete] * 4)
    assert prolific.there.calls["pay_bonus"] == prolific.there.calls["move_submission"] == 1
    prolific.check_books()


@pytest.mark.parametrize("count", [0, 20, 21, 100, 101])
def test_02_every_page_of_submissions_is_read(prolific, count):
    campaign = prolific.launch(wanted=51, lines_per_hit=2)
    for _ in range(count):
        prolific.there.submit(prolific.there.accept(prolific.new_worker())[0])
    prolific.wait()

    assert campaign.visits.filter(state=Visit.State.SUBMITTED).count() == count
    assert campaign.listings.get().error == ""


def test_03_a_return_frees_its_lines_for_the_very_next_arrival(prolific):
    prolific.launch(wanted=1)
    leaver = prolific.start().take()
    prolific.there.give_back(leaver.id)

    assert prolific.start().take().questions == leaver.questions
    assert "was returned" in leaver.take().text


@pytest.mark.parametrize("is_ignored", [False, True])
def test_04_a_failed_approval_stays_visibly_unpaid(prolific, is_ignored):
    if is_ignored:  # It answers 200, with the status unchanged.
        prolific.there.move_submission = lambda id_, **_: prolific.there.get_submission(id_)
    campaign = prolific.launch()
    visit = prolific.confirmed()
    prolific.there.time_out(visit.external_id)
    approve(visit)
    prolific.wait()

    assert (Payment.objects.get().state, prolific.paid()) == ("failed", [])
    assert "Some payments failed" in prolific.stuck
    assert "timed-out" in prolific.browser.get(f"{campaign.get_absolute_url()}money/").text.lower()


def test_05_a_submission_with_no_work_here_reaches_a_person_and_not_the_timer(service):
    campaign = service.launch()
    worker = service.new_worker()
    service.there.submit(service.there.accept(worker)[0])
    service.wait()
    service.post("visits/approve-all")
    service.wait(days=10)

    assert service.paid() == []
    assert "needs your decision" in service.stuck
    assert worker in service.browser.get(f"{campaign.get_absolute_url()}work/?show=attention").text
    service.post(f"visits/{Visit.objects.get().pk}/approve")
    service.wait()
    assert [(who, kind) for who, kind, _ in service.paid()] == [(worker, "reward")]
    assert "needs your decision" not in service.stuck


@pytest.mark.parametrize("leaving", ["returns", "times out", "is blocked"])
def test_06_a_leavers_unfinished_lines_are_freed_and_finished_ones_kept(prolific, leaving):
    prolific.launch(wanted=1, lines_per_hit=2, hits_per_visit=2)
    person = prolific.start().do_hit().take()
    if leaving == "is blocked":
        prolific.post(f"workers/{prolific.visit_of(person).enrolment_id}/block", {"blocked": True})
        assert "Your code is" in person.open(person.home).text
    else:
        (prolific.there.give_back if leaving == "returns" else prolific.there.time_out)(person.id)
    prolific.wait(minutes=1)

    assert list(Hit.objects.order_by("pk").values_list("taken", flat=True)) == [1, 0]
    assert Answer.objects.count() == 2


@pytest.mark.parametrize("name", ["prolific", "link"])
def test_07_an_empty_pool_still_leads_to_the_completion_code_and_to_pay(request, db, name):
    market = request.getfixturevalue(name)
    campaign = market.launch(wanted=1, hits_per_visit=5)
    person = market.start().do_hit().take()
    assert "We have no more work for you" in person.text

    market.submit(person)
    market.confirm()
    market.wait(hours=49)
    assert market.paid() == [(person.worker, "reward", campaign.visit_reward_cents)]


def test_08_nothing_is_published_when_currencies_differ(service):
    service.draft(currency="GBP")
    refused = service.post("launch", {"budget_cents": 10_000})
    service.wait()

    assert "pays in USD, but this campaign is in GBP" in error_of(refused)
    assert (service.campaign.state, service.there.calls[service.creating]) == ("draft", 0)


@pytest.mark.parametrize("first_gets_to", ["take", "do_hit"])
def test_09_of_two_workers_with_one_id_only_the_submitter_is_paid(mturk, first_gets_to):
    mturk.launch(wanted=1)
    first = getattr(mturk.start(), first_gets_to)()
    mturk.there.give_back(first.id)
    second = mturk.work()
    mturk.confirm()
    grant_bonus(mturk.visit_of(second), cents=5, reason="Thanks", key="comment")
    mturk.wait(hours=49)

    assert first.id == second.id
    assert sorted(mturk.paid()) == [(second.worker, "bonus", 5), (second.worker, "reward", 60)]
    mturk.check_books()


def test_10_finished_here_is_not_submitted_there_and_the_exit_can_be_reopened(mturk):
    mturk.launch(approve_after_hours=0)
    person = mturk.start().do_hit()
    mturk.wait(minutes=31)
    assert (mturk.visit_of(person).state, mturk.paid()) == ("finished", [])
    assert "have not submitted" in mturk.stuck

    mturk.submit(person.open(person.link))
    mturk.wait()
    assert mturk.paid() == [(person.worker, "reward", 60)]


def test_11_each_review_button_has_its_own_effect_at_the_marketplace(service):
    campaign = service.launch()
    good, bad = service.several_confirmed(2)
    page = f"{campaign.get_absolute_url()}work/{{}}/"
    service.browser.post(page.format(good.pk), {"action": "approve"})
    service.browser.post(page.format(bad.pk), {"action": "refuse", "refusal-reason": REASON})
    service.wait()

    assert [worker for worker, _, _ in service.paid()] == [good.enrolment.worker.external_id]
    assert service.rejected() == [(bad.enrolment.worker.external_id, REASON)]


def test_12_already_approved_counts_as_success(service):
    service.launch()
    visit = service.confirmed()
    service.there.decide(visit.external_id, approve=True)
    for _ in range(2):
        assert service.post(f"visits/{visit.pk}/approve").status_code == 200
    run_money_jobs()

    assert (Payment.objects.get().state, len(service.paid()), service.stuck) == ("paid", 1, "")


def test_13_a_bonus_waits_until_the_marketplace_confirms_the_work(service):
    service.launch()
    person = service.start().do_hit()
    grant_bonus(service.visit_of(person), cents=5, reason="Thanks", key="comment")
    service.wait()
    assert service.there.calls[service.paying_bonus] == 0

    service.submit(person)
    service.wait()
    assert service.paid() == [(person.worker, "bonus", 5)]


def test_14_the_server_enforces_training_and_a_checker_error_is_not_a_fail(mturk, monkeypatch):
    mturk.launch(training=None)
    person = mturk.arrive().post({"agree": "on"})
    person.post({"number": 1, "text": "Nonsense."}, person.home + "test/")
    assert not person.take().questions
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(training, "grade", lambda *_: 1 / 0)
        person.post({"number": 1, "text": "Buy a permit."}, person.home + "test/")
    mturk.wait()
    assert (mturk.visit_of(person).enrolment.attempts.count(), mturk.there.qualified) == (1, set())

    assert person.open(person.home + "consent/").train().take().questions
    mturk.wait()
    assert mturk.there.qualified == {person.worker}


@pytest.mark.parametrize("name", ["link", "mturk", "prolific"])
def test_15_closing_lets_people_in_training_finish_and_pays_them(request, db, name):
    market = request.getfixturevalue(name)
    campaign = market.launch(training=None)
    person = market.arrive()
    market.post("close")
    market.wait()
    assert campaign.state == "closing"

    market.submit(person.train().do_hit())
    market.confirm()
    market.wait(hours=49)
    assert campaign.state == "closed"
    assert market.paid() == [(person.worker, "reward", campaign.visit_reward_cents)]


def test_16_concurrent_claims_never_pass_the_quota(transactional_db, local):
    local.launch(wanted=2)
    people = [local.start() for _ in range(6)]
    together([person.take for person in people])

    assert sum(bool(person.questions) for person in people) == 2
    assert Assignment.objects.count() == Hit.objects.get().taken == 2


def test_17_many_returns_in_a_row_never_use_up_the_places(service):
    campaign = service.launch(wanted=1)
    for _ in range(4):
        leaver = service.start().take()
        assert leaver.questions
        service.there.give_back(leaver.id)
    stayer = service.work()
    service.confirm()
    service.wait(hours=49)

    assert service.paid() == [(stayer.worker, "reward", campaign.visit_reward_cents)]
    assert service.there.places == 1


def test_18_one_bad_payment_blocks_no_other(service):
    service.launch()
    for visit in service.several_confirmed(3):
        approve(visit)
    service.there.fail(service.approving, "declined")
    run_money_jobs()
    assert sorted(Payment.objects.values_list("state", flat=True)) == ["failed", "paid", "paid"]

    service.post("payments/retry-failed")
    run_money_jobs()
    assert len(service.paid()) == 3
    service.check_books()


def test_19_decisions_made_at_the_marketplace_are_adopted(service):
    service.launch(wanted=4)
    approved, rejected, overruled_refusal, overruled_approval = visits = service.several_confirmed(
        4
    )
    for visit in visits:
        service.there.decide(visit.external_id, approve=visit in (approved, overruled_refusal))
    service.post(f"visits/{overruled_refusal.pk}/refuse", {"reason": REASON})
    service.post(f"visits/{overruled_approval.pk}/approve")
    run_money_jobs()
    service.wait()

    refused = Visit.objects.filter(state=Visit.State.REFUSED)
    assert set(refused) == {rejected, overruled_approval}
    assert len(service.paid()) == 2
    assert service.stuck == ""
    service.check_books()


def test_20_a_throttled_batch_backs_off_and_resumes_without_duplicates(mturk):
    lines = [LEASE[0].replace("5 days", f"{days} days") for days in range(2, 10)]
    mturk.launch(lines, lines_per_hit=1, publish=False)
    there, throttled = mturk.there, []
    there.trouble = lambda operation, _: "throttled" if len(there.hits) == 5 else None
    there.on_trouble = lambda: throttled.append(True)
    run_money_jobs()
    assert (len(there.hits), len(throttled)) == (5, 1)
    assert "Rate exceeded" in mturk.stuck

    there.fail("CreateHITWithHITType", "lost")
    mturk.wait()
    mturk.wait()
    assert len({hit["RequesterAnnotation"] for hit in there.hits.values()}) == len(there.hits) == 8
    assert mturk.stuck == ""
