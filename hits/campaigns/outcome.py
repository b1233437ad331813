"""What has become of a campaign's lines, beyond how many are done."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from documents.models import Document, is_withdrawn
from hits.campaigns.progress import LineCounts, is_done
from hits.kinds import kind_of
from hits.models import Campaign
from hits.models.campaigns import worth_buying
from quality.models import Item, Pool


class Outcome(NamedTuple):
    """`dropped` lines were withdrawn or corrected. The other figures are of the rest."""

    dropped: int
    asked: int
    is_finished: bool  # No more answers will be bought.
    unaccepted: int  # Lines with no accepted answer. Counted only once no more will come.


def outcome(campaign: Campaign, lines: LineCounts) -> Outcome:
    dropped = _dropped(campaign)
    gone = dropped.aggregate(all=Count("pk"), done=Count("pk", filter=is_done(campaign.pool)))
    asked = lines.items - gone["all"]
    is_finished = lines.items_done - gone["done"] == asked
    bare = campaign.pool.items.filter(accepted=0).exclude(pk__in=dropped)
    unaccepted = bare.count() if is_finished or campaign.is_over else 0
    return Outcome(gone["all"], asked, is_finished, unaccepted)


def _dropped(campaign: Campaign) -> QuerySet[Item]:
    items = campaign.pool.items.all()
    if campaign.pool.kind not in (Pool.Kind.RATE, Pool.Kind.READ):  # Those also follow versions.
        corrected = Document.objects.filter(supersedes__isnull=False).values("supersedes")
        changed = Document.objects.filter(is_withdrawn() | Q(pk__in=corrected))
        items = items.filter(line__document__in=changed)
    still_asked = kind_of(campaign).still_asked(campaign, worth_buying(items))
    return items.exclude(pk__in=still_asked.values("pk"))
