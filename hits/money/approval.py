"""Deciding to pay. Checks never refuse pay; only a person does, with a reason."""

import hashlib

from django.db import transaction

from corpus_text.errors import InputError
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Payment, Visit
from hits.money.budget import over_budget, reserve, spend
from jobs.models import due_in
from jobs.states import transition

PAYABLE = (Visit.State.SUBMITTED, Visit.State.APPROVED)


@transaction.atomic
def approve(visit: Visit) -> bool:
    """Return False if the visit was not waiting for a decision."""
    if not transition(visit, Visit.State.SUBMITTED, Visit.State.APPROVED, due_at=None):
        return False
    campaign = visit.campaign
    seats = visit.assignments.values_list("hit__seats", flat=True).first() or 1
    cents = campaign.visit_reward_cents
    fee = marketplace_of(campaign).fee_cents(campaign, cents, seats)
    _record(visit, Payment.Kind.REWARD, Payment.DECISION, cents, fee)
    return True


def approve_all_soon(campaign: Campaign) -> int:
    """End the delay on all submitted work, so that the next job approves it."""
    return campaign.visits.filter(state=Visit.State.SUBMITTED).update(**due_in())


@transaction.atomic
def refuse(visit: Visit, reason: str) -> None:
    if not reason.strip():
        raise InputError("Give the worker a reason.")
    if not transition(visit, Visit.State.SUBMITTED, Visit.State.REFUSED, due_at=None):
        raise InputError("This work is no longer waiting for a decision.")
    _record(visit, Payment.Kind.REFUSAL, Payment.DECISION, 0, 0, reason)


@transaction.atomic
def grant_bonus(visit: Visit, *, cents: int, reason: str, key: str) -> Payment:
    """A second call with the same key returns the first payment, so a repeat never pays twice."""
    if not Visit.objects.select_for_update().filter(pk=visit.pk, state__in=PAYABLE).exists():
        raise InputError("A bonus needs work that was submitted and has not been refused.")
    key = f"bonus:{key}"
    if granted := visit.payments.filter(key=key).first():
        if granted.cents != cents:
            raise InputError("This work already has a bonus of another amount under the same key.")
        return granted
    campaign = visit.campaign
    fee = marketplace_of(campaign).fee_cents(campaign, cents)
    if not reserve(campaign, cents + fee):
        raise over_budget(campaign, cents + fee)
    return _record(visit, Payment.Kind.BONUS, key, cents, fee, reason)


def _record(visit: Visit, kind: str, key: str, cents: int, fee: int, reason: str = "") -> Payment:
    campaign = visit.campaign
    spend(campaign, cents + fee)
    return Payment.objects.create(
        campaign=campaign,
        visit=visit,
        key=key,
        # Derived, so a payment that is made again after a restore has the token that went out.
        token=hashlib.sha256(f"{visit.token}:{key}".encode()).hexdigest()[:32],
        kind=kind,
        cents=cents,
        fee_cents=fee,
        currency=campaign.currency,
        reason=reason,
        **due_in() if marketplace_of(campaign).sends_money else {},
    )
