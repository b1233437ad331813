"""Giving a published correction the work that was done on the document that it corrects."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus_text.outline import Outline
from documents.models import CarryOver, Document, Version
from documents.publishing.carrying import carry_version, uncarried_versions, unchanged_lines
from documents.publishing.lineage import lock_lineage
from hits.campaigns.passages import setting
from hits.campaigns.planning import add_lines
from hits.models import Campaign
from jobs.models import due_in
from quality.models import Item, Pool, Repeat
from quality.verdicts.settling import settle

BATCH = 100  # Lines in one transaction. Workers are submitting meanwhile.


class Heir(NamedTuple):
    line_id: int
    run: int  # How many lines from this one on are unchanged, and still together.
    has_same_setting: bool

    def may_take(self, span: int, kind: str) -> bool:
        """An answer may have moved words between its lines, or taken some from its lead-in."""
        return span <= self.run and (self.has_same_setting or kind != Pool.Kind.SIMPLIFY)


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
        heirs = list(_heirs(old, new, unchanged).items())
        for start in range(0, len(heirs), BATCH):
            _share_items(new, dict(heirs[start : start + BATCH]))
        if task.extends_campaigns:
            for campaign in Campaign.objects.filter(pool__in=pools).order_by("pk"):
                add_lines(campaign, new, unchanged)
    CarryOver.objects.filter(correction__supersedes=new).update(**due_in())


def _heirs(old: Document, new: Document, unchanged: Mapping[int, int]) -> dict[int, Heir]:
    """Return each unchanged line's heir, by the old line's id."""
    old_ids, new_ids = (dict(each.lines.values_list("number", "pk")) for each in (old, new))
    was, now = Outline(old.text_lines()), Outline(new.text_lines())
    runs: dict[int, int] = {}
    for before, after in sorted(unchanged.items(), reverse=True):
        runs[before] = 1 + (runs[before + 1] if unchanged.get(before + 1) == after + 1 else 0)
    return {
        old_ids[before]: Heir(
            new_ids[after], runs[before], setting(was, before - 1) == setting(now, after - 1)
        )
        for before, after in unchanged.items()
    }


@transaction.atomic
def _share_items(correction: Document, heirs: Mapping[int, Heir]) -> None:
    """Give each old line's items to its heir too, with the answers that they have and will get."""
    lock_lineage(correction)
    if not Document.objects.published().filter(pk=correction.pk).exists():
        return
    lines = Q(line__in=[*heirs, *(heir.line_id for heir in heirs.values())])
    own = set(Item.objects.filter(lines).values_list("pk", "line"))
    links = own | set(Repeat.objects.filter(lines).values_list("item", "line"))
    items = Item.objects.filter(pk__in={item for item, _ in links})
    shapes = {pk: (span, kind) for pk, span, kind in items.values_list("pk", "span", "pool__kind")}
    shared = set()
    for item, line in sorted(links):
        heir = heirs.get(line)
        if not heir or (item, heir.line_id) in links or not heir.may_take(*shapes[item]):
            continue
        # Workers see the context of an item's own line, so the correction's line takes over.
        if (item, line) in own:
            Item.objects.filter(pk=item).update(line=heir.line_id, context=None)
        Repeat.objects.create(item_id=item, line_id=line if (item, line) in own else heir.line_id)
        shared.add(item)
    settle(shared)
