"""Payout files, for marketplaces where the organiser pays by hand."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from corpus_text.spreadsheet import csv_lines
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Payment, Payout

COLUMNS = ["payment", "worker", "kind", "amount", "currency", "reason"]


@transaction.atomic
def create_payout(campaign: Campaign) -> Payout:
    """Move every waiting payment into a new payout, which can be downloaded again at any time."""
    if marketplace_of(campaign).sends_money:
        raise InputError("This marketplace sends payments itself.")
    if campaign.is_frozen:
        raise InputError("This campaign was restored from a backup. Reconcile its payments first.")
    payout = Payout.objects.create(campaign=campaign)
    waiting = campaign.payments.filter(state=Payment.State.PENDING, cents__gt=0)
    if not waiting.update(state=Payment.State.PAID, payout=payout, paid_at=now()):
        raise InputError("No payment is waiting. Approve some work first.")
    return payout


def decimal_amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def payout_file(payout: Payout) -> Iterator[str]:
    worker = "visit__enrolment__worker__external_id"
    rows = payout.payments.order_by(worker, "pk").values_list(
        "token", worker, "kind", "cents", "currency", "reason"
    )
    return csv_lines(
        COLUMNS,
        (
            (token, who, kind, decimal_amount(cents), *rest)
            for token, who, kind, cents, *rest in rows
        ),
    )
