"""Payout files against a backup that is older than they are."""

import pytest

from corpus_text.errors import InputError
from hits.models import Payment, Visit, Worker
from hits.money.approval import approve, grant_bonus
from hits.money.payouts import create_payout, payout_file
from hits.money.restoring import reconcile
from jobs.removals import write_noted
from operations.personal_data import erase, forget
from tests.hits.crowd import make_campaign
from tests.hits.test_contract import reconcile_by_page, restore_from


@pytest.mark.parametrize("name", ["Two  Spaces", "No\u00a0Break", "=Sum", "Erased"])
def test_work_is_paid_once_whatever_became_of_its_workers_name(local, name):
    campaign = local.launch()
    visit = local.visit_of(local.work(name))

    def pay():
        approve(visit)
        grant_bonus(visit, cents=5, reason="Thanks", key="comment")
        payout = create_payout(campaign)
        if name == "Erased":
            erase(Worker.objects.get())
        local.files.append("".join(payout_file(payout)))

    restore_from(local, pay)
    for _ in range(2):
        reconcile_by_page(local)
    grant_bonus(Visit.objects.get(), cents=5, reason="Thanks", key="comment")
    local.wait(hours=49)

    assert (len(local.paid()), campaign.spent_cents) == (2, 65)
    assert Worker.objects.get().external_id == name


def test_files_from_before_an_erasure_neither_pay_again_nor_bring_the_name_back(local):
    campaign = local.launch()
    visit = local.visit_of(local.work("Gone"))

    def pay():
        approve(visit)
        local.paid()
        grant_bonus(visit, cents=5, reason="Thanks", key="comment")
        local.paid()

    restore_from(local, pay)
    forget(Worker.objects.get())  # As the restore does.
    for file in local.files:
        reconcile(campaign, [(file.encode(), "payout.csv")], confirm=True)
    local.wait(hours=49)

    assert (len(local.paid()), campaign.spent_cents) == (2, 65)
    assert not Worker.objects.filter(external_id="Gone").exists()


def test_work_that_the_backup_lacks_goes_to_its_worker_once(local):
    local.launch()
    local.arrive("Two  Spaces")
    restore_from(local, lambda: approve(local.visit_of(local.work("Two  Spaces"))) and local.paid())
    for _ in range(2):
        reconcile_by_page(local)

    assert Worker.objects.count() == 1
    assert Payment.objects.get().token in local.files[0]


def test_a_worker_who_came_and_was_erased_after_the_backup_is_not_named_again(local):
    campaign = local.launch()

    def work_and_go():
        approve(local.visit_of(local.work("Gone")))
        local.paid()
        erase(Worker.objects.get())
        write_noted()

    restore_from(local, work_and_go)
    reconcile_by_page(local)

    assert "Gone" in local.files[0] and "Gone" not in Worker.objects.get().external_id
    assert campaign.payments.get().state == "paid"


def test_a_file_of_another_campaign_is_refused_even_if_the_backup_lacks_its_payments(local):
    local.launch()
    visit = local.confirmed()
    restore_from(local, lambda: approve(visit) and local.paid())
    with pytest.raises(InputError, match="another campaign"):
        reconcile(make_campaign(), [(local.files[0].encode(), "payout.csv")], confirm=True)


def test_a_file_as_release_0_1_0_wrote_it_still_reconciles(local):
    campaign = local.launch()
    Visit.objects.filter(pk=local.confirmed().pk).update(token="0" * 32)
    file = (
        "payment,worker,kind,amount,currency,reason,visit\r\n"
        "101f08a408ad82c5085a80bf9aedcd1e,erased-5f1c,reward,0.60,USD,,erased-1\r\n"
    )
    reconcile(campaign, [(file.encode(), "payout-1.csv")], confirm=True)
    assert (Visit.objects.get().state, Payment.objects.get().state) == ("approved", "paid")
