"""HITs whose lines have all been withdrawn. Whoever was at work on one is paid for it."""

from django.db import transaction
from django.db.models import F, QuerySet

from hits.models import Assignment, Hit, HitItem, Listing
from hits.publishing import look_soon
from hits.submitting import submit
from quality.models import Item


@transaction.atomic
def withdraw_items(items: QuerySet[Item]) -> None:
    """Prepare for the items' erasure. A HIT goes on with its other lines, or is closed."""
    affected = Hit.objects.filter(pk__in=HitItem.objects.filter(item__in=items).values("hit"))
    other_lines = HitItem.objects.filter(hit__in=affected).exclude(item__in=items)
    emptied = affected.exclude(pk__in=other_lines.values("hit"))
    for assignment in Assignment.objects.filter(hit__in=emptied, state=Assignment.State.HELD):
        count_as_done(assignment)
    emptied.update(seats=F("taken"))
    Assignment.objects.filter(hit__in=affected).update(comment="")  # It may quote the lines.
    for listing in Listing.objects.filter(hit__in=emptied):
        Listing.objects.filter(pk=listing.pk).update(hit=None)  # This takes it off offer.
        look_soon(listing)


def was_cut_short(assignment: Assignment) -> bool:
    """Whether lines were withdrawn under a held seat, and not before its worker could see them."""
    withdrawn_since = HitItem.objects.filter(
        hit=assignment.hit_id, item__line__document__withdrawn_at__gte=assignment.started_at
    )
    return assignment.state == Assignment.State.HELD and withdrawn_since.exists()


@transaction.atomic
def count_as_done(assignment: Assignment) -> None:
    """Submit a seat with no answers. It has no time either, which would skew the measured pay."""
    if submit(assignment, []):
        Assignment.objects.filter(pk=assignment.pk).update(seconds=None)
