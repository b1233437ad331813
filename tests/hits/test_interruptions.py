"""Whatever goes wrong, nothing is published or paid twice, and no payment is lost."""

import json
import multiprocessing
import os
import random
from contextlib import suppress

import pytest
from django.db import connection

from corpus_text.errors import InputError
from hits.campaigns.supply import supply
from hits.models import Payment, Visit
from hits.money.approval import approve, grant_bonus, refuse
from hits.money.sending import actions_for, settle
from tests.factories import LEASE
from tests.hits.markets import REASON, run_money_jobs
from tests.hits.stand_ins.server import Refusal
from tests.hits.together import together

SEEDS = int(os.environ.get("CORPUS_TEST_SEEDS", 1))
TROUBLES = ["dropped", "lost", "error", "throttled"]


def settle_doubts(market):
    """Do as the Money tab asks: look at the marketplace, then mark paid or send again."""
    for payment in market.campaign.payments.filter(state="unknown", error__contains="it up there"):
        row = (payment.visit.enrolment.worker.external_id, payment.kind, payment.cents)
        if "send" in actions_for(payment):
            settle(payment, "paid" if row in market.paid() else "send")


class EveryStep:
    """Each distinct call to the marketplace goes wrong the first time that it is made."""

    def __init__(self, market, how, kill):
        self.market, self.how, self.kill = market, how, kill
        self.seen, self.operations = set(), set()

    def __call__(self, operation, arguments):
        # These differ each time that the same step is tried.
        same = {k: v for k, v in arguments.items() if k != "ExpireAt" and operation != "pay_bonus"}
        if (step := (operation, json.dumps(same, sort_keys=True))) in self.seen:
            return None
        self.seen.add(step)
        self.operations.add(operation)
        return self.how

    def run_until_quiet(self):
        market, there = self.market, self.market.there
        there.trouble, steps = self, None
        while steps != len(self.seen):
            steps = len(self.seen)
            for _ in range(3):  # To notice a doubt, to wait it out, and to send again.
                market.clock.advance(minutes=61)
                self.run_in_a_process() if self.kill else run_money_jobs()
                settle_doubts(market)
        there.trouble = lambda *_: None

    def run_in_a_process(self):
        connection.close()
        process = multiprocessing.get_context("fork").Process(target=run_money_jobs)
        with self.market.there.lock:
            self.market.there.on_trouble = process.kill
            process.start()
        process.join()
        assert process.exitcode in (0, -9)


def interrupt_a_campaign(market, how, kill):
    there, steps = market.there, EveryStep(market, how, kill)
    campaign = market.launch(wanted=2, publish=False)
    steps.run_until_quiet()
    assert there.places == 2

    good, bad = market.several_confirmed(2)
    approve(good)
    grant_bonus(good, cents=5, reason="Thanks", key="comment")
    refuse(bad, REASON)
    market.post("close")
    steps.run_until_quiet()

    worker = good.enrolment.worker.external_id
    reward = campaign.visit_reward_cents
    assert sorted(market.paid()) == [(worker, "bonus", 5), (worker, "reward", reward)]
    assert len(market.rejected()) == 1
    assert (there.places, there.is_on_offer, market.stuck) == (2, False, "")
    assert {market.creating, market.approving, market.paying_bonus} <= steps.operations
    market.check_books()


@pytest.mark.parametrize("how", TROUBLES)
def test_with_the_call_failing_at_every_step(service, how):
    interrupt_a_campaign(service, how, kill=False)


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
@pytest.mark.parametrize("how", ["dropped", "lost"], ids=["before it acts", "after it acts"])
def test_with_the_process_killed_at_every_call_to_the_marketplace(transactional_db, service, how):
    interrupt_a_campaign(service, how, kill=True)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_budget_holds_and_nothing_is_paid_twice_in_any_order_of_events(service, seed):
    chance, network, there = random.Random(seed), random.Random(seed), service.there
    campaign = service.launch(LEASE[:2], wanted=2, cap=6, lines_per_hit=1, budget_cents=1300)
    amounts = iter(range(1, 1000, 7))  # All different, so that a bonus paid twice stands out.

    def work():
        if there.available(worker := service.new_worker()):
            person = service.start(worker)
            if person.take().questions:
                person.send(lambda _: None)
            leaves = chance.random() < 0.3
            there.give_back(person.id) if leaves else there.submit(person.id)

    def on_a_visit(action):
        def act():
            if visits := list(campaign.visits.order_by("pk")):
                action(chance.choice(visits))

        return act

    def decide_there(visit):
        with suppress(Refusal):
            there.decide(visit.external_id, chance.random() < 0.7)

    def run_jobs_badly():
        there.trouble = lambda *_: network.choice([*TROUBLES, "declined", *[None] * 15])
        service.wait(minutes=chance.choice([1, 11, 70]))
        there.trouble = lambda *_: None
        settle_doubts(service)

    events = [
        *[work, run_jobs_badly] * 3,
        on_a_visit(approve),
        on_a_visit(decide_there),
        on_a_visit(lambda visit: refuse(visit, REASON)),
        *[on_a_visit(lambda v: grant_bonus(v, cents=(n := next(amounts)), reason="Hi", key=n))] * 2,
        lambda: service.post("extend", {"budget_cents": 1300, "wanted": chance.randint(2, 6)}),
    ]
    for _ in range(50):
        try:
            chance.choice(events)()
        except InputError:
            continue
        assert len(set(there.paid)) == len(there.paid)

    for _ in range(3):
        service.wait(hours=49)
        settle_doubts(service)
        service.post("payments/retry-failed")
    assert there.paid or there.rejected
    assert len(set(there.paid)) == len(there.paid)
    assert not Payment.objects.exclude(state__in=["paid", "cancelled"]).exclude(
        kind="bonus", visit__state="finished"
    )
    service.check_books()


def test_concurrent_bonuses_and_top_ups_never_pass_the_budget(transactional_db, mturk):
    campaign = mturk.launch(wanted=1, budget_cents=72 + 80)
    visit = mturk.confirmed()
    approve(visit)
    campaign.pool.items.update(shortfall=1)

    def bonus(key):
        try:
            grant_bonus(Visit.objects.get(), cents=25, reason="Thanks", key=key)
        except InputError as error:
            assert "budget" in str(error)
        run_money_jobs()

    def top_up():
        supply(Visit.objects.get().campaign)
        run_money_jobs()

    together([top_up, top_up, *(lambda key=key: bonus(key) for key in "abcd")])
    bonuses = len(mturk.paid()) - 1
    assert (mturk.there.places, bonuses) in [(2, 0), (1, 2)]
    mturk.check_books()


def test_concurrent_jobs_publish_each_hit_once(transactional_db, mturk):
    mturk.launch(lines_per_hit=1, publish=False)
    together([run_money_jobs] * 4)
    assert mturk.there.calls["CreateHITWithHITType"] == len(mturk.there.hits) == 4


def test_concurrent_payouts_share_no_payment(transactional_db, local):
    local.launch()
    for visit in local.several_confirmed(3):
        approve(visit)
    apis = [local.api] * 3
    path = f"/api/v1/campaigns/{local.campaign.pk}/payouts/"
    replies = together([lambda api=api: api.post(path).status_code for api in apis])

    assert sorted(replies) == [201, 400, 400]
    assert local.campaign.payouts.get().payments.count() == 3
