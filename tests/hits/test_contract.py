"""What every marketplace promises, whichever way it recruits and pays."""

import pytest
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from hits.campaigns.progress import progress
from hits.models import Campaign, Payment
from hits.money.approval import approve, grant_bonus
from hits.money.estimates import estimate
from hits.money.restoring import freeze_after_restore
from tests.factories import LEASE, api_of, make_user
from tests.hits.crowd import GOOD
from tests.hits.markets import REASON


def test_a_whole_campaign(market):
    campaign = market.launch(LEASE[:2], wanted=2, training=None)
    good, careless = (
        market.work(),
        market.work(rewrite=(GOOD | {LEASE[0]: GOOD[LEASE[0]].replace("5 days", "50 days")}).get),
    )
    market.confirm()
    market.wait(judge=True)
    assert progress(campaign).items_done == 1

    market.wait()
    topping_up = market.work()
    market.confirm()
    market.post(f"visits/{market.visit_of(careless).pk}/refuse", {"reason": REASON})
    for _ in range(2):
        bonus = {"cents": 5, "reason": "A helpful comment.", "key": "comment"}
        assert market.post(f"visits/{market.visit_of(good).pk}/bonus", bonus).status_code == 201
    market.post("close")
    market.wait(judge=True, hours=49)
    market.wait()

    reward = campaign.visit_reward_cents
    assert sorted(market.paid()) == [
        (good.worker, "bonus", 5),
        (good.worker, "reward", reward),
        (topping_up.worker, "reward", reward),
    ]
    assert market.rejected() == [(careless.worker, REASON)]
    market.check_books()
    assert (campaign.state, progress(campaign).items_done, market.stuck) == ("closed", 2, "")
    home = campaign.get_absolute_url()
    for page in ("", "workers/", "work/", "money/", "report/", f"work/{market.visit_of(good).pk}/"):
        assert market.browser.get(home + page).status_code == 200


def test_a_budget_of_the_first_answers_buys_no_top_up_and_no_bonus(market):
    campaign = market.launch(wanted=1)
    campaign.refresh_from_db()
    assert campaign.reserved_cents == estimate(campaign).least_cents
    market.post("extend", {"budget_cents": campaign.reserved_cents, "wanted": 2})
    visit = market.confirmed()
    refused = market.post(f"visits/{visit.pk}/bonus", {"cents": 1, "reason": "Good", "key": "a"})
    market.wait(judge=True, hours=49)

    assert "budget" in refused.json()["error"]["message"]
    assert [kind for _, kind, _ in market.paid()] == ["reward"]
    assert campaign.spent_cents == campaign.budget_cents
    assert "more answers than the budget can buy" in market.stuck
    market.check_books()


def test_closing_frees_the_money_of_untaken_seats_and_keeps_what_is_owed(local):
    local.launch(budget_cents=3 * 60)
    visit = local.confirmed()
    local.post("close")
    bonus = f"visits/{visit.pk}/bonus"
    assert local.post(bonus, {"cents": 121, "reason": "Good", "key": "a"}).status_code == 400
    assert local.post(bonus, {"cents": 120, "reason": "Good", "key": "a"}).status_code == 201
    assert approve(visit)


def test_a_restore_sends_no_bonus_for_work_that_is_still_unconfirmed(service):
    service.launch()
    grant_bonus(service.visit_of(service.start().do_hit()), cents=5, reason="Thanks", key="a")
    restore_from(service, lambda: None)
    reconcile_by_page(service)
    service.wait()
    assert service.there.calls[service.paying_bonus] == 0


def restore_from(market, make_changes):
    """Make changes, then lose them here, as a restore does. The marketplace keeps them."""
    with transaction.atomic():
        make_changes()
        transaction.set_rollback(True)
    assert freeze_after_restore() == 1
    market.campaign.refresh_from_db()


def reconcile_by_page(market):
    files = [SimpleUploadedFile("payout.csv", f.encode()) for f in getattr(market, "files", [])]
    form = {"action": "reconcile", "confirm": "on", "files": files}
    page = market.browser.post(f"{market.campaign.get_absolute_url()}money/", form, follow=True)
    assert "Reconciled." in page.text


def test_a_restore_sends_no_payment_again_and_loses_none(market):
    campaign = market.launch(wanted=4)
    approved, waiting, never_paid = market.several_confirmed(3)
    approve(approved)
    grant_bonus(approved, cents=5, reason="Thanks", key="comment")

    def go_on_paying():
        lost = market.confirmed()
        for visit in (campaign.visits.get(pk=waiting.pk), lost):
            approve(visit)
        market.wait()
        assert len(market.paid()) == 4

    restore_from(market, go_on_paying)
    market.wait(hours=49)
    assert len(market.paid()) == 4
    assert "Reconcile" in market.stuck

    reconcile_by_page(market)
    market.wait()
    for payment in campaign.payments.filter(state="unknown", error__contains="by hand"):
        market.post(f"payments/{payment.pk}/settle", {"action": "paid"})
    assert market.paid()[4:] == [
        (never_paid.enrolment.worker.external_id, "reward", campaign.visit_reward_cents)
    ]
    market.check_books()


def test_a_bonus_granted_again_after_a_restore_is_not_paid_again(market):
    market.launch()
    visit = market.confirmed()

    def pay_bonus():
        grant_bonus(visit, cents=5, reason="Thanks", key="comment")
        market.wait(hours=25)  # Mechanical Turk forgets a request's token after a day.
        assert [kind for _, kind, _ in market.paid()].count("bonus") == 1

    restore_from(market, pay_bonus)
    files = [SimpleUploadedFile("payout.csv", f.encode()) for f in getattr(market, "files", [])]
    assert (
        market.post("reconcile", {"files": files, "confirm": True}, "multipart").json()["is_frozen"]
        is False
    )
    pay_bonus()
    for payment in market.campaign.payments.filter(state="unknown"):  # Prolific cannot be sure.
        market.post(f"payments/{payment.pk}/settle", {"action": "paid"})
    market.check_books()


def test_a_restore_publishes_nothing_again_and_counts_what_it_had_lost(service):
    campaign = service.launch(wanted=1, publish=False)

    def publish_and_top_up():
        service.wait()
        service.confirmed()
        service.post("extend", {"budget_cents": 100_000, "wanted": 3})
        service.wait(judge=True)
        service.wait(hours=25)
        assert service.there.places == 3

    restore_from(service, publish_and_top_up)
    one_place = campaign.reserved_cents
    service.wait()
    reconcile_by_page(service)
    service.wait()

    assert service.there.calls[service.creating] == campaign.listings.count()
    # On Mechanical Turk the lost HIT is taken off offer, and the lost answers are bought again.
    assert campaign.reserved_cents == {"mturk": 2, "prolific": 3}[service.name] * one_place
    assert "needs your decision" in service.stuck  # The visit whose answers were lost.


def test_a_restore_leaves_settled_campaigns_alone(local):
    local.launch()
    approve(local.confirmed())
    local.post("close")
    local.paid()
    assert freeze_after_restore() == 0


@pytest.mark.parametrize("change", [("0.60", "lots"), ("reward", "gift"), ("payment,", "id,")])
def test_a_changed_payout_file_reconciles_nothing(local, change):
    local.launch()
    visit = local.confirmed()
    restore_from(local, lambda: approve(visit) and local.paid())

    file = SimpleUploadedFile("payout.csv", local.files[0].replace(*change).encode())
    assert "Confirm that no payout file is missing" in local.post("reconcile").text
    refused = local.post("reconcile", {"files": [file], "confirm": True}, "multipart")
    assert "payout.csv" in refused.json()["error"]["message"]
    assert Campaign.objects.get().is_frozen
    assert not Payment.objects.exists()


def test_another_organiser_cannot_touch_the_money(link):
    link.launch()
    visit = link.confirmed()
    approve(visit)
    stranger, home = api_of(make_user("organiser")), f"/api/v1/campaigns/{link.campaign.pk}"
    paths = ["reconcile", "visits/match", f"visits/{visit.pk}/dismiss", "payments/retry-failed"]
    paths += [f"visits/{visit.pk}/resolve", f"visits/{visit.pk}/ask-to-return"]
    for path in [*paths, f"payments/{Payment.objects.get().pk}/settle"]:
        assert stranger.post(f"{home}/{path}/").status_code == 404
    assert stranger.get(f"{home}/listings/").status_code == 404


def test_a_key_that_the_marketplace_quotes_is_not_shown_stored_or_logged(
    service, monkeypatch, caplog
):
    campaign = service.launch()
    approve(service.confirmed())
    for name in ("PROLIFIC_API_TOKEN", "AWS_ACCESS_KEY_ID"):
        monkeypatch.setenv(name, "REVOKEDKEY123")
    service.wait()

    pages = [service.browser.get(campaign.get_absolute_url() + tab).text for tab in ("", "money/")]
    stored = serializers.serialize("json", [*campaign.payments.all(), *campaign.listings.all()])
    for text in (*pages, stored, caplog.text):
        assert "valid" in text
        assert "REVOKEDKEY123" not in text
