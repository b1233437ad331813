"""Letting an organiser choose, before the launch, which of a draft's items are asked."""

from typing import Any

from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When

from accounts.models import User
from corpus_text.errors import InputError
from documents.models import Document
from hits.campaigns.planning import recount
from hits.models import Campaign
from quality.models import Item, Pool, Repeat
from quality.models.pools import item_within


def listed_items(
    campaign: Campaign, user: User, *, q: str = "", document: str = "", ticked: bool | None = None
) -> QuerySet[Item]:
    """Return, in reading order, those whose text the user may read."""
    items = campaign.pool.items.filter(item_within("pk", Document.objects.readable_by(user)))
    filters = [
        Q(text__icontains=q) if q else Q(),
        item_within("pk", Document.objects.filter(name=document)) if document else Q(),
        Q() if ticked is None else Q(is_ticked=ticked),
    ]
    return items.filter(*filters).order_by("pk")


@transaction.atomic
def tick(campaign: Campaign, items: QuerySet[Item], *, ticked: bool) -> int:
    """Return how many changed."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    if campaign.state != Campaign.State.DRAFT:
        raise InputError("Lines can be ticked and unticked only while the campaign is a draft.")
    if campaign.pool.kind == Pool.Kind.READ:
        raise InputError("A reader study asks all its passages. Remove one to leave it out.")
    changed = items.filter(pool=campaign.pool_id, is_ticked=not ticked).update(is_ticked=ticked)
    recount(campaign)
    return changed


def with_places(items: QuerySet[Item], user: User) -> QuerySet[Any]:
    """Say where each stands, unless that is in a document which the user may not read."""
    readable = Q(line__document__in=Document.objects.readable_by(user))
    paths = {
        "document": "line__document__name",
        "title": "line__document__title",
        "number": "line__number",
        "headings": "context__headings",
    }
    return items.annotate(**{n: Case(When(readable, then=F(path))) for n, path in paths.items()})


def draft_documents(campaign: Campaign, user: User) -> QuerySet[Document]:
    own = campaign.pool.items.values("line__document")
    repeats = Repeat.objects.filter(item__pool=campaign.pool_id).values("line__document")
    asked = Document.objects.readable_by(user).filter(Q(pk__in=own) | Q(pk__in=repeats))
    return asked.order_by("pk")
