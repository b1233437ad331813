"""The ledger."""

from typing import Self

from django.db import models

from hits.models.campaigns import Campaign
from hits.models.work import Visit
from jobs.models import Due


class Payout(models.Model):
    """A file of payments that the organiser makes by hand. A payment is in one at most."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="payouts")
    created_at = models.DateTimeField(auto_now_add=True)


class PaymentQuerySet(models.QuerySet["Payment"]):
    def bonuses_out(self) -> Self:
        """Those that have gone out, or may have."""
        out = [Payment.State.SENDING, Payment.State.UNKNOWN, Payment.State.PAID]
        return self.filter(kind=Payment.Kind.BONUS, state__in=out)


class Payment(Due):
    """An instruction to a marketplace. A due one is waiting to be sent, or asked about."""

    # A visit's reward and its refusal share this key, so it can never have both, or two.
    DECISION = "decision"
    PAID_THERE = "there:"  # Begins the key of a bonus that was paid at the marketplace itself.

    class Kind(models.TextChoices):
        REWARD = "reward"
        BONUS = "bonus"
        REFUSAL = "refusal"

    class State(models.TextChoices):
        PENDING = "pending"
        SENDING = "sending"
        UNKNOWN = "unknown"  # It may have gone out. Ask the marketplace, then a person.
        PAID = "paid"
        FAILED = "failed"  # It surely did not go out.
        CANCELLED = "cancelled"  # It never will, and its money is back in the budget.

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="payments", db_index=False)
    visit = models.ForeignKey(Visit, models.PROTECT, related_name="payments", db_index=False)
    key = models.CharField(max_length=64)
    token = models.CharField(max_length=32, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    cents = models.PositiveIntegerField()
    fee_cents = models.PositiveIntegerField()
    currency = models.CharField(max_length=3)
    reason = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    payout = models.ForeignKey(Payout, models.PROTECT, null=True, related_name="payments")
    created_at = models.DateTimeField(auto_now_add=True)
    doubted_at = models.DateTimeField(null=True, blank=True)  # When it last became unknown.
    paid_at = models.DateTimeField(null=True, blank=True)

    objects = PaymentQuerySet.as_manager()

    class Meta(Due.Meta):
        constraints = [models.UniqueConstraint(fields=["visit", "key"], name="one_payment")]
        indexes = [
            *Due.Meta.indexes,
            models.Index(fields=["campaign", "state"], name="payment_state"),
        ]
