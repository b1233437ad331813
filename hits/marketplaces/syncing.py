"""Bringing visits into line with what their marketplace says of them."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.states import transition
from hits.campaigns.supply import refit_seats
from hits.marketplaces import marketplace_of, service_of
from hits.marketplaces.base import Status, Submission
from hits.models import Campaign, Listing, Payment, Visit
from hits.money.approval import AT_REST, adopt_decision, cancel_unsent
from hits.money.disputes import DISPUTED, dispute
from hits.money.reserves import release_unused
from hits.work.enrolments import enrol
from hits.work.visits import (
    UNCONFIRMED,
    abandon,
    as_submitted,
    free_current_seat,
    idle_minutes,
    ran_out_of_work,
)

State = Visit.State
NO_WORK = "It was submitted there, but we hold no work for it. Approve it or refuse it."
PART_DONE = "It was submitted there before all its HITs were done. Approve it whole, or refuse it."
TIMED_OUT = "It was done here, but its time ran out there. To pay it, approve it there."
DECIDED = {Status.APPROVED: Payment.Kind.REWARD, Status.REJECTED: Payment.Kind.REFUSAL}
NOT_PAID = (Status.REJECTED, Status.RETURNED, Status.TIMED_OUT)
ERASED = "erased-"
GRACE_MINUTES = 10


def sync(listing: Listing) -> list[Status]:
    """Read every submission to a listing, and return their statuses."""
    campaign = listing.campaign
    submissions = service_of(campaign).submissions(listing)
    adopt_all(campaign, submissions, listing)
    if marketplace_of(campaign).lists_each_hit:
        # Mechanical Turk never reports a return. Past the time limit, nothing can be submitted.
        limit = now() - timedelta(minutes=idle_minutes(campaign) + GRACE_MINUTES)
        for visit in listing.visits.filter(state=State.FINISHED, finished_at__lt=limit):
            mark_returned(visit, [State.FINISHED])
        refit_seats(listing)
    return [submission.status for submission in submissions]


def adopt_all(
    campaign: Campaign, submissions: Sequence[Submission], listing: Listing | None = None
) -> int:
    """Return how many submissions were left out because they may be an erased worker's."""
    visits = (listing.visits if listing else campaign.visits).select_related("enrolment__worker")
    known = {(visit.enrolment.worker.external_id, visit.external_id): visit for visit in visits}
    decisions = campaign.payments.filter(
        visit__in=visits, key=Payment.DECISION, state=Payment.State.PAID
    )
    settled = dict(decisions.values_list("visit", "kind"))
    # We cannot tell an erased worker from a stranger, and must not store or count them again.
    has_erased = any(map(is_erased, known.values()))
    left_out = 0
    for worker_id, visit_id, status in submissions:
        visit = known.get((worker_id, visit_id))
        if visit is None and status in (Status.SUBMITTED, *DECIDED):
            if has_erased:
                left_out += 1
                continue
            visit = visit_for(campaign, worker_id, visit_id, listing)
        if visit is None:
            continue
        if settled.get(visit.pk) == Payment.Kind.REWARD and status in NOT_PAID:
            dispute(visit, status)
            continue
        if status in DECIDED and settled.get(visit.pk) == DECIDED[status]:
            if visit.error:  # The platform has come round.
                campaign.visits.filter(DISPUTED, pk=visit.pk).update(error="")
            continue
        visit.campaign = campaign
        try:
            adopt(visit, status)
        except InputError as error:  # Paid elsewhere, past the budget. It blocks no other.
            campaign.visits.filter(pk=visit.pk).update(error=str(error))
    if not marketplace_of(campaign).pays_per_hit:
        release_unused(campaign)
    return left_out


def erased_id(visit: Visit) -> str:
    """Return what stands for the marketplace's id once the visit's worker is erased."""
    return f"{ERASED}{visit.pk}"


def is_erased(visit: Visit) -> bool:
    return visit.external_id == erased_id(visit)


@transaction.atomic
def visit_for(
    campaign: Campaign, worker_id: str, visit_id: str, listing: Listing | None = None
) -> Visit:
    """Return the visit that a marketplace or a payout file names, making one if we have none."""
    new = {"campaign": campaign, "listing": listing, "state": State.ABANDONED}
    return enrol(campaign, worker_id).visits.get_or_create(external_id=visit_id, defaults=new)[0]


def adopt(visit: Visit, status: Status) -> None:
    if status in (Status.SUBMITTED, *DECIDED) and visit.state in UNCONFIRMED:
        _confirm(visit)
    if status in DECIDED:
        adopt_decision(visit, DECIDED[status])
    elif status == Status.RETURNED and visit.state != State.RETURNED:
        mark_returned(visit, list(State))
    elif status == Status.TIMED_OUT and visit.state == State.OPEN:
        abandon(visit)
    elif status == Status.TIMED_OUT and visit.state == State.FINISHED and not visit.error:
        transition(visit, State.FINISHED, State.FINISHED, error=TIMED_OUT)


@transaction.atomic
def _confirm(visit: Visit) -> None:
    visit.refresh_from_db(
        fields=["hits_done", "finished_at", "details"],
        from_queryset=Visit.objects.select_for_update(),
    )
    if visit.hits_done >= visit.campaign.hits_per_visit or ran_out_of_work(visit):
        transition(visit, UNCONFIRMED, **as_submitted(visit))
    else:
        why = PART_DONE if visit.hits_done else NO_WORK
        transition(
            visit, UNCONFIRMED, State.SUBMITTED, finished_at=now(), **AT_REST | {"error": why}
        )
    free_current_seat(visit)


@transaction.atomic
def mark_returned(visit: Visit, expected: list[State]) -> bool:
    """Free the seat of a visit that its marketplace will not pay. Its answers stay."""
    locked = Visit.objects.select_for_update().filter(pk=visit.pk, state__in=expected)
    may_be_paid = [Payment.State.SENDING, Payment.State.PAID]
    decision = visit.payments.filter(key=Payment.DECISION, state__in=may_be_paid)
    if not locked.exists() or decision.exists():
        return False
    transition(visit, expected, State.RETURNED, **AT_REST)
    free_current_seat(visit)
    cancel_unsent(visit)
    if visit.campaign.state == Campaign.State.CLOSED:  # Until then, its place goes to another.
        release_unused(visit.campaign)
    return True


def dismiss(visit: Visit) -> None:
    """Give up on work that the marketplace has not confirmed, so that its place is free again."""
    if not mark_returned(visit, [State.FINISHED]):
        raise InputError("This work is not waiting for its marketplace.")
    if visit.listing:
        refit_seats(visit.listing)
    release_unused(visit.campaign)
