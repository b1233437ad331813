"""After a restore. The backup may predate money that went out, and work that was published."""

import re
from collections.abc import Sequence
from decimal import Decimal

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.timezone import now

from corpus_text.errors import InputError
from corpus_text.spreadsheet import safe_cell
from corpus_text.tables import Row, read_table
from db.states import transition
from hits.marketplaces import MARKETPLACES, marketplace_of, service_of
from hits.marketplaces.base import Found
from hits.marketplaces.publishing import wake_listings
from hits.marketplaces.syncing import visit_for
from hits.models import Campaign, Listing, Payment, Visit
from hits.money.approval import adopt_decision, as_paid, record_bonus, reward_and_fee
from hits.money.budget import over_budget, reserve, visit_cost_cents
from hits.money.sending import UNPAID
from hits.work.visits import count_places, free_held_seat
from jobs.models import due_in

State = Payment.State
NEEDED = ["payment", "worker", "kind", "amount", "visit"]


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
    tables = [(read_table(data, name, NEEDED, ["reason"]), name) for data, name in payout_files]
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        for token, listing in found.items():
            _adopt_listing(campaign, token, listing)
        for table, name in tables:
            for row in table.rows:
                _adopt_payment(campaign, row, f"{name}, row {row.number}")
        if not sends_money:  # Elsewhere the sender asks about each one.
            campaign.payments.filter(state=State.UNKNOWN).update(state=State.PENDING)
        wake_listings(campaign)
        count_places(campaign)
        campaign.is_frozen = False
        campaign.save(update_fields=["is_frozen"])


def _adopt_listing(campaign: Campaign, token: str, found: Found) -> None:
    listing, _ = campaign.listings.get_or_create(token=token, defaults={"places": 0})
    unpublished = [Listing.State.PENDING, Listing.State.SENDING]
    transition(listing, unpublished, Listing.State.OPEN, external_id=found.external_id)
    if found.places > listing.places:
        _set_aside(
            campaign, (found.places - listing.places) * visit_cost_cents(campaign, found.places)
        )
        campaign.listings.filter(pk=listing.pk).update(places=found.places)
        if not marketplace_of(campaign).pays_per_hit:
            Campaign.objects.filter(pk=campaign.pk).update(places=found.places)


def _adopt_payment(campaign: Campaign, row: Row, place: str) -> None:
    token, worker_id, kind, amount, visit_id = (row.cells[column] for column in NEEDED)
    if known := Payment.objects.filter(token=token).first():
        if known.campaign_id != campaign.pk:
            raise InputError(f"{place} is from another campaign. Give only this one's files.")
        transition(known, UNPAID, **as_paid())
        return
    if not (
        re.fullmatch("[0-9a-f]{32}", token)
        and re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", amount)
        and kind in Payment.Kind.values
        and all(0 < len(id_) <= 200 for id_ in (worker_id, visit_id))
    ):
        raise InputError(f"{place} is not as we wrote it. Give the file as it was downloaded.")
    if safe_cell(worker_id[1:]) == worker_id:  # We had put an apostrophe before it.
        worker_id = worker_id[1:]
    visit = visit_for(campaign, worker_id, visit_id)
    if kind == Payment.Kind.BONUS:
        cents = int(Decimal(amount) * 100)
        record_bonus(visit, token, cents, row.cells["reason"], token=token, **as_paid())
        return
    is_lost = not visit.hits_done and not visit.payments.filter(key=Payment.DECISION).exists()
    if is_lost and kind == Payment.Kind.REWARD and marketplace_of(campaign).pays_per_hit:
        # The backup lacks this work, so its seat will be filled and paid for again.
        _set_aside(campaign, sum(reward_and_fee(visit)))
    adopt_decision(visit, Payment.Kind(kind))
    free_held_seat(visit)


def _set_aside(campaign: Campaign, cents: int) -> None:
    if not reserve(campaign, cents):
        raise over_budget(campaign, cents)
