"""Telling a marketplace who has passed the training, and who is blocked."""

from hits.marketplaces import MTURK, marketplace_of
from hits.marketplaces.errors import Declined
from hits.models import Enrolment, Listing
from jobs.claims import still_claimed
from jobs.models import due_in

Standing = Enrolment.Standing


def qualify_soon(listing: Listing) -> None:
    if marketplace_of(listing.campaign).keeps_standing:
        trained = Enrolment.objects.filter(visits__listing=listing, trained_at__isnull=False)
        trained.filter(standing="", due_at=None, error="").update(**due_in())


def tell_standing(enrolment: Enrolment) -> None:
    campaign, worker_id = enrolment.campaign, enrolment.worker.external_id
    row = Enrolment.objects.filter(pk=enrolment.pk)
    try:
        if enrolment.blocked_at:
            row.update(standing=Standing.BLOCKED)  # First, in case the reply is lost.
            MTURK.block(campaign, worker_id)
            return
        if enrolment.standing == Standing.BLOCKED:
            MTURK.unblock(campaign, worker_id)
        if enrolment.trained_at:
            MTURK.qualify(campaign, worker_id)
        still_claimed([enrolment]).update(
            standing=Standing.QUALIFIED if enrolment.trained_at else ""
        )
    except Declined as error:  # Most likely no such worker exists, so a repeat would not help.
        still_claimed([enrolment]).update(due_at=None, claim="", error=str(error))
