"""HITs whose lines have all been withdrawn. Whoever was at work on one is paid for it."""

from django.db import transaction
from django.db.models import (
    Aggregate,
    Count,
    Exists,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
)
from django.db.models.functions import Coalesce, Least

from corpus_text.errors import InputError
from hits.campaigns.surplus import trim_seats
from hits.checking.questions import CHECKING
from hits.models import Assignment, Campaign, Hit, HitItem, Passage
from hits.work.submitting import submit
from hits.work.visits import free_seat
from quality.models import Answer, Item, Vote

State = Assignment.State


@transaction.atomic
def withdraw_items(items: QuerySet[Item]) -> None:
    """Stop the work on them. A HIT goes on with its other lines, or is closed."""
    _withdraw_questions(items)
    affected = Hit.objects.filter(pk__in=HitItem.objects.filter(item__in=items).values("hit"))
    other_lines = HitItem.objects.filter(hit__in=affected).exclude(item__in=items)
    emptied = affected.exclude(pk__in=other_lines.values("hit"))
    # Seats are locked before HITs, as workers lock them, or the two could deadlock.
    unpaid = [
        seat
        for seat in Assignment.objects.filter(hit__in=emptied, state=State.IN_PROGRESS)
        if not _count_as_done(seat)
    ]
    for seat in unpaid:
        free_seat(seat, State.EXPIRED)
    for campaign in Campaign.objects.filter(pk__in=emptied.values("campaign")).order_by("pk"):
        trim_seats(campaign, emptied.filter(campaign=campaign), keep_none=True)


def _withdraw_questions(items: QuerySet[Item]) -> None:
    dealt = Assignment.objects.filter(
        pk__in=Vote.objects.filter(ballot__item__in=items).values("assignments")
    )
    others = Vote.objects.filter(assignments=OuterRef("pk")).exclude(ballot__item__in=items)
    end_seats(dealt.filter(~Exists(others)))


def end_seats(seats: QuerySet[Assignment]) -> None:
    """Pay for those in progress, which have lost all that they were dealt."""
    for seat in seats.filter(state=State.IN_PROGRESS).order_by("pk"):
        if not _count_as_done(seat):
            free_seat(seat, State.EXPIRED)


def forget_missed_answers(items: QuerySet[Item]) -> None:
    """For items that come back. Seats that were used without them will bring them no answer."""

    def total(rows: QuerySet, amount: Aggregate, item: str) -> Coalesce:
        own = rows.filter(**{item: OuterRef("pk")}).values(item)
        return Coalesce(Subquery(own.annotate(total=amount).values("total")), 0)

    free = total(HitItem.objects.all(), Sum(F("hit__seats") - F("hit__taken")), "item")
    at_work = Assignment.objects.filter(state=State.IN_PROGRESS)
    unjudged = Answer.objects.filter(verdict=None, mends=None)
    coming = total(at_work, Count("pk"), "hit__entries__item") + total(
        unjudged, Count("pk"), "item"
    )
    asked = items.filter(Exists(HitItem.objects.filter(item=OuterRef("pk"))))
    asked.update(quota=Least("quota", F("judged") + free + coming, output_field=IntegerField()))


def leave_empty_hit(seat: Assignment) -> bool:
    """Settle a seat on a HIT that has nothing left to ask. Return whether it counts as done."""
    if _was_cut_short(seat) and _count_as_done(seat):
        return True
    with transaction.atomic():
        free_seat(seat, State.SKIPPED)
        # Or the freed seat would be offered again. A passage's other versions may go on.
        if not Passage.objects.comparable().filter(item__entries__hit=seat.hit_id).exists():
            trim_seats(seat.visit.campaign, Hit.objects.filter(pk=seat.hit_id), keep_none=True)
    return False


def _was_cut_short(seat: Assignment) -> bool:
    """Whether lines were withdrawn while the worker had the seat, and not before they saw them."""
    withdrawn_since = HitItem.objects.filter(
        Q(item__line__document__withdrawn_at__gte=seat.started_at)
        | Q(item__line__rewrites__version__withdrawn_at__gte=seat.started_at),
        hit=seat.hit_id,
    )
    was_dealt = seat.hit.is_checking or hasattr(seat, "reading")
    return seat.state == State.IN_PROGRESS and (was_dealt or withdrawn_since.exists())


@transaction.atomic
def _count_as_done(seat: Assignment) -> bool:
    """Submit a seat with no answers. Return False if its worker could not have submitted it."""
    if seat.visit.enrolment.blocked_at:
        return False
    try:
        with transaction.atomic():
            is_new = submit(seat, [], kind=CHECKING if seat.hit.is_checking else None)
    except InputError:  # Its visit has ended, or it has just been given up.
        return False
    if is_new:  # A time would skew the measured pay.
        Assignment.objects.filter(pk=seat.pk).update(seconds=None)
    return True
