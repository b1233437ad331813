"""The jobs of this package."""

import logging

from django.db import transaction

from hits.campaigns import finish_closing
from hits.models import Assignment, Campaign, Visit
from hits.money.approval import approve
from hits.planning import prepare
from hits.supply import supply
from hits.visits import end_idle, free_seat
from jobs.claims import held, work_on
from jobs.schedule import Lane, job

logger = logging.getLogger(__name__)


@job(every=1, lane=Lane.SLOW)
def prepare_campaigns() -> bool:
    campaigns = Campaign.objects.select_related("pool")
    return work_on(campaigns, lambda rows: prepare(*rows), lease_seconds=300)


@job(every=2)
def supply_hits() -> bool:
    more = False
    for campaign in Campaign.objects.filter(state=Campaign.State.RUNNING, is_frozen=False):
        try:
            more |= supply(campaign)
        except Exception:
            logger.exception("Could not supply campaign %s", campaign.pk)
    for campaign in Campaign.objects.filter(state=Campaign.State.CLOSING):
        finish_closing(campaign)
    return more


@job(every=5)
def expire_seats() -> bool:
    return work_on(Assignment.objects.all(), _expire, batch=20)


def _expire(assignments: list[Assignment]) -> None:
    for assignment in assignments:
        with transaction.atomic():
            # A worker who has just shown a sign of life has voided the claim.
            if held([assignment]).select_for_update().exists():
                free_seat(assignment, Assignment.State.EXPIRED)


@job(every=5)
def settle_visits() -> bool:
    """End idle visits, and approve the work that nobody refused in time."""
    return work_on(Visit.objects.select_related("campaign"), _settle, batch=20)


def _settle(visits: list[Visit]) -> None:
    for claimed in visits:
        with transaction.atomic():
            state = held([claimed]).select_for_update().values_list("state", flat=True).first()
            if state == Visit.State.OPEN:
                end_idle(claimed)
            elif state == Visit.State.SUBMITTED:
                approve(claimed)
