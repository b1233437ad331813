"""Launching and steering a campaign at a marketplace that is reached by API."""

from importlib import import_module

import pytest
from django.apps import apps

from hits.models import Payment
from hits.money.approval import approve, grant_bonus, refuse
from tests.factories import api_of, make_document, make_user
from tests.hits.markets import REASON


def launch_error(market):
    refused = market.post("launch", {"budget_cents": 10_000})
    market.wait()
    assert (market.campaign.state, market.there.calls[market.creating]) == ("draft", 0)
    return refused.json()["error"]["message"]


def test_a_launch_says_what_is_missing(service, settings, monkeypatch):
    service.draft()
    service.there.balance = type(service.there.balance)(1)
    assert "Add funds" in launch_error(service)

    key = {"mturk": "AWS_SECRET_ACCESS_KEY", "prolific": "PROLIFIC_API_TOKEN"}[service.name]
    monkeypatch.delenv(key)
    assert f"set {key}" in launch_error(service)

    settings.PUBLIC_URL = "http://corpus.invalid"
    assert "CORPUS_PUBLIC_URL" in launch_error(service)


@pytest.mark.parametrize(
    ("marketplace", "chosen"),
    [
        ("mturk", {"endpoint": "https://elsewhere.invalid"}),
        ("mturk", {"live": "no"}),
        ("prolific", {"project": "../users/me"}),
        ("prolific", {}),
        ("prolific", {"project": "a" * 24, "devices": {"desktop": 1}}),
        ("prolific", {"project": "a" * 24, "filter_set": "a" * 24, "countries": "Canada"}),
        ("link", {"return_url": "javascript:alert(1)"}),
        ("link", {"fee_percent": "NaN"}),
        ("link", {"code": ["a"]}),
    ],
)
def test_wrong_settings_make_no_draft(db, marketplace, chosen):
    new = {"name": "Leases", "documents": [make_document().name], "marketplace": marketplace}
    api = api_of(make_user("organiser"))
    reply = api.post("/api/v1/campaigns/", new | {"marketplace_settings": chosen}, format="json")
    assert "Check the marketplace's settings" in reply.json()["error"]["message"]


def test_pause_resume_extend_and_close_reach_the_marketplace(service):
    service.launch(wanted=1)
    for action, is_on_offer in [("pause", False), ("resume", True)]:
        service.post(action)
        service.wait(seconds=1)
        assert service.there.is_on_offer is is_on_offer

    service.confirmed()
    service.wait(judge=True)
    service.post("extend", {"budget_cents": 100_000, "wanted": 3})
    for _ in range(2):
        service.wait(seconds=31)
    assert service.there.places == 3

    service.post("close")
    service.wait(hours=49)
    service.wait()
    assert (service.campaign.state, service.there.is_on_offer) == ("closed", False)
    calls = service.there.calls.total()
    service.wait(days=1)
    assert service.there.calls.total() == calls


def test_someone_who_accepted_before_the_close_may_still_arrive_and_work(service):
    campaign = service.launch()
    accepted = service.there.accept(worker := service.new_worker())
    service.post("close")
    service.wait()
    assert (campaign.state, service.there.is_on_offer) == ("closing", False)

    service.accept = lambda _: accepted
    service.work(worker)
    service.confirm()
    service.wait(hours=49)
    assert service.paid() == [(worker, "reward", campaign.visit_reward_cents)]


def test_work_that_was_stopped_at_the_marketplace_stays_stopped(service):
    service.launch()
    if service.name == "mturk":
        service.there.UpdateExpirationForHIT(*service.there.hits, ExpireAt=0)
    else:
        service.there.study["status"] = "PAUSED"
    service.wait()
    assert not service.there.is_on_offer
    assert "pause and resume here" in service.stuck

    for action in ("pause", "resume"):
        service.post(action)
        service.wait()
    assert (service.there.is_on_offer, service.stuck) == (True, "")


def test_a_failed_bonus_can_be_cancelled_which_frees_its_money(service):
    campaign = service.launch()
    visit = service.confirmed()
    reserved = campaign.reserved_cents
    bonus = grant_bonus(visit, cents=50, reason="Thanks", key="comment")
    service.there.fail(service.paying_bonus, "declined")
    service.wait()

    settle = f"payments/{bonus.pk}/settle"
    assert service.post(settle, {"action": "cancel"}).json()["state"] == "cancelled"
    assert service.post(settle, {"action": "send"}).status_code == 400
    service.wait()
    assert (campaign.reserved_cents, campaign.spent_cents, service.paid()) == (reserved, 0, [])


def test_nobody_is_recruited_to_replace_a_return_whose_answers_stay(prolific):
    prolific.launch(wanted=1, budget_cents=281)
    visit = prolific.confirmed()
    approve(visit)
    prolific.there.give_back(visit.external_id)
    prolific.wait()
    prolific.wait(seconds=1)

    assert (Payment.objects.get().state, prolific.there.is_on_offer) == ("cancelled", False)
    prolific.check_books()


def test_work_whose_failed_reward_was_cancelled_can_be_decided_again(service):
    service.launch()
    approve(visit := service.confirmed())
    service.there.fail(service.approving, "declined")
    service.wait()
    service.post(f"payments/{Payment.objects.get().pk}/settle", {"action": "cancel"})
    assert "needs your decision" in service.stuck

    service.post(f"visits/{visit.pk}/approve")
    service.wait()
    assert len(service.paid()) == 1
    service.check_books()


def test_the_upgrade_reopens_work_that_a_cancelled_decision_had_left_stuck(prolific):
    prolific.launch()
    stuck, sound = prolific.several_confirmed(2)
    for visit in (stuck, sound):
        refuse(visit, REASON)
    stuck.payments.update(state="cancelled")
    import_module("hits.migrations.0003_reopen_undone_decisions").reopen(apps, None)

    replies = [prolific.post(f"visits/{visit.pk}/approve") for visit in (stuck, sound)]
    assert [reply.status_code for reply in replies] == [200, 400]
