"""Bringing workers into a campaign, and keeping them out."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.timezone import now

from corpus_text.errors import InputError
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Enrolment, Invitation, Visit, Worker
from hits.visits import end_visit
from jobs.models import due_in
from quality.models import Author
from web.links import public_url

MAX_INVITATIONS_AT_ONCE = 1000


@transaction.atomic
def enrol(campaign: Campaign, external_id: str) -> Enrolment:
    """Return the worker's enrolment, locked until the caller's transaction ends."""
    worker, _ = Worker.objects.select_for_update(no_key=True).get_or_create(
        marketplace=campaign.marketplace, external_id=external_id
    )
    if enrolment := worker.enrolments.filter(campaign=campaign).first():
        return enrolment
    # Training is passed once, and counts for all the organiser's campaigns that have the same one.
    passed = worker.enrolments.filter(
        trained_at__isnull=False,
        campaign__pool__kind=campaign.pool.kind,
        campaign__pool__owner=campaign.pool.owner_id,
    )
    trainings = passed.values_list("campaign__training", "trained_at")
    trained_at = next((at for training, at in trainings if training == campaign.training), None)
    author = Author.objects.create(pool_id=campaign.pool_id)
    return worker.enrolments.create(campaign=campaign, author=author, trained_at=trained_at)


@transaction.atomic
def invite(campaign: Campaign, names: Sequence[str] = (), count: int = 0) -> list[Invitation]:
    """Return a link for each name, and `count` for people with no name. A name has one link."""
    if not marketplace_of(campaign).is_invited:
        raise InputError("Workers come to this campaign from its marketplace.")
    if not 0 < len(names) + count <= MAX_INVITATIONS_AT_ONCE:
        raise InputError(f"Invite from 1 to {MAX_INVITATIONS_AT_ONCE} people at a time.")
    everyone = [*dict.fromkeys(names), *(f"guest-{secrets.token_hex(5)}" for _ in range(count))]
    return [Invitation.objects.get_or_create(enrolment=enrol(campaign, n))[0] for n in everyone]


def set_blocked(enrolment: Enrolment, blocked: bool) -> None:
    """A blocked worker gets no more work. What they have earned is still paid."""
    enrolment.blocked_at = now() if blocked else None
    if blocked and not marketplace_of(enrolment.campaign).pays_per_hit:
        for visit in enrolment.visits.filter(state=Visit.State.OPEN):
            end_visit(visit)  # One reward covers the whole visit, so they need its way out.
    tell = due_in() if marketplace_of(enrolment.campaign).keeps_standing else {}
    Enrolment.objects.filter(pk=enrolment.pk).update(blocked_at=enrolment.blocked_at, **tell)


def invitation_link(request: HttpRequest, enrolment: Enrolment) -> str | None:
    if not hasattr(enrolment, "invitation"):
        return None
    return public_url(request, reverse("work:join", args=[enrolment.invitation.token]))
