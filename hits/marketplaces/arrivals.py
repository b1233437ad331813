"""Letting in the people whom a marketplace sends."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from corpus_text.errors import InputError
from hits.campaigns.supply import refit_seats
from hits.marketplaces import marketplace_of
from hits.marketplaces.base import Arrival
from hits.marketplaces.errors import MarketError
from hits.marketplaces.publishing import look_soon
from hits.marketplaces.syncing import mark_returned, sync
from hits.models import Campaign, Enrolment, Listing, Visit
from hits.work.enrolments import enrol
from hits.work.visits import finish, open_visit, take_place

State = Campaign.State
NOT_OPEN = "This work is not open to you now. Please go back and return it. We are sorry."
FULL = "All the places in this study are taken. Please go back and return it."


def arrive(campaign: Campaign, arrival: Arrival) -> Visit:
    """Return the visit for someone sent by a marketplace. Coming again gives the same visit."""
    listing = arrival.listing
    is_full = campaign.places_taken >= campaign.places
    is_verified = marketplace_of(campaign).verifies_arrivals
    if listing and is_full and is_verified and not _has_come_before(listing, arrival):
        # They may be replacing someone whose return we have not seen, and need that seat.
        with suppress(MarketError):
            sync(listing)
    visit = _admit(campaign, arrival)
    if listing:
        look_soon(listing)
    return visit


def _has_come_before(listing: Listing, arrival: Arrival) -> bool:
    return listing.visits.filter(external_id=arrival.visit_id).exists()


@transaction.atomic
def _admit(campaign: Campaign, arrival: Arrival) -> Visit:
    market, listing = marketplace_of(campaign), arrival.listing
    enrolment = enrol(campaign, arrival.worker_id)
    if visit := enrolment.visits.filter(external_id=arrival.visit_id).first():
        return visit
    # Someone who comes through a listing took its work while that was still on offer.
    states = [State.RUNNING, State.PAUSED, State.CLOSING] if listing else [State.RUNNING]
    may_work = campaign.state in states and not enrolment.blocked_at
    if not may_work and not market.verifies_arrivals:
        raise InputError(NOT_OPEN)
    if not take_place(campaign):
        raise InputError(FULL)
    details = {}
    if listing and listing.hit_id:
        details["hit"] = listing.hit_id
        _take_over(listing, arrival.visit_id, enrolment)
    visit = open_visit(campaign, enrolment, arrival.visit_id, listing=listing, details=details)
    if not may_work:
        finish(visit)  # They came in good faith, so they reach the completion page.
    return visit


def _take_over(listing: Listing, visit_id: str, enrolment: Enrolment) -> None:
    """Mechanical Turk reports no return. We learn of one when its id or its worker comes again."""
    unsent = [Visit.State.OPEN, Visit.State.FINISHED, Visit.State.ABANDONED]
    replaced = Q(external_id=visit_id) | Q(enrolment=enrolment, state=Visit.State.OPEN)
    for earlier in listing.visits.filter(replaced, state__in=unsent):
        mark_returned(earlier, unsent)
        refit_seats(listing)
