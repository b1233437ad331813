"""Handing out seats. No HIT is oversold, and no worker gets a line twice."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.timezone import now

from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Enrolment, Hit, HitItem, Visit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.visits import keep_open
from quality.authors import is_paused


def seat_deadline(campaign: Campaign) -> datetime:
    return now() + timedelta(minutes=campaign.seat_minutes)


def may_work(visit: Visit) -> bool:
    """Return whether this visit may be given a HIT."""
    campaign, enrolment = visit.campaign, visit.enrolment
    states = [Campaign.State.RUNNING, Campaign.State.CLOSING]
    if not marketplace_of(campaign).is_invited:
        states.append(Campaign.State.PAUSED)  # They have accepted paid work and cannot wait.
    return (
        campaign.state in states
        and enrolment.consented_at is not None
        and enrolment.trained_at is not None
        and enrolment.blocked_at is None
        and not is_paused(enrolment.author)
    )


def take_seat(visit: Visit) -> Assignment | None:
    """Return the visit's held seat, taking one if need be. None means that there is no work."""
    if not may_work(visit):
        return None
    # Looking ahead of the worker's last HIT costs the same however many they have done.
    return _take(visit, look_ahead=True) or _take(visit, look_ahead=False)


def open_hits(enrolment: Enrolment) -> QuerySet[Hit]:
    """HITs with a free seat that the worker has not skipped and has answered no line of."""
    answered = HitItem.objects.filter(hit=OuterRef("pk"), item__answers__author=enrolment.author_id)
    seated = Assignment.objects.filter(hit=OuterRef("pk"), enrolment=enrolment)
    return Hit.objects.filter(
        HAS_FREE_SEAT,
        ~Exists(answered),
        ~Exists(seated.exclude(state=Assignment.State.EXPIRED)),
        campaign=enrolment.campaign_id,
    )


@transaction.atomic
def _take(visit: Visit, *, look_ahead: bool) -> Assignment | None:
    if not keep_open(visit):
        return None
    if held := visit.assignments.filter(state=Assignment.State.HELD).first():
        return held
    own = Assignment.objects.filter(enrolment=visit.enrolment_id)
    hits = open_hits(visit.enrolment).order_by("pk")
    if "hit" in visit.details:  # The marketplace has already offered this very HIT.
        hits = hits.filter(pk=visit.details["hit"])
    if look_ahead:
        hits = hits.filter(pk__gt=own.order_by("-hit").values_list("hit", flat=True).first() or 0)
    hit = hits.select_for_update(no_key=True, skip_locked=look_ahead).first()
    if hit is None or not occupy(hit.pk):
        return None
    seat = {
        "visit": visit,
        "state": Assignment.State.HELD,
        "started_at": now(),
        "due_at": seat_deadline(visit.campaign),
    }
    if look_ahead:
        return Assignment.objects.create(hit=hit, enrolment=visit.enrolment, **seat)
    return own.update_or_create(hit=hit, enrolment=visit.enrolment, defaults=seat)[0]


def occupy(hit_id: int) -> bool:
    return Hit.objects.filter(HAS_FREE_SEAT, pk=hit_id).update(taken=F("taken") + 1) == 1


@transaction.atomic
def keep_seat(visit: Visit) -> None:
    """A worker who is still writing does not lose their seat."""
    if keep_open(visit):
        held = visit.assignments.filter(state=Assignment.State.HELD)
        held.update(due_at=seat_deadline(visit.campaign), claim="")
