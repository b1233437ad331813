"""Keeping as many checking HITs on offer as the waiting questions would fill."""

from math import ceil, floor

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from hits.marketplaces import marketplace_of
from hits.models import Campaign, Hit, Listing, Visit
from hits.models.campaigns import HAS_FREE_SEAT, has_old_wording
from hits.models.work import seats_in_progress
from hits.money.budget import reserve, visit_cost_cents
from hits.money.estimates import checking_hits_for
from hits.money.reserves import release_unused
from jobs.models import due_in
from quality.checking.voters import IS_WRITTEN
from quality.models import Ballot

HITS_PER_BATCH = 500


def others_are_at_work(campaign: Campaign) -> bool:
    unjudged = campaign.pool.unjudged_answers().filter(error="")
    return seats_in_progress(campaign).exists() or unjudged.exists()


def worth_asking(campaign: Campaign) -> QuerySet[Ballot]:
    """A line that a correction has replaced is still published, so it stays in an audit."""
    replaced = campaign.pool.items.filter(has_old_wording(), pk=OuterRef("item"))
    waiting = Ballot.objects.waiting().filter(pool=campaign.pool_id)
    return waiting.filter(Q(kind=Ballot.Kind.AUDIT) | ~Exists(replaced))


def supply_checking(campaign: Campaign) -> None:
    if _missing_hits(campaign):  # An idle look takes no write lock.
        _fit(campaign)


def _missing_hits(campaign: Campaign) -> int:
    """Negative if there are too many. Only the questions that a newcomer could take count."""
    waiting = worth_asking(campaign).filter(IS_WRITTEN)
    needed = checking_hits_for(campaign, waiting.aggregate(all=Sum("seconds", default=0))["all"])
    free = campaign.hits.filter(HAS_FREE_SEAT, is_checking=True).count()
    if free >= needed:
        return ceil(needed) - free
    # A short HIT costs a full reward, so it waits while more questions may yet join it.
    missing = (floor(needed) if others_are_at_work(campaign) else ceil(needed)) - free
    cost = _cost_cents(campaign)
    return min(missing, campaign.free_cents // cost if cost else missing, HITS_PER_BATCH)


@transaction.atomic
def _fit(campaign: Campaign) -> None:
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    if campaign.state != Campaign.State.RUNNING or campaign.is_frozen:
        return
    if (missing := _missing_hits(campaign)) >= 0:
        add_checking_hits(campaign, missing)
        return
    free = campaign.hits.filter(HAS_FREE_SEAT, is_checking=True)
    accepted = campaign.visits.filter(state=Visit.State.OPEN, listing__hit__isnull=False)
    spare = free.exclude(pk__in=accepted.values("listing__hit")).order_by("-pk")
    locked = spare.select_for_update(no_key=True, skip_locked=True)
    if ids := list(locked.values_list("pk", flat=True)[:-missing]):
        Hit.objects.filter(pk__in=ids).update(seats=0)
        Listing.objects.filter(hit__in=ids).update(hit=None, **due_in())
        release_unused(campaign)


def add_checking_hits(campaign: Campaign, count: int) -> list[Hit]:
    """Each has one seat. Return none if the budget has no room. The caller locks the campaign."""
    if not reserve(campaign, count * _cost_cents(campaign)):
        return []
    new = (Hit(campaign=campaign, seats=1, taken=0, is_checking=True) for _ in range(count))
    hits = Hit.objects.bulk_create(new)
    if marketplace_of(campaign).lists_each_hit:
        Listing.objects.bulk_create(
            Listing(campaign=campaign, hit=hit, places=1, **due_in()) for hit in hits
        )
    return hits


def _cost_cents(campaign: Campaign) -> int:
    """Where a whole visit is paid for, the money is reserved with its place."""
    return visit_cost_cents(campaign) if marketplace_of(campaign).pays_per_hit else 0
