"""Sending a payment: claim, commit, call, record, and ask before repeating. See docs/money.md."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.states import transition
from hits.marketplaces import marketplace_of, service_of
from hits.marketplaces.base import Status
from hits.marketplaces.errors import Declined, MarketError, NoReply, Unavailable
from hits.marketplaces.syncing import DECIDED, adopt
from hits.models import Campaign, Payment
from hits.money.approval import UNSENT, as_paid, cancel
from hits.work.visits import CONFIRMED
from jobs.claims import held
from jobs.models import due_in

State = Payment.State
CONFIRMATION_SECONDS, DOUBT_SECONDS = 60, 600
BONUS_SHOWS_WITHIN = timedelta(minutes=30)  # Prolific pays and lists a bonus "minutes later".
CANNOT_TELL = (
    "The marketplace cannot tell us whether this went out. We ask again every ten minutes. "
    "If it is in doubt after half an hour, look it up there, then mark it paid or send it again."
)
UNPAID = [State.PENDING, State.SENDING, State.UNKNOWN, State.FAILED]
IN_DOUBT_OR_FAILED = [State.UNKNOWN, State.FAILED]


def send(payment: Payment) -> None:
    """Take a claimed payment one step on."""
    if payment.state == State.SENDING:  # Its last claim went stale: the process died in the call.
        _move(payment, State.UNKNOWN, doubted_at=now())
    if payment.state not in (State.PENDING, State.UNKNOWN):
        return
    is_confirmed, is_settled = payment.visit.state in CONFIRMED, None
    if payment.state == State.UNKNOWN or (is_confirmed and payment.kind == Payment.Kind.BONUS):
        is_settled = _ask(payment)
    if is_settled:
        return
    if is_settled is None and payment.state == State.UNKNOWN:
        held([payment]).update(**due_in(DOUBT_SECONDS) | {"error": CANNOT_TELL})
    elif not is_confirmed:
        _move(payment, State.PENDING, **due_in(CONFIRMATION_SECONDS))
    elif _move(payment, State.SENDING):
        _call(payment)


def _call(payment: Payment) -> None:
    try:
        service_of(payment.campaign).send(payment)
    except Unavailable:
        _move(payment, State.PENDING)
        raise
    except NoReply:
        _move(payment, State.UNKNOWN, doubted_at=now())
        raise
    except Declined as error:
        _move(payment, State.FAILED, due_at=None, claim="", error=str(error))
        with suppress(MarketError):
            _ask(payment)  # It may have been declined because it was decided there already.
    else:
        transition(payment, UNPAID, **as_paid())


def _ask(payment: Payment) -> bool | None:
    """Return whether the marketplace has settled this payment, or None if it cannot tell."""
    service = service_of(payment.campaign)
    try:
        if payment.kind == Payment.Kind.BONUS:
            if not (payment.doubted_at or payment.campaign.was_restored):
                return False  # An equal bonus there is someone else's doing.
            if is_paid := service.has_bonus(payment):
                transition(payment, UNPAID, **as_paid())
            return is_paid
        status = service.status(payment.visit)
    except Declined:
        return None
    if status not in (*DECIDED, Status.RETURNED):
        return False
    adopt(payment.visit, status)
    return True


def _move(payment: Payment, state: Payment.State, **changes: Any) -> bool:
    """Change the state, unless another process has taken the payment over."""
    moved = held([payment]).filter(state=payment.state).update(state=state, **changes) == 1
    if moved:
        payment.state = state
    return moved


@transaction.atomic
def settle(payment: Payment, action: str) -> None:
    """Do what a person decided about a payment that failed or is in doubt."""
    row = Payment.objects.select_for_update().filter(pk=payment.pk)
    payment.refresh_from_db(from_queryset=row)
    if action not in actions_for(payment):
        if action == "send" and _may_be_on_its_way(payment):
            raise InputError("This bonus may still be on its way. Give it half an hour to show.")
        raise InputError(f"That cannot be done, because the payment is now {payment.state}.")
    if action == "paid":
        transition(payment, IN_DOUBT_OR_FAILED, **as_paid())
    elif action == "cancel":
        cancel(payment, UNSENT)
    else:
        due = due_in() if marketplace_of(payment.campaign).sends_money else {}
        transition(payment, IN_DOUBT_OR_FAILED, State.PENDING, **due)


def retry_failed(campaign: Campaign) -> int:
    """For a cause that they all share, such as an account that ran out of funds."""
    return campaign.payments.filter(state=State.FAILED).update(state=State.PENDING, **due_in())


def actions_for(payment: Payment) -> dict[str, str]:
    """Return what a person may do with a payment, and the words for each button."""
    if payment.state == State.UNKNOWN:
        must_wait = payment.campaign.is_frozen or _may_be_on_its_way(payment)
        again = {} if must_wait else {"send": "Send again"}
        return {"paid": "Mark paid", **again}
    if payment.state == State.FAILED:
        return {"send": "Retry", "paid": "Mark paid", "cancel": "Cancel"}
    if payment.state == State.PENDING and payment.visit.state not in CONFIRMED:
        return {"cancel": "Cancel"}
    return {}


def _may_be_on_its_way(payment: Payment) -> bool:
    if (payment.kind, payment.state) != (Payment.Kind.BONUS, State.UNKNOWN):
        return False
    return payment.doubted_at is not None and now() < payment.doubted_at + BONUS_SHOWS_WITHIN
