"""Making HITs for the items that are short of answers, within the budget.

A new item is short of all its answers, so the first HITs and the top-ups take the same path.
"""

from collections.abc import Sequence
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.timezone import now

from db.bulk import insert_rows, update_rows
from hits.campaigns.passages import pack
from hits.checking.supply import others_are_at_work, supply_checking
from hits.kinds import kind_of
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Hit, HitItem, Listing, Visit
from hits.models.campaigns import HAS_FREE_SEAT, worth_buying
from hits.money.budget import reserve, visit_cost_cents
from hits.money.estimates import places_for_free_seats
from hits.money.reserves import covered_places
from hits.work.visits import CONFIRMED
from jobs.models import due_in
from quality.models import Item
from quality.pools.items import count_shortfalls

HITS_PER_BATCH = 500
TOP_UP_PATIENCE = timedelta(minutes=10)


class ShortItem(NamedTuple):
    pk: int
    shortfall: int
    quota: int
    size: int


def supply(campaign: Campaign) -> bool:
    """Make one batch of HITs. Return whether more may be needed at once."""
    supply_checking(campaign)  # First, so that top-ups cannot use up the money for it.
    more = bool(_affordable_hits(campaign)) and _add_hits(campaign)
    if not more and not marketplace_of(campaign).pays_per_hit and _missing_places(campaign):
        _add_places(campaign)
    return more


def _lock_running(campaign: Campaign) -> bool:
    """Read the campaign afresh, and keep every other supplier and spender out until the commit."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    return campaign.state == Campaign.State.RUNNING and not campaign.is_frozen


def _affordable_hits(campaign: Campaign) -> list[Sequence[ShortItem]]:
    """Group short items into as many HITs as the budget has room for."""
    size = campaign.lines_per_hit
    items = worth_buying(Item.objects.filter(pool=campaign.pool_id, shortfall__gt=0))
    items = kind_of(campaign).still_asked(campaign, items)
    order = [F("advice__priority").desc(nulls_last=True)] if campaign.splits_first else []
    rows = items.order_by(*order, "pk").values_list(*ShortItem._fields)[: HITS_PER_BATCH * size]
    short = sorted(map(ShortItem._make, rows), key=lambda item: -item.shortfall)
    groups: list[Sequence[ShortItem]] = [*pack(short, attrgetter("size"), size)[:HITS_PER_BATCH]]
    # A HIT with fewer lines costs a full reward, so a top-up waits while others may yet join it.
    is_small = groups and sum(item.size for item in groups[-1]) < size
    if is_small and groups[-1][0].quota and _work_is_under_way(campaign):
        groups.pop()
    room = campaign.free_cents
    for count, group in enumerate(groups):
        room -= _cost_cents(campaign, group)
        if room < 0:
            return groups[:count]
    return groups


def _seats(group: Sequence[ShortItem]) -> int:
    return min(item.shortfall for item in group)


def _cost_cents(campaign: Campaign, group: Sequence[ShortItem]) -> int:
    if not marketplace_of(campaign).pays_per_hit:
        return 0  # There the money is reserved with the places.
    return _seats(group) * visit_cost_cents(campaign, _seats(group))


def _work_is_under_way(campaign: Campaign) -> bool:
    if others_are_at_work(campaign):
        return True
    # A free seat may be one that none of the present workers can take.
    is_active = campaign.visits.filter(finished_at__gt=now() - TOP_UP_PATIENCE)
    return campaign.hits.filter(HAS_FREE_SEAT, is_checking=False).exists() and is_active.exists()


@transaction.atomic
def _add_hits(campaign: Campaign) -> bool:
    if not _lock_running(campaign):
        return False
    groups = _affordable_hits(campaign)
    # A judge may be changing these items. Whatever it changed waits for the next round.
    ids = [item.pk for group in groups for item in group]
    locked = Item.objects.select_for_update(no_key=True, skip_locked=True).filter(pk__in=ids)
    unchanged = set(locked.values_list(*ShortItem._fields))
    groups = [group for group in groups if unchanged.issuperset(group)]
    if not groups or not reserve(campaign, sum(_cost_cents(campaign, g) for g in groups)):
        return False
    hits = Hit.objects.bulk_create(Hit(campaign=campaign, seats=_seats(g), taken=0) for g in groups)
    entries = [(hit, item) for hit, g in zip(hits, groups, strict=True) for item in sorted(g)]
    insert_rows(HitItem, ["hit_id", "item_id"], [(hit.pk, item.pk) for hit, item in entries])
    quotas = [(item.quota + hit.seats, 0, item.pk) for hit, item in entries]
    update_rows(Item, ["quota", "shortfall"], quotas)
    if marketplace_of(campaign).lists_each_hit:
        Listing.objects.bulk_create(
            Listing(campaign=campaign, hit=hit, places=hit.seats, **due_in()) for hit in hits
        )
    return len(groups) == HITS_PER_BATCH


def _missing_places(campaign: Campaign) -> int:
    """Return how many more visits the free seats need, as far as the budget has room."""
    coming = campaign.places - campaign.places_taken
    coming += campaign.visits.filter(state=Visit.State.OPEN).count()
    missing = places_for_free_seats(campaign) - coming
    spare = covered_places(campaign) - campaign.places
    return max(min(missing, spare + campaign.free_cents // max(visit_cost_cents(campaign), 1)), 0)


@transaction.atomic
def _add_places(campaign: Campaign) -> None:
    if not _lock_running(campaign) or not (places := _missing_places(campaign)):
        return
    total, covered = campaign.places + places, covered_places(campaign)
    if not reserve(campaign, max(total - covered, 0) * visit_cost_cents(campaign)):
        return
    Campaign.objects.filter(pk=campaign.pk).update(places=total)
    listed = max(total, covered)
    if marketplace_of(campaign).sends_money and not campaign.listings.update(places=listed):
        campaign.listings.create(places=total, **due_in())


@transaction.atomic
def refit_seats(listing: Listing) -> None:
    """Keep a HIT's free seats in step with the places that its marketplace still offers.

    Work that was done here and never submitted there used a seat and no place. Work that was
    submitted there and not done here used a place and no seat.
    """
    if listing.hit_id is None:
        return
    hit = Hit.objects.select_for_update(no_key=True).get(pk=listing.hit_id)
    seat_only = listing.visits.filter(state=Visit.State.RETURNED, hits_done__gt=0).count()
    place_only = listing.visits.filter(state__in=CONFIRMED, hits_done=0).count()
    seats = max(listing.places + seat_only - place_only, hit.taken)
    if seats != hit.seats:
        Hit.objects.filter(pk=hit.pk).update(seats=seats)
        items = Item.objects.filter(entries__hit=hit)
        items.update(quota=F("quota") + (seats - hit.seats))
        count_shortfalls(listing.campaign.pool, items)
