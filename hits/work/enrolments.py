"""Bringing workers into a campaign, and keeping them out."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.timezone import now

from corpus_text.errors import InputError
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Enrolment, Invitation, Visit, Worker
from hits.work.visits import end_visit
from jobs.models import due_in
from jobs.removals import note_removals
from quality.models import Author
from web.links import public_url

MAX_INVITATIONS_AT_ONCE = 1000


def enrol(campaign: Campaign, external_id: str) -> Enrolment:
    return enrol_all(campaign, [external_id])[0]


@transaction.atomic
def enrol_all(campaign: Campaign, external_ids: Sequence[str]) -> list[Enrolment]:
    """Return the workers' enrolments, new or old, locked until the caller's transaction ends."""
    workers = _locked_workers(campaign.marketplace, external_ids)
    enrolled = {one.worker_id: one for one in campaign.enrolments.filter(worker__in=workers)}
    if newcomers := [worker for worker in workers if worker.pk not in enrolled]:
        trained_at = _trained_elsewhere(campaign, newcomers)
        authors = Author.objects.bulk_create(Author(pool_id=campaign.pool_id) for _ in newcomers)
        for worker, author in zip(newcomers, authors, strict=True):
            enrolled[worker.pk] = Enrolment(
                campaign=campaign,
                worker=worker,
                author=author,
                trained_at=trained_at.get(worker.pk),
            )
        Enrolment.objects.bulk_create(enrolled[worker.pk] for worker in newcomers)
    return [enrolled[worker.pk] for worker in workers]


def _locked_workers(marketplace: str, external_ids: Sequence[str]) -> list[Worker]:
    """Return a worker for each distinct id, in the order given."""
    # Rows are made and locked in one order, so that two callers cannot deadlock.
    new = (Worker(marketplace=marketplace, external_id=id_) for id_ in sorted(external_ids))
    Worker.objects.bulk_create(new, ignore_conflicts=True)
    workers = Worker.objects.filter(marketplace=marketplace, external_id__in=external_ids)
    by_id = {one.external_id: one for one in workers.select_for_update(no_key=True).order_by("pk")}
    return [by_id[id_] for id_ in dict.fromkeys(external_ids)]


def _trained_elsewhere(campaign: Campaign, workers: Sequence[Worker]) -> dict[int, datetime | None]:
    """Training is passed once, and counts for all the organiser's campaigns with the same one."""
    passed = Enrolment.objects.filter(
        worker__in=workers,
        trained_at__isnull=False,
        campaign__pool__kind=campaign.pool.kind,
        campaign__pool__owner=campaign.pool.owner_id,
    )
    rows = passed.values_list("worker", "campaign__training", "trained_at")
    return {worker: at for worker, training, at in rows if training == campaign.training}


@transaction.atomic
def invite(campaign: Campaign, names: Sequence[str] = (), count: int = 0) -> list[Invitation]:
    """Return a link for each name, and `count` for people with no name. A name has one link."""
    if not marketplace_of(campaign).is_invited:
        raise InputError("Workers come to this campaign from its marketplace.")
    if campaign.is_over:
        raise InputError(f"The campaign is {campaign.state}, so a new link would give no work.")
    if not 0 < len(names) + count <= MAX_INVITATIONS_AT_ONCE:
        raise InputError(f"Invite from 1 to {MAX_INVITATIONS_AT_ONCE:,} people at a time.")
    guests = [f"guest-{secrets.token_hex(5)}" for _ in range(count)]
    enrolments = enrol_all(campaign, [*names, *guests])
    new = (Invitation(enrolment=enrolment) for enrolment in enrolments)
    Invitation.objects.bulk_create(new, ignore_conflicts=True)
    return list(Invitation.objects.filter(enrolment__in=enrolments).order_by("enrolment"))


def set_blocked(enrolment: Enrolment, blocked: bool) -> None:
    """A blocked worker gets no more work. What they have earned is still paid."""
    enrolment.blocked_at = now() if blocked else None
    if blocked and not marketplace_of(enrolment.campaign).pays_per_hit:
        for visit in enrolment.visits.filter(state=Visit.State.OPEN):
            end_visit(visit)  # One reward covers the whole visit, so they need its way out.
    tell = due_in() if marketplace_of(enrolment.campaign).keeps_standing else {}
    with transaction.atomic():
        Enrolment.objects.filter(pk=enrolment.pk).update(blocked_at=enrolment.blocked_at, **tell)
        author = Author.objects.filter(pk=enrolment.author_id)
        note_removals("set_block" if blocked else "lifted_block", author)


def invitation_link(request: HttpRequest, enrolment: Enrolment) -> str | None:
    if not hasattr(enrolment, "invitation"):
        return None
    return public_url(request, reverse("work:join", args=[enrolment.invitation.token]))


def entry_link(request: HttpRequest, campaign: Campaign) -> str:
    """Return where the campaign's marketplace sends its workers."""
    return public_url(request, reverse("work:enter", args=[campaign.token]))
