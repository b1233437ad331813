"""Ending the sharing of items between documents whose briefs no longer agree."""

from collections import defaultdict

from django.db.models import Q

from corpus_text.briefs import Brief, absent, names
from documents.briefs import brief_of
from documents.models import Document, Rewrite
from documents.publishing.lineage import lineage_ids
from documents.versions.rewrites import score_later
from quality.models import Item, Pool, Repeat
from quality.pools.items import NewItem, add_items, brief_for, count_shortfalls


def part_items(document: Document, brief: Brief) -> None:
    """Give the document its own copy of each shared item that its new brief makes another question.

    The answers stay with the other documents, under whose brief they were written. Once any have
    been ordered, the copies wait for the organiser to `ask_again`.
    """
    family = lineage_ids(document)
    repeated = Repeat.objects.filter(line__document=document).values("item")
    items = Item.objects.filter(Q(line__document=document) | Q(pk__in=repeated))
    shared = items.filter(pool__kind=Pool.Kind.SIMPLIFY, pk__in=Repeat.objects.values("item"))
    briefs: dict[int, Brief] = {}
    copies: defaultdict[Pool, list[NewItem]] = defaultdict(list)
    for item in shared.select_for_update(no_key=True, of=["self"]).order_by("pk"):
        starts = [item.line, *(repeat.line for repeat in item.repeats.select_related("line"))]
        other = next((line for line in starts if line and line.document_id not in family), None)
        if other is None:
            continue
        if other.document_id not in briefs:
            briefs[other.document_id] = brief_of(other.document)
        own = brief_for(item.text, brief)
        if not _matters(item, own, brief_for(item.text, briefs[other.document_id])):
            continue
        lines = [line for line in starts if line and line.document_id == document.pk]
        if item.line in lines:
            Item.objects.filter(pk=item.pk).update(line=other, context=None)
        item.repeats.filter(line__in=[*lines, other] if item.line in lines else lines).delete()
        placed = Rewrite.objects.filter(placement__answer__item=item, line__document=document)
        score_later(set(placed.values_list("version", flat=True)))
        placed.delete()
        copy = NewItem(item.text, None, None, f"{item.key}{own}", item.span, item.size)
        copies[item.pool] += [copy._replace(line_id=n.pk, is_ticked=item.is_ticked) for n in lines]
    for pool, new in copies.items():
        added = pool.items.filter(pk__in=add_items(pool, new))
        if pool.items.filter(quota__gt=0).exists():  # The launch's estimate did not count these.
            added.update(excused=pool.wanted)
        count_shortfalls(pool, added)


def _matters(item: Item, own: Brief, other: Brief) -> bool:
    """Paid answers are given up only if "you" or "we" may stand for the wrong party."""
    if not item.quota:
        return own != other
    changed = [name for pair in zip(own[:2], other[:2], strict=True) for name in _unlike(*pair)]
    return absent(changed, [item.text]) != changed


def _unlike(party: str, other: str) -> set[str]:
    return set(names(party.lower())) ^ set(names(other.lower()))
