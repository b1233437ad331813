"""Where a person and a marketplace must settle a visit between them."""

from django.db import transaction
from django.db.models import Q

from corpus_text.errors import InputError
from db.states import transition
from hits.marketplaces import PROLIFIC, marketplace_of
from hits.marketplaces.base import Status
from hits.marketplaces.errors import MarketError
from hits.models import Payment, Visit
from hits.money.approval import AT_REST, adopt_decision

State = Visit.State
DISPUTED = Q(state=State.APPROVED, details__has_key="dispute") & ~Q(error="")
ASKED = (
    "You asked them to return it. If they do not, approve it or refuse it. "
    "Prolific approves it itself after 21 days."
)


def dispute(visit: Visit, status: Status) -> None:
    """The ledger says paid, and the marketplace says not. Ask a person, once for each status."""
    if visit.details.get("dispute") != status:
        error = f"Its reward is recorded as paid, but the platform now says “{status}”."
        details = visit.details | {"dispute": status}
        transition(visit, State.APPROVED, State.APPROVED, details=details, error=error)


@transaction.atomic
def resolve(visit: Visit, *, was_paid: bool) -> None:
    if not Visit.objects.filter(DISPUTED, pk=visit.pk).update(error=""):
        raise InputError("This work's pay is not in dispute.")
    if not was_paid:
        adopt_decision(visit, Payment.Kind.REFUSAL, overrule=True)


def ask_to_return(visit: Visit, reason: str) -> None:
    """Take the work off the timer and send its worker the request. A repeat sends nothing."""
    if not marketplace_of(visit.campaign).asks_to_return:
        raise InputError("This marketplace cannot ask a worker to return their work.")
    waiting = Visit.objects.filter(pk=visit.pk, state=State.SUBMITTED)
    if waiting.exclude(error=ASKED).update(**AT_REST | {"error": ASKED}):
        try:
            PROLIFIC.ask_to_return(visit, reason)
        except MarketError as error:
            waiting.update(error=f"Your request to return it may not have been sent. {error}")
            raise
    elif not waiting.exists():
        raise InputError("This work is no longer waiting for a decision.")
