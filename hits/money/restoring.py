"""After a restore. The backup may predate money that went out, and work that was published."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.timezone import now

from corpus_text.errors import InputError
from corpus_text.spreadsheet import safe_cell
from corpus_text.tables import read_table
from db.states import transition
from hits.marketplaces import MARKETPLACES, marketplace_of, service_of
from hits.marketplaces.base import Found
from hits.marketplaces.syncing import ERASED, visit_for
from hits.models import Campaign, Listing, Payment, Visit
from hits.money.approval import (
    adopt_decision,
    as_paid,
    payment_token,
    record_bonus,
    reward_and_fee,
)
from hits.money.budget import set_aside, visit_cost_cents
from hits.money.reserves import release_unused
from hits.money.sending import UNPAID
from hits.work.visits import free_current_seat
from jobs.models import due_in
from jobs.removals import erased_payments

State = Payment.State
NEEDED = ["payment", "worker", "kind", "amount", "visit"]


class PaidRow(NamedTuple):
    """A row of a payout file."""

    token: str
    worker_id: str
    visit_id: str
    kind: Payment.Kind
    cents: int
    reason: str
    where: str


@transaction.atomic
def freeze_after_restore() -> int:
    """Stop paying and publishing until each campaign is reconciled. Return how many stopped."""
    services = [name for name, market in MARKETPLACES.items() if market.sends_money]
    undecided = [Visit.State.FINISHED, Visit.State.SUBMITTED]
    owes = Q(Exists(Payment.objects.filter(campaign=OuterRef("pk"), state__in=UNPAID))) | Q(
        Exists(Visit.objects.filter(campaign=OuterRef("pk"), state__in=undecided))
    )
    # A draft may have been launched since, and be on offer at its marketplace.
    could_run = Q(launched_at__isnull=False) | Q(marketplace__in=services)
    frozen = Campaign.objects.filter(owes | (could_run & ~Q(state=Campaign.State.CLOSED)))
    count = frozen.update(is_frozen=True)
    Campaign.objects.update(was_restored=True)
    Payment.objects.filter(state__in=UNPAID).update(state=State.UNKNOWN, doubted_at=now())
    Payment.objects.filter(state=State.UNKNOWN, campaign__marketplace__in=services).update(
        **due_in()
    )
    return count


def reconcile(
    campaign: Campaign, payout_files: Sequence[tuple[bytes, str]] = (), *, confirm: bool = False
) -> None:
    """Learn what happened outside this database, and let the campaign pay and publish again.

    A marketplace that sends money is asked. For any other, give the data and name of each payout
    file that was made since the backup, and `confirm` that none is missing. An older file does no
    harm.
    """
    sends_money = marketplace_of(campaign).sends_money
    found = service_of(campaign).listings(campaign) if sends_money else {}
    if sends_money and payout_files:
        raise InputError("This marketplace sends payments itself, so it has no payout files.")
    if not sends_money and not confirm:
        raise InputError("Confirm that no payout file is missing, or its rows will be paid again.")
    rows = [row for data, name in payout_files for row in read_payout(data, name)]
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        for token, listing in found.items():
            _adopt_listing(campaign, token, listing)
        _adopt_payments(campaign, rows)
        if not sends_money:  # Elsewhere the sender asks about each one.
            campaign.payments.filter(state=State.UNKNOWN).update(state=State.PENDING)
        # Even a study that has ended may have had its pay topped up since.
        ended = Q(state=Listing.State.ENDED) if marketplace_of(campaign).pays_per_hit else Q()
        campaign.listings.filter(~ended, claim="").update(**due_in())
        release_unused(campaign)
        campaign.is_frozen = False
        campaign.save(update_fields=["is_frozen"])


def _adopt_listing(campaign: Campaign, token: str, found: Found) -> None:
    listing, _ = campaign.listings.get_or_create(token=token, defaults={"places": 0})
    unpublished = [Listing.State.PENDING, Listing.State.SENDING]
    transition(listing, unpublished, Listing.State.OPEN, external_id=found.external_id)
    if found.places > listing.places:
        set_aside(
            campaign, (found.places - listing.places) * visit_cost_cents(campaign, found.places)
        )
        campaign.listings.filter(pk=listing.pk).update(places=found.places)
        if not marketplace_of(campaign).pays_per_hit:
            Campaign.objects.filter(pk=campaign.pk).update(places=found.places)


def read_payout(data: bytes, name: str) -> list[PaidRow]:
    table, rows = read_table(data, name, NEEDED, ["reason"]), []
    for row in table.rows:
        token, _, kind, amount, visit_id = (row.cells[column] for column in NEEDED)
        worker_id = row.typed[table.columns.index("worker")].strip()  # Cleaning could rename them.
        where = f"{name}, row {row.number}"
        if not (
            re.fullmatch("[0-9a-f]{32}", token)
            and re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,2})?", amount)
            and kind in Payment.Kind.values
            and all(0 < len(id_) <= 201 and "\0" not in id_ for id_ in (worker_id, visit_id))
        ):
            raise InputError(f"{where} is not as we wrote it. Give the file as it was downloaded.")
        if safe_cell(worker_id[1:]) == worker_id:  # We had put an apostrophe before it.
            worker_id = worker_id[1:]
        cents = int(Decimal(amount.replace(",", ".")) * 100)
        ids = worker_id[:200], visit_id[:200]
        rows.append(PaidRow(token, *ids, Payment.Kind(kind), cents, row.cells["reason"], where))
    return rows


def _adopt_payments(campaign: Campaign, rows: Sequence[PaidRow]) -> None:
    """Find each row's visit by its token. Names change, by erasure or in a spreadsheet."""
    undecided = Visit.objects.exclude(payments__key=Payment.DECISION).values_list("token", "pk")
    owners = {payment_token(token, Payment.DECISION): pk for token, pk in undecided if rows}
    erased = erased_payments() if rows else set()
    named: dict[tuple[str, str], Visit] = {}
    # A bonus's token cannot be worked out, so it goes to the visit of the reward beside it.
    for row in sorted(rows, key=lambda row: row.kind == Payment.Kind.BONUS):
        known, names = Payment.objects.filter(token=row.token).first(), row[1:3]
        if pk := known.visit_id if known else owners.get(row.token):
            visit = Visit.objects.get(pk=pk)
        else:
            visit = named.get(names) or _visit_named(campaign, row, erased)
        if visit.campaign_id != campaign.pk:
            raise InputError(f"{row.where} is from another campaign. Give only this one's files.")
        named[names], visit.campaign = visit, campaign
        if row.kind != Payment.Kind.BONUS:
            if not known or known.state != State.PAID:
                _adopt_decision(visit, row, is_new=not known)
        elif known:
            transition(known, UNPAID, **as_paid())
        else:
            record_bonus(visit, row.token, row.cents, row.reason, token=row.token, **as_paid())


def _visit_named(campaign: Campaign, row: PaidRow, erased: set[str]) -> Visit:
    """An erased worker's name must not be stored again. With no list, any stranger may be one."""
    has_erased = campaign.visits.filter(external_id__startswith=ERASED).exists()
    is_known = campaign.enrolments.filter(worker__external_id=row.worker_id).exists()
    if row.token in erased or (has_erased and not is_known):
        return visit_for(campaign, ERASED + row.token, ERASED + row.token)
    return visit_for(campaign, row.worker_id, row.visit_id)


def _adopt_decision(visit: Visit, row: PaidRow, *, is_new: bool) -> None:
    is_lost = is_new and not visit.hits_done and row.kind == Payment.Kind.REWARD
    if is_lost and marketplace_of(visit.campaign).pays_per_hit:
        # The backup lacks this work, so its seat will be filled and paid for again.
        set_aside(visit.campaign, sum(reward_and_fee(visit)))
    adopt_decision(visit, row.kind, token=row.token)
    free_current_seat(visit)
