"""The jobs of this package."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.timezone import now

from hits.campaigns.lifecycle import finish_closing
from hits.campaigns.planning import prepare
from hits.campaigns.supply import supply
from hits.campaigns.turns import take_turns
from hits.campaigns.watching import LINES
from hits.marketplaces import MARKETPLACES
from hits.marketplaces.errors import NoReply, Unavailable
from hits.marketplaces.publishing import tend
from hits.marketplaces.standing import tell_standing
from hits.models import Assignment, Campaign, Enrolment, Hit, Listing, Payment, Visit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.approval import approve_together
from hits.money.sending import send
from hits.reader_studies.stopping import stop_passages
from hits.work.visits import end_idle, free_seat
from jobs.claims import still_claimed, work_on
from jobs.schedule import Lane, job
from quality.models import Ballot, Item

Row = TypeVar("Row", Enrolment, Listing, Payment)

CALL_LEASE_SECONDS = 300  # Far longer than a marketplace is given to answer.
VISITS_AT_ONCE = 200  # Their transaction holds up other writers for about 30 ms.
BACK_OFF = timedelta(seconds=20)


@job(every=1, lane=Lane.SLOW)
def prepare_campaigns() -> bool:
    campaigns = Campaign.objects.filter(state=Campaign.State.PREPARING).select_related("pool")
    return work_on(campaigns, lambda rows: prepare(*rows), is_long=True)


@job(every=2)
def supply_hits() -> bool:
    """Make the HITs and places that running campaigns lack, and close those that are closing."""
    closing = Q(state=Campaign.State.CLOSING)
    is_short = Q(Exists(Item.objects.filter(pool=OuterRef("pool"), shortfall__gt=0)))
    is_short |= Q(Exists(Ballot.objects.filter(pool=OuterRef("pool"), is_open=True)))
    is_short |= Q(
        Exists(Hit.objects.filter(HAS_FREE_SEAT, campaign=OuterRef("pk"), is_checking=True))
    )
    with_places = [name for name, market in MARKETPLACES.items() if not market.pays_per_hit]
    needs = closing | Q(is_short | Q(marketplace__in=with_places), is_frozen=False)
    campaigns = Campaign.objects.filter(closing | Q(state=Campaign.State.RUNNING))
    return take_turns(campaigns, needs, _supply)


def _supply(campaign: Campaign) -> bool:
    if campaign.state == Campaign.State.RUNNING:
        return supply(campaign)
    finish_closing(campaign)
    return False


@job(every=5, lane=Lane.SLOW)
def count_progress() -> bool:
    LINES.take_due()
    return False


@job(every=5)
def stop_reader_passages() -> bool:
    stop_passages()
    return False


@job(every=5)
def expire_seats() -> bool:
    return work_on(Assignment.objects.all(), _expire, batch=20)


def _expire(assignments: list[Assignment]) -> None:
    for assignment in assignments:
        with transaction.atomic():
            # A worker who has just shown a sign of life has voided the claim.
            if still_claimed([assignment]).select_for_update().exists():
                free_seat(assignment, Assignment.State.EXPIRED)


@job(every=5)
def settle_visits() -> bool:
    """End idle visits, and approve the work that nobody refused in time."""
    visits = Visit.objects.only("campaign", "state", "claim", "tries")
    return work_on(visits, _settle, batch=VISITS_AT_ONCE)


def _settle(visits: list[Visit]) -> None:
    """A visit whose state has changed since it was claimed has voided the claim."""
    submitted = defaultdict(list)
    for claimed in visits:
        if claimed.state == Visit.State.SUBMITTED:
            submitted[claimed.campaign_id].append(claimed)
            continue
        with transaction.atomic():
            idle = still_claimed([claimed]).filter(state=Visit.State.OPEN)
            if visit := idle.select_for_update().first():
                end_idle(visit)
    for of_one_campaign in submitted.values():
        approve_together(still_claimed(of_one_campaign))


@job(every=2, lane=Lane.OUTSIDE)
def tend_listings() -> bool:
    """Publish, pause and close work at its marketplace, and read back what was submitted."""
    # After a restore, a campaign can still be paused or closed, and nothing else goes out.
    listings = Listing.objects.exclude(
        campaign__is_frozen=True, campaign__state=Campaign.State.RUNNING
    )
    return _call_marketplace(listings, tend)


@job(every=2, lane=Lane.OUTSIDE)
def send_payments() -> bool:
    payments = Payment.objects.filter(campaign__is_frozen=False)
    return _call_marketplace(payments.select_related("visit__enrolment__worker"), send)


@job(every=10, lane=Lane.OUTSIDE)
def tell_standings() -> bool:
    return _call_marketplace(Enrolment.objects.select_related("worker"), tell_standing)


def _call_marketplace(rows: QuerySet[Row], call: Callable[[Row], None]) -> bool:
    """Handle one due row. When its marketplace is throttling or down, its other rows wait too."""

    def handle(claimed: list[Row]) -> None:
        (row,) = claimed
        try:
            call(row)
        except (Unavailable, NoReply):
            waiting = rows.model.objects.filter(campaign=row.campaign_id, claim="")
            waiting.filter(due_at__lte=now()).update(due_at=now() + BACK_OFF)
            raise

    return work_on(rows.select_related("campaign__pool"), handle, lease_seconds=CALL_LEASE_SECONDS)
