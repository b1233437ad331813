"""Giving back to the budget what was set aside for work that nobody will be paid for."""

from collections import Counter

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Least

from hits.marketplaces import marketplace_of
from hits.models import Campaign, Listing, Payment, Visit
from hits.models.work import WITH_A_PLACE
from hits.money.budget import visit_cost_cents
from hits.money.estimates import places_for_free_seats
from jobs.models import due_in

State = Visit.State


@transaction.atomic
def release_unused(campaign: Campaign) -> None:
    """Count afresh what is still promised, and free the rest. Call it when that may have fallen."""
    row = Campaign.objects.filter(pk=campaign.pk)
    fresh = row.select_for_update(no_key=True).get()
    if not marketplace_of(fresh).pays_per_hit:
        _count_places(fresh)
    row.update(reserved_cents=Least("reserved_cents", F("spent_cents") + _promised_cents(fresh)))


def covered_places(campaign: Campaign) -> int:
    """A published study's places cannot fall, so they stay reserved even if no work needs them."""
    return max([campaign.places, *campaign.listings.values_list("places", flat=True)])


def _count_places(campaign: Campaign) -> None:
    """A place is offered only while there are free seats for whoever would take it."""
    taken, before = campaign.visits.filter(state__in=WITH_A_PLACE).count(), campaign.places
    starting = campaign.visits.filter(state=State.OPEN, assignments=None).count()
    needed = taken + max(places_for_free_seats(campaign) - starting, 0)
    campaign.places = min(covered_places(campaign), max(min(before, needed), taken))
    campaign.places_taken = min(taken, campaign.places)
    campaign.save(update_fields=["places", "places_taken"])
    if campaign.places < before:
        campaign.listings.filter(claim="", state=Listing.State.OPEN).update(**due_in())


def _promised_cents(campaign: Campaign) -> int:
    """Return the cost of the work that is on offer, under way or undecided."""
    market = marketplace_of(campaign)
    decisions = Payment.objects.filter(visit=OuterRef("pk"), key=Payment.DECISION)
    if market.sends_money:  # Until the marketplace takes a refusal, it may yet pay.
        decisions = decisions.filter(Q(kind=Payment.Kind.REWARD) | Q(state=Payment.State.PAID))
    is_settled = Exists(decisions.exclude(state=Payment.State.CANCELLED))
    settled = campaign.visits.filter(is_settled)
    done = [State.FINISHED, State.SUBMITTED, State.APPROVED, State.REFUSED]
    undecided = campaign.visits.filter(~is_settled, state__in=done)
    is_closed = campaign.state == Campaign.State.CLOSED
    if market.lists_each_hit:
        return _promised_by_listing(campaign, settled, undecided)
    if is_closed:
        visits = 0
    elif market.pays_per_hit:
        seats = campaign.hits.aggregate(all=Sum("seats", default=0))["all"]
        visits = seats - settled.filter(hits_done__gt=0).count()
    else:
        visits = covered_places(campaign) - settled.filter(state=State.APPROVED).count()
    return max(visits, undecided.count()) * visit_cost_cents(campaign)


def _promised_by_listing(
    campaign: Campaign, settled: QuerySet[Visit], undecided: QuerySet[Visit]
) -> int:
    """The fee depends on a listing's size, so visits are counted by that."""
    unwanted = Q() if campaign.state == Campaign.State.CLOSED else Q(hit=None)
    live = campaign.listings.exclude(state=Listing.State.ENDED).exclude(
        unwanted, state=Listing.State.PENDING
    )

    def by_size(visits: QuerySet[Visit]) -> Counter[int]:
        return Counter(dict(visits.values_list("listing__places").annotate(Count("pk")).order_by()))

    counts = Counter(dict(live.values_list("places").annotate(all=Sum("places")).order_by()))
    counts -= by_size(settled.filter(listing__in=live))
    counts += by_size(undecided.exclude(listing__in=live))
    return sum(count * visit_cost_cents(campaign, size or 1) for size, count in counts.items())
