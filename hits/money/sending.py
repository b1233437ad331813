"""Sending a payment: claim, commit, call, record, and ask before repeating. See docs/money.md."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.states import transition
from hits.marketplaces import marketplace_of, service_of
from hits.marketplaces.base import Bonus, Status
from hits.marketplaces.errors import Declined, MarketError, NoReply, Unavailable
from hits.marketplaces.syncing import DECIDED, adopt
from hits.models import Campaign, Payment, Visit
from hits.money.approval import UNSENT, as_paid, cancel, undo_decision
from hits.money.reserves import release_unused
from hits.money.top_ups import unbook_twin
from hits.work.visits import CONFIRMED
from jobs.claims import still_claimed
from jobs.models import due_in

State = Payment.State
CONFIRMATION_SECONDS, DOUBT_SECONDS = 60, 600
BONUS_SHOWS_WITHIN = timedelta(minutes=30)  # Prolific pays and lists a bonus "minutes later".
CANNOT_TELL = (
    "The marketplace cannot tell us whether this went out. We ask again every ten minutes. "
    "If it is in doubt after half an hour, look it up there, then mark it paid or send it again."
)
LOOKS_ALIKE = (
    "The marketplace lists a bonus of this amount for this work. It may be this one, or one that "
    "was paid there by hand. Look it up there, then mark this one paid or send it."
)
UNPAID = [State.PENDING, State.SENDING, State.UNKNOWN, State.FAILED]
IN_DOUBT_OR_FAILED = [State.UNKNOWN, State.FAILED]


def send(payment: Payment) -> None:
    """Take a claimed payment one step on."""
    if payment.state == State.SENDING:  # Its last claim went stale: the process died in the call.
        payment.doubted_at = now()
        _move(payment, State.UNKNOWN, doubted_at=payment.doubted_at)
    if payment.state not in (State.PENDING, State.UNKNOWN):
        return
    is_confirmed, doubt = payment.visit.state in CONFIRMED, ""
    if payment.state == State.UNKNOWN or (is_confirmed and _may_have_gone_out(payment)):
        if (answer := _ask(payment)) is None:
            return
        # A person who sends it again has weighed the doubt already.
        is_news = answer == LOOKS_ALIKE and not payment.doubted_at
        doubt = answer if payment.state == State.UNKNOWN or is_news else ""
    if doubt:
        later = due_in(DOUBT_SECONDS) | {"error": doubt}
        _move(payment, State.UNKNOWN, doubted_at=payment.doubted_at or now(), **later)
    elif not is_confirmed:
        _move(payment, State.PENDING, **due_in(CONFIRMATION_SECONDS))
    elif _move(payment, State.SENDING):
        _call(payment)


def _may_have_gone_out(payment: Payment) -> bool:
    """Only a bonus does harm if repeated. After a restore, even its first try may be a repeat."""
    is_doubtful = payment.doubted_at is not None or payment.campaign.was_restored
    return payment.kind == Payment.Kind.BONUS and is_doubtful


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
        if payment.kind == Payment.Kind.REFUSAL:  # Unlike a lack of funds, this will not pass.
            undo_decision(payment, [State.FAILED], f"The refusal was declined. {error}")
    else:
        transition(payment, UNPAID, **as_paid())
        if payment.kind == Payment.Kind.REFUSAL:
            release_unused(payment.campaign)


def _ask(payment: Payment) -> str | None:
    """Return None if the marketplace has settled this payment, "" if not, or why it is in doubt."""
    service = service_of(payment.campaign)
    try:
        if payment.kind == Payment.Kind.BONUS:
            if (found := service.find_bonus(payment)) != Bonus.PAID:
                return {Bonus.UNPAID: "", Bonus.ALIKE: LOOKS_ALIKE}.get(found, CANNOT_TELL)
            transition(payment, UNPAID, **as_paid())
            return None
        status = service.status(payment.visit)
    except Declined:
        return CANNOT_TELL
    if status not in (*DECIDED, Status.RETURNED):
        return ""
    adopt(payment.visit, status)
    return None


def _move(payment: Payment, state: Payment.State, **changes: Any) -> bool:
    """Change the state, unless another process has taken the payment over."""
    moved = still_claimed([payment]).filter(state=payment.state).update(state=state, **changes) == 1
    if moved:
        payment.state = state
    return moved


@transaction.atomic
def settle(payment: Payment, action: str) -> None:
    """Do what a person decided about a payment that failed or is in doubt."""
    Visit.objects.select_for_update().filter(pk=payment.visit_id).exists()  # Only for its lock.
    row = Payment.objects.select_for_update().filter(pk=payment.pk)
    payment.refresh_from_db(from_queryset=row)
    if action not in actions_for(payment):
        if action == "send" and _may_be_on_its_way(payment):
            raise InputError("This bonus may still be on its way. Give it half an hour to show.")
        raise InputError(f"That cannot be done, because the payment is now {payment.state}.")
    if action == "paid":
        transition(payment, IN_DOUBT_OR_FAILED, **as_paid())
        unbook_twin(payment)
        release_unused(payment.campaign)
    elif action == "cancel" and payment.key == Payment.DECISION:
        undo_decision(payment, UNSENT, f"Its {payment.kind} was cancelled.")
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
