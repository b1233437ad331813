"""Payout files, for marketplaces where the organiser pays by hand."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils.timezone import now

from corpus_text.errors import InputError
from corpus_text.spreadsheet import csv_lines
from hits.marketplaces import marketplace_of
from hits.marketplaces.base import decimal_amount
from hits.models import Campaign, Payment, Payout
from hits.work.visits import CONFIRMED

Kind = Payment.Kind
COLUMNS = ["payment", "worker", "kind", "amount", "currency", "reason", "visit"]
WORKER = "visit__enrolment__worker__external_id"
PLATFORM_LISTS = ["approve", "reject", "bonus"]
LISTS = [*PLATFORM_LISTS, "totals"]


def awaiting_payout(campaign: Campaign) -> QuerySet[Payment]:
    confirmed = campaign.visits.filter(state__in=CONFIRMED)
    return campaign.payments.filter(state=Payment.State.PENDING, visit__in=confirmed)


@transaction.atomic
def create_payout(campaign: Campaign) -> Payout:
    """Move every waiting payment into a new payout, which can be downloaded again at any time."""
    if marketplace_of(campaign).sends_money:
        raise InputError("This marketplace sends payments itself.")
    if Campaign.objects.filter(pk=campaign.pk, is_frozen=True).exists():
        raise InputError("This campaign was restored from a backup. Reconcile its payments first.")
    payout = Payout.objects.create(campaign=campaign)
    if not awaiting_payout(campaign).update(state=Payment.State.PAID, payout=payout, paid_at=now()):
        raise InputError("No payment is waiting. Approve some work, which takes a few seconds.")
    return payout


def payout_file(payout: Payout) -> Iterator[str]:
    rows = payout.payments.order_by(WORKER, "pk").values_list(
        "token", WORKER, "kind", "cents", "currency", "reason", "visit__external_id"
    )
    return csv_lines(
        COLUMNS,
        (
            (token, who, kind, decimal_amount(cents), *rest)
            for token, who, kind, cents, *rest in rows
        ),
    )


def payout_list(payout: Payout, name: str) -> Iterator[str]:
    """Yield one of `LISTS` with no header, to paste into a platform's or a bank's bulk form."""
    payments = payout.payments.order_by(WORKER)
    rows: Iterable[tuple[str, ...]]
    # A visit's id is its worker's, unless the platform numbers its submissions.
    if name == "approve":
        rows = payments.filter(kind=Kind.REWARD).values_list("visit__external_id")
    elif name == "reject":
        rows = payments.filter(kind=Kind.REFUSAL).values_list("visit__external_id", "reason")
    elif name == "bonus":
        rows = _total_by_worker(payments.filter(kind=Kind.BONUS))
    elif name == "totals":
        rows = _total_by_worker(payments.filter(cents__gt=0))
    else:
        raise InputError(f"The lists are: {', '.join(LISTS)}.")
    return islice(csv_lines([], rows), 1, None)


def _total_by_worker(payments: QuerySet[Payment]) -> list[tuple[str, str]]:
    totals = payments.values_list(WORKER).annotate(Sum("cents"))
    return [(worker, decimal_amount(cents)) for worker, cents in totals]


def payout_download(payout: Payout, list_name: str | None) -> tuple[Iterator[str], str]:
    """Return the lines and the file name of a whole payout, or of one of its lists."""
    if list_name:
        return payout_list(payout, list_name), f"payout-{payout.pk}-{list_name}.csv"
    return payout_file(payout), f"payout-{payout.pk}.csv"
