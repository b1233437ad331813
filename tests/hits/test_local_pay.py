import csv
from contextlib import suppress

import pytest

from corpus_text.errors import InputError
from hits.models import Payment, Visit
from hits.money.approval import approve, approve_all_soon, grant_bonus, refuse
from hits.money.payouts import create_payout, payout_file
from hits.tasks import settle_visits
from jobs.models import due_in
from tests.factories import LEASE, SIMPLE_LEASE, make_document, run_jobs
from tests.hits.crowd import GOOD, Person, make_campaign
from tests.hits.together import together

pytestmark = pytest.mark.django_db


def rows_of(payout):
    return [(r["worker"], r["kind"], r["amount"]) for r in csv.DictReader(payout_file(payout))]


def test_work_is_approved_after_the_delay_even_if_its_answers_were_held(clock):
    harmful = GOOD | {LEASE[0]: SIMPLE_LEASE[0].replace("5 days", "50 days")}
    person = Person.invited(make_campaign()).do_hit(harmful.get)
    clock.advance(hours=47)
    run_jobs()
    assert not Payment.objects.exists()

    clock.advance(hours=2)
    run_jobs()
    assert list(Payment.objects.values_list("kind", "cents")) == [("reward", 60)]
    assert "Approved$0.60" in person.open(person.home + "earnings/").text


def test_refused_work_is_never_paid_and_the_worker_reads_why(clock):
    person = Person.invited(make_campaign()).do_hit()
    refuse(Visit.objects.get(), "Copied from a chatbot.")
    clock.advance(days=3)
    run_jobs()

    assert not approve(Visit.objects.get())
    assert list(Payment.objects.values_list("cents", "state")) == [(0, "paid")]
    assert "Copied from a chatbot." in person.open(person.home + "earnings/").text


def test_each_payment_is_in_exactly_one_payout_file():
    campaign = make_campaign()
    Person.invited(campaign, "=first").do_hit()
    visit = Visit.objects.get()
    approve(visit)
    approve(Visit.objects.get())
    first = create_payout(campaign)
    for _ in range(2):
        grant_bonus(visit, cents=5, reason="Helpful comment", key="comment")
    second = create_payout(campaign)

    assert rows_of(first) == [("'=first", "reward", "0.60")]
    assert rows_of(second) == [("'=first", "bonus", "0.05")]
    with pytest.raises(InputError, match="No payment is waiting"):
        create_payout(campaign)


def test_a_bonus_cannot_take_money_that_is_promised_to_other_seats():
    Person.invited(make_campaign(budget_cents=3 * 60 + 10)).do_hit()
    grant_bonus(Visit.objects.get(), cents=10, reason="Thanks", key="first")

    with pytest.raises(InputError, match="budget"):
        grant_bonus(Visit.objects.get(), cents=1, reason="Thanks", key="second")


def submitted_visits(campaign, count):
    enrolment = Person.invited(campaign).enrolment
    return Visit.objects.bulk_create(
        Visit(campaign=campaign, enrolment=enrolment, external_id=n, state="submitted", **due_in())
        for n in range(count)
    )


def test_much_work_is_approved_in_few_queries_and_each_visit_once(django_assert_max_num_queries):
    document = make_document()
    campaigns = [make_campaign(documents=[document], reward_cents=cents) for cents in (60, 7)]
    refused, *_ = submitted_visits(campaigns[0], 100)
    submitted_visits(campaigns[1], 50)
    refuse(refused, "Copied from a chatbot.")

    with django_assert_max_num_queries(40):
        settle_visits.step()
    run_jobs()

    for campaign, (count, cents) in zip(campaigns, [(99, 60), (50, 7)], strict=True):
        campaign.refresh_from_db()
        rewards = campaign.payments.filter(kind="reward", visit__state="approved")
        assert list(rewards.values_list("cents", "state")) == [(cents, "pending")] * count
        assert campaign.spent_cents == count * cents <= campaign.reserved_cents


def test_work_past_the_budget_stays_submitted_and_holds_up_no_other():
    campaign = make_campaign(budget_cents=3 * 60)
    submitted_visits(campaign, 5)
    run_jobs()

    campaign.refresh_from_db()
    assert (campaign.payments.count(), campaign.spent_cents) == (3, 3 * 60)
    assert campaign.visits.filter(state="submitted", error__contains="budget").count() == 2


@pytest.mark.django_db(transaction=True)
def test_jobs_and_people_who_decide_at_once_give_each_visit_one_decision(monkeypatch):
    monkeypatch.setattr("hits.tasks.VISITS_AT_ONCE", 7)
    campaign = make_campaign()
    visits = submitted_visits(campaign, 60)

    def settle():
        while settle_visits.step():
            pass

    def refuse_some():
        for visit in visits[::-5]:
            with suppress(InputError):
                refuse(visit, "Copied from a chatbot.")

    people = [refuse_some, lambda: list(map(approve, visits[::3]))]
    together([settle, settle, lambda: approve_all_soon(campaign), *people])
    assert not campaign.visits.exclude(error="").exists()
    settle()

    decisions = list(campaign.visits.exclude(state="open").values_list("state", "payments__kind"))
    assert len(decisions) == 60
    assert set(decisions) <= {("approved", "reward"), ("refused", "refusal")}
    campaign.refresh_from_db()
    assert campaign.spent_cents == 60 * decisions.count(("approved", "reward"))
