"""Totals of what was paid, like Table 4 of Pellow and Eskenazi (2014)."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from hits.models import Campaign, Payment, Visit


class Ledger(NamedTuple):
    rewards: int
    reward_cents: int
    bonuses: int
    bonus_cents: int
    fee_cents: int
    unpaid_cents: int

    @property
    def total_cents(self) -> int:
        return self.reward_cents + self.bonus_cents + self.fee_cents


def ledger(payments: QuerySet[Payment]) -> Ledger:
    reward, bonus = Q(kind=Payment.Kind.REWARD), Q(kind=Payment.Kind.BONUS)
    totals = payments.exclude(state=Payment.State.CANCELLED).aggregate(
        rewards=Count("pk", filter=reward),
        rewarded=Sum("cents", filter=reward, default=0),
        bonuses=Count("pk", filter=bonus),
        granted=Sum("cents", filter=bonus, default=0),
        fees=Sum("fee_cents", default=0),
        unpaid=Sum("cents", filter=~Q(state=Payment.State.PAID), default=0),
    )
    return Ledger(*totals.values())


def unapproved_cents(campaign: Campaign) -> int:
    """Return the rewards of submitted work, which is owed and not yet in the ledger."""
    return campaign.visits.filter(state=Visit.State.SUBMITTED).count() * campaign.visit_reward_cents
