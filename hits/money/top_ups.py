"""Booking the pay that was added on Prolific itself: a higher reward, and bonuses."""

from collections import Counter

from django.core.cache import cache
from django.db import transaction
from django.db.models import Sum

from hits.marketplaces import PROLIFIC
from hits.marketplaces.syncing import is_erased
from hits.models import Campaign, Listing, Payment, Visit
from hits.models.campaigns import new_token
from hits.money.approval import as_paid, record_bonus
from hits.money.budget import set_aside, spend, take_back, visit_cost_cents
from hits.money.reserves import covered_places

SEARCH_SECONDS = 600  # Finding a bonus takes a call for each submission, so it is done seldom.


def book_top_ups(listing: Listing) -> None:
    """Raise InputError if the budget has no room for them."""
    campaign = listing.campaign
    if (reward := PROLIFIC.reward_cents(listing)) > campaign.visit_reward_cents:
        _raise_reward(campaign, reward)
    known = campaign.payments.bonuses_out().aggregate(all=Sum("cents", default=0))["all"]
    unknown = PROLIFIC.bonus_cents(listing) - known
    if unknown > 0 and cache.add(f"bonuses:{listing.token}:{unknown}", True, SEARCH_SECONDS):
        try:
            for visit in listing.visits.all():
                if not is_erased(visit):
                    _book_bonuses(visit, PROLIFIC.bonuses(visit))
        except Exception:
            cache.delete(f"bonuses:{listing.token}:{unknown}")
            raise


@transaction.atomic
def _raise_reward(campaign: Campaign, cents: int) -> None:
    """Prolific pays the new reward to everyone, even those whom it has paid already."""
    rewards = campaign.payments.filter(kind=Payment.Kind.REWARD).exclude(
        state=Payment.State.CANCELLED
    )
    list(rewards.select_for_update().values_list("pk"))  # Before the campaign, as senders lock.
    fresh = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    before = visit_cost_cents(fresh)
    fresh.top_up_cents += max(cents - fresh.visit_reward_cents, 0)
    fresh.save(update_fields=["top_up_cents"])
    rise = visit_cost_cents(fresh) - before
    raised = rewards.update(cents=cents, fee_cents=PROLIFIC.fee_cents(fresh, cents))
    is_closed = fresh.state == Campaign.State.CLOSED
    waiting = fresh.visits.filter(state=Visit.State.SUBMITTED).count()
    set_aside(fresh, rise * max(raised + waiting, 0 if is_closed else covered_places(fresh)))
    spend(fresh, rise * raised)
    campaign.top_up_cents = fresh.top_up_cents


@transaction.atomic
def _book_bonuses(visit: Visit, listed: list[int]) -> None:
    Visit.objects.select_for_update().filter(pk=visit.pk).exists()  # Only for its lock.
    known = Counter(visit.payments.bonuses_out().values_list("cents", flat=True))
    for cents in (Counter(listed) - known).elements():
        key = Payment.PAID_THERE + new_token()
        record_bonus(visit, key, cents, "Paid on Prolific itself.", **as_paid())


def unbook_twin(bonus: Payment) -> None:
    """A person says that this bonus went out, so an equal one that we found there may be it.

    If Prolific has paid both, the next search books the other again.
    """
    booked = bonus.visit.payments.filter(key__startswith=Payment.PAID_THERE, cents=bonus.cents)
    if bonus.kind == Payment.Kind.BONUS and (twin := booked.first()):
        take_back(bonus.campaign, twin.cents + twin.fee_cents, release=True)
        twin.delete()
