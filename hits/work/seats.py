"""Handing out seats. No HIT is oversold, and no worker gets a line twice."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import BigIntegerField, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.timezone import now

from db.bulk import insert
from db.prepared import Given, Select, Update
from db.states import transition
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Hit, HitItem, Visit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.work.visits import keep_open
from quality.authors import is_paused
from quality.models import Answer

State = Assignment.State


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


def take_seat(visit: Visit, *, wait: bool = True) -> Assignment | None:
    """Return the visit's held seat, taking one if need be. None means that there is no work.

    Without `wait`, it looks only at the HITs that need no other worker's lock.
    """
    if not may_work(visit):
        return None
    if "hit" in visit.details:  # The marketplace has already offered this very HIT.
        return _take(visit, _OFFERED_HIT)
    return _take(visit, _HIT_AHEAD) or (_take(visit, _ANY_HIT) if wait else None)


def _open_hits() -> QuerySet[Hit]:
    """HITs with a free seat that the worker has not skipped and has answered no line of."""
    answered = Answer.objects.filter(item=OuterRef("item"), author=Given("author"))
    entries = HitItem.objects.filter(Exists(answered), hit=OuterRef("pk"))
    seated = _own_seats().filter(hit=OuterRef("pk")).exclude(state=State.EXPIRED)
    return Hit.objects.filter(
        HAS_FREE_SEAT, ~Exists(entries), ~Exists(seated), campaign=Given("campaign")
    )


def _own_seats() -> QuerySet[Assignment]:
    return Assignment.objects.filter(enrolment=Given("enrolment"))


def _lock_first(hits: QuerySet[Hit], *, skip_locked: bool = False) -> QuerySet[Hit]:
    locking = hits.select_for_update(no_key=True, skip_locked=skip_locked)
    return locking.order_by("pk")[:1]


def _hits_ahead() -> QuerySet[Hit]:
    latest = _own_seats().order_by("-hit").values("hit")[:1]
    return _open_hits().filter(pk__gt=Coalesce(Subquery(latest), 0, output_field=BigIntegerField()))


# Looking past the worker's latest HIT costs the same however many they have done, and waits for
# nobody. Only when that finds nothing do they look at every open HIT, and wait their turn.
_HIT_AHEAD = Select(lambda: _lock_first(_hits_ahead(), skip_locked=True))
_ANY_HIT = Select(lambda: _lock_first(_open_hits()))
_OFFERED_HIT = Select(lambda: _lock_first(_open_hits().filter(pk=Given("hit"))))
_HELD_SEAT = Select(
    lambda: Assignment.objects.filter(visit=Given("visit"), state=State.IN_PROGRESS)
)
_OCCUPY = Update(lambda: Hit.objects.filter(HAS_FREE_SEAT, pk=Given("pk")), taken=F("taken") + 1)


@transaction.atomic(savepoint=False)
def _take(visit: Visit, search: Select[Hit]) -> Assignment | None:
    if not keep_open(visit):
        return None
    if held := _HELD_SEAT.first(visit=visit.pk):
        return held
    enrolment = visit.enrolment
    hit = search.first(
        campaign=visit.campaign_id,
        enrolment=enrolment.pk,
        author=enrolment.author_id,
        hit=visit.details.get("hit"),
    )
    if hit is None:
        return None
    if search is not _HIT_AHEAD and (earlier := enrolment.assignments.filter(hit=hit).first()):
        return _take_again(visit, earlier)
    if not occupy(hit.pk):
        return None
    seat = Assignment(hit=hit, enrolment=enrolment, visit=visit, started_at=now())
    seat.due_at = seat_deadline(visit.campaign)
    return insert(seat)


@transaction.atomic
def _take_again(visit: Visit, seat: Assignment) -> Assignment | None:
    """The seat keeps its first start, as the worker's draft comes back and would look too fast."""
    renewed = {"visit": visit, "due_at": seat_deadline(visit.campaign)}
    if occupy(seat.hit_id) and transition(seat, State.EXPIRED, State.IN_PROGRESS, **renewed):
        return seat
    transaction.set_rollback(True)  # They have just submitted it late, from another visit.
    return None


def occupy(hit_id: int) -> bool:
    return _OCCUPY(pk=hit_id) == 1


@transaction.atomic
def keep_seat(visit: Visit) -> None:
    """A worker who is still writing does not lose their seat."""
    if keep_open(visit):
        held = visit.assignments.filter(state=State.IN_PROGRESS)
        held.update(due_at=seat_deadline(visit.campaign), claim="")
