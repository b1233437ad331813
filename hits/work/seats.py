"""Handing out seats. No HIT is oversold, and no worker gets a line twice."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils.timezone import now

from db.bulk import insert, update_rows
from db.prepared import Given, Select
from db.states import transition
from hits.checking.elsewhere import saw_answers
from hits.checking.seats import checking_hit, deal
from hits.checking.supply import worth_asking
from hits.kinds import kind_of
from hits.models import Assignment, Campaign, Hit, HitItem, Visit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.work.stages import SHUT_OUT, Stage, stage_of
from hits.work.visits import UNFINISHED, keep_open, next_visit
from quality.models import Answer, Vote

State = Assignment.State
UNSENT = (State.IN_PROGRESS, State.EXPIRED)


def seat_deadline(campaign: Campaign) -> datetime:
    return now() + timedelta(minutes=campaign.seat_minutes)


@transaction.atomic(savepoint=False)
def take_seat(visit: Visit) -> Assignment | None:
    """Return the visit's seat in progress, taking one if need be. None means there is no work."""
    stage = stage_of(visit)
    if stage in SHUT_OUT or not keep_open(visit):
        return None
    seat = unsent_seat(visit)
    if seat and (seat.state == State.IN_PROGRESS or resume(seat)):
        return seat
    if stage is not Stage.READY:
        return None
    hits = _hits_for(visit)
    if "hit" in visit.details:  # The marketplace has already offered this very HIT.
        hits = hits.filter(pk=visit.details["hit"])
    elif seat := take_seat_ahead(visit):
        return seat
    if hit := hits.select_for_update(no_key=True).first():
        return _take(hit, visit)
    # Writing comes first, because nobody may write a line once they have seen an answer to it.
    if (found := checking_hit(visit)) and (seat := _take(found[0], visit)):
        deal(seat, found[1])
    return seat


def _take(hit: Hit, visit: Visit) -> Assignment | None:
    earlier = visit.enrolment.assignments.filter(hit=hit).first()
    return _take_again(visit, earlier) if earlier else _seat_on(hit, visit)


def take_seat_ahead(visit: Visit) -> Assignment | None:
    """For an open visit that the caller has locked, and that has no seat in progress.

    Looking past the worker's latest HIT costs the same however many they have done, and waits for
    nobody. Only when that finds nothing need they look at every open HIT, and wait their turn.
    """
    is_next = stage_of(visit) is Stage.READY and not kind_of(visit.campaign).picks_hits
    hits = _HIT_AHEAD.rows(**_who(visit)) if is_next else []
    return _seat_on(hits[0], visit) if hits else None


def unsent_seat(visit: Visit) -> Assignment | None:
    """Return the seat that the worker holds, or else their latest one if its time ran out."""
    seats = visit.assignments.all()
    if visit.state not in UNFINISHED:  # An invited worker may have gone on to a later visit.
        later = visit.campaign.visits.filter(enrolment=visit.enrolment_id, state__in=UNFINISHED)
        seats = Assignment.objects.filter(visit__in=later)
    seat = seats.order_by(Case(When(state=State.IN_PROGRESS, then=0), default=1), "-pk").first()
    return seat if seat and seat.state in UNSENT else None


def may_resume(seat: Assignment) -> bool:
    """Whether a seat whose time ran out is still free, and its work is still wanted of them."""
    visit = seat.visit
    if visit.campaign.state == Campaign.State.CLOSED or stage_of(visit) in SHUT_OUT:
        return False
    if not seat.hit.is_checking:
        return _hits_for(visit).filter(pk=seat.hit_id).exists()
    wanted = worth_asking(visit.campaign).filter(pk__in=seat.votes.values("ballot"))
    return Hit.objects.filter(HAS_FREE_SEAT, pk=seat.hit_id).exists() and wanted.exists()


@transaction.atomic
def resume(seat: Assignment) -> bool:
    """Give a worker back the seat that they were writing in, unless they hold another by now."""
    if not may_resume(seat) or not keep_open(visit := next_visit(seat.visit)):
        return False
    if held := visit.assignments.filter(state=State.IN_PROGRESS).first():
        if held == seat:  # In another tab, just now.
            seat.state, seat.visit = held.state, visit
        return held == seat
    if not _take_again(visit, seat):
        return False
    seat.votes.filter(state=Vote.State.LAPSED).update(state=Vote.State.ASKED)
    return True


def _hits_for(visit: Visit) -> QuerySet[Hit]:
    return kind_of(visit.campaign).open_hits(visit, _open_hits(**_who(visit)))


def _who(visit: Visit) -> dict[str, int]:
    person = {"author": visit.enrolment.author_id, "worker": visit.enrolment.worker_id}
    return {"campaign": visit.campaign_id, "enrolment": visit.enrolment_id, **person}


def _open_hits(campaign: Any, enrolment: Any, author: Any, worker: Any) -> QuerySet[Hit]:
    """HITs with a free seat that the worker has not skipped, and knows no answer to a line of."""
    answered = Answer.objects.filter(item=OuterRef("item"), author=author)
    known = Exists(answered) | saw_answers(worker, author)
    entries = HitItem.objects.filter(known, hit=OuterRef("pk"))
    seats = Assignment.objects.filter(enrolment=enrolment, hit=OuterRef("pk"))
    seated = seats.exclude(state=State.EXPIRED)
    writing = Hit.objects.filter(HAS_FREE_SEAT, campaign=campaign, is_checking=False)
    return writing.filter(~Exists(entries), ~Exists(seated))


def _hit_ahead() -> QuerySet[Hit]:
    own = Assignment.objects.filter(enrolment=Given("enrolment"))
    latest = Subquery(own.order_by("-hit").values("hit")[:1])
    hits = _open_hits(Given("campaign"), Given("enrolment"), Given("author"), Given("worker"))
    ahead = hits.filter(pk__gt=Coalesce(latest, 0, output_field=BigIntegerField()))
    return ahead.select_for_update(no_key=True, skip_locked=True).order_by("pk")[:1]


_HIT_AHEAD = Select(_hit_ahead)


def _seat_on(hit: Hit, visit: Visit) -> Assignment:
    """The HIT was found with a free seat, and is locked."""
    update_rows(Hit, ["taken"], [(1, hit.pk)], add=True)
    seat = Assignment(hit=hit, enrolment=visit.enrolment, visit=visit, started_at=now())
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
    return Hit.objects.filter(HAS_FREE_SEAT, pk=hit_id).update(taken=F("taken") + 1) == 1


@transaction.atomic
def keep_seat(visit: Visit) -> None:
    """A worker who is still writing does not lose their seat."""
    if keep_open(visit):
        seat = visit.assignments.filter(state=State.IN_PROGRESS)
        seat.update(due_at=seat_deadline(visit.campaign), claim="")
