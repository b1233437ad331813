"""A visit's life, from its opening until it waits for approval."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.timezone import now

from db.bulk import change, insert
from db.states import transition
from hits.campaigns.surplus import trim_seats
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Enrolment, Hit, Visit
from jobs.models import due_in
from quality.checking.dealing import release

State = Visit.State
UNFINISHED = [State.OPEN, State.ABANDONED]
WENT_IDLE, STOPPED = "went_idle", "stopped"  # Keys in the details of a visit that ended early.
CONFIRMED = [State.SUBMITTED, State.APPROVED, State.REFUSED]
UNCONFIRMED = [State.OPEN, State.FINISHED, State.ABANDONED, State.RETURNED]


def idle_minutes(campaign: Campaign) -> int:
    return max(2 * campaign.seat_minutes, 60)


def idle_deadline(campaign: Campaign) -> datetime:
    return now() + timedelta(minutes=idle_minutes(campaign))


@transaction.atomic(savepoint=False)
def next_visit(visit: Visit) -> Visit:
    """Return the visit that a worker's next HIT belongs to: an invited one has one for each HIT."""
    if visit.state == State.ABANDONED:
        reopen(visit)
    elif visit.state != State.OPEN and marketplace_of(visit.campaign).is_invited:
        return _current_visit(visit.campaign, visit.enrolment) or visit
    return visit


@transaction.atomic
def invited_visit(campaign: Campaign, enrolment: Enrolment) -> Visit | None:
    """Return an invited worker's open visit, or a new one. With no work on offer, their last."""
    return _current_visit(campaign, enrolment) or enrolment.visits.order_by("pk").last()


def _current_visit(campaign: Campaign, enrolment: Enrolment) -> Visit | None:
    # Or two tabs could open a visit each. Take this lock before that of any visit.
    Enrolment.objects.select_for_update(no_key=True).filter(pk=enrolment.pk).exists()
    unfinished = campaign.visits.filter(state__in=UNFINISHED)
    if visit := unfinished.filter(enrolment=enrolment).first():
        visit.enrolment = enrolment
        reopen(visit)
        return visit
    return new_invited_visit(campaign, enrolment)


def new_invited_visit(campaign: Campaign, enrolment: Enrolment) -> Visit | None:
    """The caller has locked the enrolment, or ends its last visit in the same transaction."""
    if campaign.state == Campaign.State.RUNNING and not enrolment.blocked_at:
        return open_visit(campaign, enrolment, secrets.token_hex(8))
    return None


def open_visit(
    campaign: Campaign, enrolment: Enrolment, external_id: str, **fields: object
) -> Visit:
    visit = Visit(campaign=campaign, enrolment=enrolment, external_id=external_id, **fields)
    visit.due_at = idle_deadline(campaign)
    return insert(visit)


def take_place(campaign: Campaign) -> bool:
    market = marketplace_of(campaign)
    if market.pays_per_hit:
        return True
    free = Campaign.objects.filter(pk=campaign.pk, places_taken__lt=F("places"))
    # A marketplace that vouches for an arrival has a place for them, whatever our last count was.
    return free.update(places_taken=F("places_taken") + 1) == 1 or market.verifies_arrivals


def keep_open(visit: Visit) -> bool:
    """Lock the visit and put off its deadline. Return False if it is no longer open."""
    return change(visit, {"state": State.OPEN}, due_at=idle_deadline(visit.campaign), claim="")


def count_hit(visit: Visit) -> bool:
    """Lock the visit, count a HIT, and end it after its last. False: it is not as we read it."""
    done = visit.hits_done + 1
    is_last = done >= visit.campaign.hits_per_visit
    then = _ending(visit) if is_last else {"due_at": idle_deadline(visit.campaign), "claim": ""}
    still = {"state": State.OPEN, "hits_done": visit.hits_done}
    return change(visit, still, hits_done=done, **then)


@transaction.atomic
def reopen(visit: Visit) -> bool:
    """Let a worker who went idle carry on, if there is still a place for them."""
    deadline = idle_deadline(visit.campaign)
    if visit.campaign.state == Campaign.State.CLOSED or not transition(
        visit, State.ABANDONED, State.OPEN, due_at=deadline, claim=""
    ):
        return False
    if not take_place(visit.campaign):
        transition(visit, State.OPEN, State.ABANDONED, due_at=None)
    return visit.state == State.OPEN


def finish(visit: Visit) -> bool:
    """End an open visit whose worker has done all that we had for them."""
    return transition(visit, State.OPEN, **_ending(visit))


def _ending(visit: Visit) -> dict[str, Any]:
    if marketplace_of(visit.campaign).confirms_work:
        return {"state": State.FINISHED, "finished_at": now(), "due_at": None}
    return as_submitted(visit)


def as_submitted(visit: Visit) -> dict[str, Any]:
    """Column values that start the delay after which the work is approved."""
    delay = due_in(visit.campaign.approve_after_hours * 3600)
    return {"state": State.SUBMITTED, "finished_at": visit.finished_at or now(), **delay}


@transaction.atomic
def abandon(visit: Visit) -> None:
    """Free a visit's seat and place. Answers that it has submitted stay."""
    if not transition(visit, State.OPEN, State.ABANDONED, due_at=None):
        return
    free_current_seat(visit)
    if not marketplace_of(visit.campaign).pays_per_hit:
        taken = Campaign.objects.filter(pk=visit.campaign_id, places_taken__gt=0)
        taken.update(places_taken=F("places_taken") - 1)


@transaction.atomic
def end_idle(visit: Visit) -> None:
    """Work that was partly done waits for its marketplace like any other, so it can be paid."""
    visit.refresh_from_db(fields=["hits_done"])
    if not visit.hits_done:
        abandon(visit)
    else:
        end_early(visit, WENT_IDLE)


@transaction.atomic
def end_early(visit: Visit, why: str) -> None:
    """Finish a visit that its worker left with work still on offer, unless it has just changed."""
    ending = _ending(visit) | {"details": visit.details | {why: True}}
    if visit.state in UNFINISHED and transition(visit, visit.state, **ending):
        free_current_seat(visit)


def ran_out_of_work(visit: Visit) -> bool:
    """Someone whom we sent to the completion page for lack of work is owed their pay.

    Stopping, giving up the training, skipping HITs, going idle and being blocked lead to that page
    too. The reward covers HITs that those people did not do, so a person decides on it.
    """
    enrolment = visit.enrolment
    gave_up = not enrolment.trained_at and enrolment.attempts.exists()
    skipped = visit.assignments.filter(state=Assignment.State.SKIPPED).exists()
    left = gave_up or skipped or visit.details.keys() & {WENT_IDLE, STOPPED} or enrolment.blocked_at
    return visit.finished_at is not None and not left


@transaction.atomic
def end_visit(visit: Visit) -> None:
    """Finish a visit before its worker has done all of it."""
    if finish(visit):
        free_current_seat(visit)


def free_current_seat(visit: Visit) -> None:
    for assignment in visit.assignments.filter(state=Assignment.State.IN_PROGRESS):
        free_seat(assignment, Assignment.State.EXPIRED)


@transaction.atomic
def free_seat(assignment: Assignment, state: Assignment.State) -> None:
    if transition(assignment, Assignment.State.IN_PROGRESS, state, due_at=None):
        release(assignment.votes.all(), for_good=state == Assignment.State.SKIPPED)
        hit = Hit.objects.filter(pk=assignment.hit_id)
        hit.update(taken=F("taken") - 1)
        trim_seats(assignment.visit.campaign, hit)  # Fewer answers may be wanted by now.
