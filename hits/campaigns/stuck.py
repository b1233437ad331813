"""What is stuck in a campaign. Each message says what to do."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max, QuerySet
from django.utils.timezone import now

from hits.checking.supply import worth_asking
from hits.marketplaces import marketplace_of
from hits.marketplaces.prolific import floor_cents_per_hour
from hits.models import Campaign, Payment, Visit
from hits.models.campaigns import HAS_FREE_SEAT, worth_buying
from hits.models.work import seats_in_progress
from hits.money.budget import visit_cost_cents
from quality.pools.authors import is_paused
from web.templatetags.ui import money

SLOW_TO_CONFIRM = timedelta(minutes=30)
QUIET = timedelta(hours=1)


def what_is_stuck(campaign: Campaign, hourly_cents: int | None) -> list[str]:
    """`hourly_cents` is the measured pay, once there is enough work to measure it."""
    stuck = list(_with_the_marketplace(campaign))
    if campaign.error:
        stuck.append(f"Making HITs or closing failed, and we keep trying. {campaign.error}")
    if campaign.state == Campaign.State.RUNNING:
        stuck += _with_the_seats(campaign)
    if hourly_cents and hourly_cents < floor_cents_per_hour(campaign.currency):
        rate = money(hourly_cents, campaign.currency)
        stuck.append(f"Workers earn only {rate} an hour. Make it up with bonuses on the Work tab.")
    return stuck


def _with_the_seats(campaign: Campaign) -> Iterator[str]:
    has_free_seats = campaign.hits.filter(HAS_FREE_SEAT).exists()
    needs_places = has_free_seats and campaign.places == campaign.places_taken > 0
    needs_money = needs_places or worth_buying(campaign.pool.items.filter(shortfall__gt=0)).exists()
    if needs_money and campaign.free_cents < visit_cost_cents(campaign) * campaign.pool.wanted:
        yield "Some lines need more answers than the budget can buy. Raise it below."
    elif campaign.free_cents < visit_cost_cents(campaign) and _lacks_checkers(campaign):
        yield "Some answers wait for checkers whom the budget cannot pay. Raise it below."
    if has_free_seats and (paused := _count_paused(campaign)):
        yield (
            f"Paused workers, who get no HITs: {paused:,}. Review their held answers, or resume "
            "them under Review, Workers."
        )
    if has_free_seats and _is_quiet(campaign):
        yield (
            "Seats are free, but nobody has started in the last hour. A worker answers a line only "
            "once, so the campaign may need new people."
        )


def _lacks_checkers(campaign: Campaign) -> bool:
    on_offer = campaign.hits.filter(HAS_FREE_SEAT, is_checking=True)
    return worth_asking(campaign).exists() and not on_offer.exists()


def _count_paused(campaign: Campaign) -> int:
    authors = campaign.pool.authors.filter(enrolment__blocked_at=None)
    return sum(map(is_paused, authors.only("pool", "paused", "accepted", "judged")))


def _is_quiet(campaign: Campaign) -> bool:
    since = now() - QUIET
    if campaign.launched_at is None or campaign.launched_at > since:
        return False
    latest = campaign.visits.aggregate(pk=Max("pk"))["pk"]
    has_begun = Visit.objects.filter(pk=latest, started_at__gt=since).exists()
    return not (has_begun or seats_in_progress(campaign).exists())


def _with_the_marketplace(campaign: Campaign) -> Iterator[str]:
    visits, payments = campaign.visits, campaign.payments
    if campaign.is_frozen:
        yield "After a restore, nothing is paid or published. Reconcile on the Money tab."
    elif payments.filter(state__in=[Payment.State.UNKNOWN, Payment.State.FAILED]).exists():
        yield "Some payments failed or are in doubt. Settle them on the Money tab."
    if error := _first_error(payments.filter(state=Payment.State.PENDING)):
        yield f"Payments are delayed, and we keep trying. {error}"
    if error := _first_error(campaign.listings.all()):
        yield f"The marketplace is not in step with this campaign, and we keep trying. {error}"
    if error := _first_error(campaign.enrolments.filter(blocked_at__isnull=False)):
        yield f"A block holds here, but has not reached the marketplace. {error}"
    if visits.exclude(error="").exists():
        yield "Some work needs your decision. On the Work tab, show “Needing a decision”."
    unconfirmed = visits.filter(state=Visit.State.FINISHED)
    if not marketplace_of(campaign).sends_money and unconfirmed.exists():
        yield "Finished work is not paid until you match it with an export, on the Work tab."
    elif unconfirmed.filter(finished_at__lt=now() - SLOW_TO_CONFIRM, error="").exists():
        yield (
            "Some people finished here and have not submitted at the marketplace, so they are not "
            "paid yet. On the Work tab, show “Not confirmed”."
        )


def _first_error(rows: QuerySet) -> str | None:
    return rows.exclude(error="").values_list("error", flat=True).first()
