"""Deciding to pay. Checks never refuse pay; only a person does, with a reason."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.states import transition
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Payment, Visit
from hits.money.budget import set_aside, spend, take_back
from hits.money.reserves import release_unused
from jobs.models import due_in

Kind, State = Payment.Kind, Payment.State
# A bonus for finished work waits until its marketplace confirms that work.
BONUS_KEY = "bonus:{}"
PAYABLE = (Visit.State.FINISHED, Visit.State.SUBMITTED, Visit.State.APPROVED)
UNSENT = [State.PENDING, State.FAILED]
AT_REST: dict[str, Any] = {"due_at": None, "claim": "", "error": ""}


def approve(visit: Visit) -> bool:
    """Return False if the visit was not waiting for a decision."""
    if is_approved := bool(approve_together(Visit.objects.filter(pk=visit.pk))):
        visit.refresh_from_db(fields=["state", *AT_REST])
    return is_approved


@transaction.atomic
def approve_together(visits: QuerySet[Visit]) -> int:
    """Approve all of one campaign's visits that wait for a decision, or none. Return how many."""
    waiting = list(_locked(visits.filter(state=Visit.State.SUBMITTED)).prefetch_related("listing"))
    if not waiting:
        return 0
    ids = [visit.pk for visit in waiting]
    Visit.objects.filter(pk__in=ids).update(state=Visit.State.APPROVED, **AT_REST)
    campaign = Campaign.objects.get(pk=waiting[0].campaign_id)
    for visit in waiting:
        visit.campaign = campaign
    _enter([_new_payment(v, Kind.REWARD, Payment.DECISION, *reward_and_fee(v)) for v in waiting])
    return len(waiting)


def _locked(visits: QuerySet[Visit]) -> QuerySet[Visit]:
    """Whoever locks many visits takes them in one order, so that two cannot deadlock."""
    return visits.select_for_update(no_key=True).order_by("pk")


def approve_now(visit: Visit) -> None:
    """For a person, who must learn if the work will not be paid. A repeat is a success."""
    if not approve(visit):
        visit.refresh_from_db(fields=["state"])
        if visit.state != Visit.State.APPROVED:
            raise InputError(f"Only submitted work can be approved, and this is {visit.state}.")


def reward_and_fee(visit: Visit) -> tuple[int, int]:
    campaign, seats = visit.campaign, visit.listing.places if visit.listing else 1
    cents = campaign.visit_reward_cents
    return cents, marketplace_of(campaign).fee_cents(campaign, cents, seats)


@transaction.atomic
def approve_all_soon(campaign: Campaign) -> int:
    """End the delay on all submitted work, except what waits for a person."""
    return _end_delay(on_the_timer(campaign))


@transaction.atomic
def approve_shown_soon(campaign: Campaign, count: int, last_due_at: datetime) -> int:
    """End the delay on the work that a page counted. Whatever came in since falls due later."""
    approved = _end_delay(on_the_timer(campaign).filter(due_at__lte=last_due_at))
    if approved > count:
        raise InputError("More work has come in since you opened that page. Nothing was approved.")
    return approved


def _end_delay(visits: QuerySet[Visit]) -> int:
    return Visit.objects.filter(pk__in=_locked(visits).values("pk")).update(**due_in())


def on_the_timer(campaign: Campaign) -> QuerySet[Visit]:
    return campaign.visits.filter(state=Visit.State.SUBMITTED, due_at__isnull=False)


@transaction.atomic
def refuse(visit: Visit, reason: str) -> None:
    market, enrolment = marketplace_of(visit.campaign), visit.enrolment
    shortest, length = market.shortest_refusal, len(reason.strip())
    if market.asks_to_return and not enrolment.trained_at and enrolment.attempts.exists():
        raise InputError(
            f"{market.title} forbids rejecting someone for failing the training. "
            "Ask them to return the submission, or approve it."
        )
    if not length:
        raise InputError("Give the worker a reason.")
    if length < shortest:
        raise InputError(
            f"This marketplace needs a reason of at least {shortest} characters, and yours has "
            f"{length}. Say what was wrong with the work."
        )
    if not transition(visit, Visit.State.SUBMITTED, Visit.State.REFUSED, **AT_REST):
        raise InputError("This work is no longer waiting for a decision.")
    record(visit, Kind.REFUSAL, Payment.DECISION, 0, 0, reason)
    release_unused(visit.campaign)


@transaction.atomic
def grant_bonus(visit: Visit, *, cents: int, reason: str, key: str) -> Payment:
    """A second call with the same key returns the first payment, so a repeat never pays twice."""
    if not Visit.objects.select_for_update().filter(pk=visit.pk, state__in=PAYABLE).exists():
        raise InputError("A bonus needs work that was finished and has not been refused.")
    if granted := bonus_under(visit, key):
        if granted.cents != cents:
            raise InputError("This work already has a bonus of another amount under the same key.")
        return granted
    return record_bonus(visit, BONUS_KEY.format(key), cents, reason)


def bonus_under(visit: Visit, key: str) -> Payment | None:
    return Payment.objects.filter(token=payment_token(visit.token, BONUS_KEY.format(key))).first()


def record_bonus(visit: Visit, key: str, cents: int, reason: str, **fields: Any) -> Payment:
    campaign = visit.campaign
    fee = marketplace_of(campaign).fee_cents(campaign, cents)
    set_aside(campaign, cents + fee)
    return record(visit, Kind.BONUS, key, cents, fee, reason, **fields)


@transaction.atomic
def adopt_decision(
    visit: Visit, kind: Payment.Kind, *, overrule: bool = False, **fields: Any
) -> None:
    """Record a reward or refusal that has already happened, whatever we had decided.

    A reward that was paid stays in the ledger, unless a person says to `overrule` it.
    """
    Visit.objects.select_for_update().filter(pk=visit.pk).exists()  # Only for its lock.
    ours = visit.payments.select_for_update().filter(key=Payment.DECISION).first()
    is_reward = kind == Kind.REWARD
    if ours and ours.state == State.PAID and (ours.kind == kind or not (is_reward or overrule)):
        return
    cents, fee = reward_and_fee(visit) if is_reward else (0, 0)
    state = Visit.State.APPROVED if is_reward else Visit.State.REFUSED
    transition(visit, list(Visit.State), state, **AT_REST)
    if ours is None:
        record(visit, kind, Payment.DECISION, cents, fee, **as_paid(), **fields)
    else:
        if ours.state != State.CANCELLED:
            take_back(visit.campaign, ours.cents + ours.fee_cents, release=False)
        spend(visit.campaign, cents + fee)
        # What was overruled must not turn up as its opposite in the payout file that listed it.
        other = {"kind": kind, "reason": "", "payout": None} if ours.kind != kind else {}
        visit.payments.filter(pk=ours.pk).update(cents=cents, fee_cents=fee, **other, **as_paid())
    if not is_reward:
        release_unused(visit.campaign)


def as_paid() -> dict[str, Any]:
    return {"state": State.PAID, "paid_at": now(), **AT_REST}


@transaction.atomic
def cancel(payment: Payment, expected: list[Payment.State]) -> bool:
    if not transition(payment, expected, State.CANCELLED, **AT_REST):
        return False
    cost = payment.cents + payment.fee_cents
    take_back(payment.campaign, cost, release=payment.kind == Kind.BONUS)
    return True


@transaction.atomic
def undo_decision(payment: Payment, expected: list[Payment.State], why: str) -> None:
    """Cancel a reward or refusal that did not go out, and put its visit before a person again."""
    visit = payment.visit
    Visit.objects.select_for_update().filter(pk=visit.pk).exists()  # Only for its lock.
    if cancel(payment, expected):
        decided = [Visit.State.APPROVED, Visit.State.REFUSED]
        transition(visit, decided, Visit.State.SUBMITTED, error=f"{why} Decide on it again.")
        release_unused(payment.campaign)


def cancel_unsent(visit: Visit) -> None:
    """For a returned visit. Its reward cannot have gone out, but a bonus in doubt may have."""
    for payment in visit.payments.all():
        cancel(payment, UNSENT if payment.kind == Kind.BONUS else [*UNSENT, State.UNKNOWN])


def record(
    visit: Visit, kind: str, key: str, cents: int, fee: int, reason: str = "", **fields: Any
) -> Payment:
    payment = _new_payment(visit, kind, key, cents, fee, reason, **fields)
    _enter([payment])
    return payment


def _enter(payments: Sequence[Payment]) -> None:
    """Put new payments of one campaign in its ledger, and count them against its budget."""
    if decided := [payment.visit_id for payment in payments if payment.key == Payment.DECISION]:
        # A decision that was undone gives way.
        undone = Payment.objects.filter(key=Payment.DECISION, state=State.CANCELLED)
        undone.filter(visit__in=decided).delete()
    spend(payments[0].campaign, sum(payment.cents + payment.fee_cents for payment in payments))
    Payment.objects.bulk_create(payments)


def _new_payment(
    visit: Visit, kind: str, key: str, cents: int, fee: int, reason: str = "", **fields: Any
) -> Payment:
    campaign, market = visit.campaign, marketplace_of(visit.campaign)
    start = {
        "token": payment_token(visit.token, key),
        # After a restore, the timer approves again what may have been paid since the backup.
        "state": State.UNKNOWN if campaign.is_frozen else State.PENDING,
        "doubted_at": now() if campaign.is_frozen else None,
        **(due_in() if market.sends_money else {}),
    }
    if not cents and not market.confirms_work:  # There is nothing to pay, and nobody to tell.
        start |= as_paid()
    return Payment(
        campaign=campaign,
        visit=visit,
        key=key,
        kind=kind,
        cents=cents,
        fee_cents=fee,
        currency=campaign.currency,
        reason=reason,
        **start | fields,
    )


def payment_token(visit_token: str, key: str) -> str:
    """Derived, so a payment that is made again after a restore has the token that went out."""
    return hashlib.sha256(f"{visit_token}:{key}".encode()).hexdigest()[:32]
