"""The hard budget. The database holds spent <= reserved <= budget."""

from django.db.models import F
from django.db.models.functions import Greatest

from corpus_text.errors import InputError
from hits.marketplaces import marketplace_of
from hits.models import Campaign
from web.templatetags.ui import money


def visit_cost_cents(campaign: Campaign, seats: int = 1) -> int:
    reward = campaign.visit_reward_cents
    return reward + marketplace_of(campaign).fee_cents(campaign, reward, seats)


def reserve(campaign: Campaign, cents: int) -> bool:
    """Set money aside before promising it. Return False if the budget has no room."""
    fits = Campaign.objects.filter(pk=campaign.pk, reserved_cents__lte=F("budget_cents") - cents)
    return fits.update(reserved_cents=F("reserved_cents") + cents) == 1


def set_aside(campaign: Campaign, cents: int) -> None:
    if not reserve(campaign, cents):
        raise over_budget(campaign, cents)


def spend(campaign: Campaign, cents: int) -> None:
    """Count a new payment, which was normally reserved when its work was offered."""
    fits = Campaign.objects.filter(pk=campaign.pk, spent_cents__lte=F("budget_cents") - cents)
    spent = F("spent_cents") + cents
    if not fits.update(spent_cents=spent, reserved_cents=Greatest("reserved_cents", spent)):
        raise over_budget(campaign, cents)


def take_back(campaign: Campaign, cents: int, *, release: bool) -> None:
    """Stop counting a payment. Unless released, its money stays set aside for another worker."""
    Campaign.objects.filter(pk=campaign.pk).update(
        spent_cents=F("spent_cents") - cents,
        reserved_cents=F("reserved_cents") - (cents if release else 0),
    )


def over_budget(campaign: Campaign, cents: int) -> InputError:
    cost = money(cents, campaign.currency)
    return InputError(
        f"This costs {cost}, which is more than the budget has left. Raise the budget."
    )


def set_budget(campaign: Campaign, cents: int) -> None:
    fits = Campaign.objects.filter(pk=campaign.pk, reserved_cents__lte=cents)
    changed = fits.update(budget_cents=cents)
    campaign.refresh_from_db(fields=["budget_cents", "reserved_cents"])
    if not changed:
        promised = money(campaign.reserved_cents, campaign.currency)
        raise InputError(f"{promised} is already promised, so the budget cannot be less.")
