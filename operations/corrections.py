"""Giving a published correction the work that was done on the document that it corrects."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from documents.briefs import brief_of
from documents.models import CarryOver, Document, Version
from documents.publishing.carrying import carry_version, uncarried_versions, unchanged_lines
from documents.publishing.lineage import lock_lineage
from hits.campaigns.planning import add_lines
from hits.models import Campaign
from jobs.claims import renew
from jobs.models import due_in
from quality.briefs import judge_again
from quality.models import Item, Repeat
from quality.verdicts import settle

BATCH = 100  # Lines in one transaction. Workers are submitting meanwhile.
LEASE_SECONDS = 300


def _to_copy() -> QuerySet[Version]:
    """A pool's own versions are not copied: it places its answers on the correction's lines."""
    return uncarried_versions().filter(crowd=None)


def behind() -> QuerySet[CarryOver]:
    """Those whose corrected document has had a version published since they were done."""
    late = _to_copy().filter(document=OuterRef("correction__supersedes"))
    standing = CarryOver.objects.filter(correction__state=Document.State.PUBLISHED)
    return standing.filter(Exists(late), due_at=None)


def is_carrying_over(corrections: Collection[int]) -> bool:
    unfinished = CarryOver.objects.exclude(due_at=None) | behind()
    return unfinished.filter(correction__in=corrections).exists()


def carry_over(task: CarryOver) -> None:
    new, old = task.correction, task.correction.supersedes
    if old is None or old.is_withdrawn or new.is_withdrawn:
        return
    unchanged = unchanged_lines(old, new)
    for version in _to_copy().filter(document=old).order_by("pk"):
        carry_version(version, new, unchanged)
    pools = {
        *Item.objects.filter(line__document=old).values_list("pool", flat=True).distinct(),
        *Repeat.objects.filter(line__document=old).values_list("item__pool", flat=True).distinct(),
    }
    if pools:
        old_ids, new_ids = (dict(each.lines.values_list("number", "pk")) for each in (old, new))
        heirs = [(old_ids[before], new_ids[after]) for before, after in unchanged.items()]
        for start in range(0, len(heirs), BATCH):
            _share_items(new, dict(heirs[start : start + BATCH]))
            renew(task, LEASE_SECONDS)
        if brief_of(new) != brief_of(old):
            judge_again(new)
        changed = [new_ids[number] for number in sorted(new_ids.keys() - set(unchanged.values()))]
        if task.extends_campaigns:
            for campaign in Campaign.objects.filter(pool__in=pools).order_by("pk"):
                add_lines(campaign, changed)
    CarryOver.objects.filter(correction__supersedes=new).update(**due_in())


@transaction.atomic
def _share_items(correction: Document, heirs: Mapping[int, int]) -> None:
    """Give each old line's items to its heir too, with the answers that they have and will get."""
    lock_lineage(correction)
    if not Document.objects.published().filter(pk=correction.pk).exists():
        return
    lines = Q(line__in=[*heirs, *heirs.values()])
    own = set(Item.objects.filter(lines).values_list("pk", "line"))
    links = own | set(Repeat.objects.filter(lines).values_list("item", "line"))
    new = sorted((i, line) for i, line in links if line in heirs and (i, heirs[line]) not in links)
    for item, line in new:
        # Workers see the neighbours of an item's own line, so the correction's line takes over.
        if (item, line) in own:
            Item.objects.filter(pk=item).update(line=heirs[line])
        Repeat.objects.create(item_id=item, line_id=line if (item, line) in own else heirs[line])
    settle({item for item, _ in new})
