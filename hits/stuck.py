"""What is stuck between a campaign and its marketplace. Each message says what to do."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.timezone import now

from hits.marketplaces import marketplace_of
from hits.models import Campaign, Payment, Visit

SLOW_TO_CONFIRM = timedelta(minutes=30)


def stuck_money(campaign: Campaign) -> Iterator[str]:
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
