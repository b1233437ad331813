"""Taking in a HIT's answers."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.bulk import change
from hits.kinds import kind_of
from hits.kinds.base import Asking
from hits.models import Assignment, Campaign, Visit
from hits.work.seats import occupy
from hits.work.visits import STOPPED, count_hit, free_current_seat, reopen

State = Assignment.State


def why_gone(visit: Visit) -> str:
    if STOPPED in visit.details:
        return "You chose to stop before you sent this HIT."
    if visit.state == Visit.State.RETURNED:
        return "This work was returned, or its time ran out."
    return "The time for this HIT ran out, and we had to give it up. We are sorry."


@transaction.atomic(savepoint=False)
def submit(
    assignment: Assignment, replies: Sequence[Any], comment: str = "", kind: Asking | None = None
) -> bool:
    """Store the replies. Return False for a repeat, which rolls the transaction back.

    A late submit counts if its seat is still free, and its money has not been freed by a close.
    """
    visit = assignment.visit
    seconds = (now() - assignment.started_at).total_seconds()
    done = {"state": State.SUBMITTED, "seconds": seconds, "comment": comment, "due_at": None}
    counted = count_hit(visit) or _count_afresh(visit)
    if not (counted and change(assignment, {"state": State.IN_PROGRESS}, **done)):
        assignment.refresh_from_db(fields=["state"])
        if assignment.state == State.SUBMITTED:
            transaction.set_rollback(True)
            return False
        if not (
            counted
            and visit.campaign.state != Campaign.State.CLOSED
            and change(assignment, {"state": State.EXPIRED}, **done)
            and occupy(assignment.hit_id)
        ):
            raise InputError(why_gone(visit))
        free_current_seat(visit)  # Taken in another tab, and now one more than the visit pays for.

    (kind or kind_of(visit.campaign)).store(assignment, replies, seconds)
    return True


def _count_afresh(visit: Visit) -> bool:
    """The visit has gone idle, or another tab has moved it on."""
    locked = Visit.objects.select_for_update(no_key=True)
    visit.refresh_from_db(fields=["state", "hits_done"], from_queryset=locked)
    reopen(visit)
    return count_hit(visit)
