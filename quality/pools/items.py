"""The things that a pool asks. Equal ones are asked once."""

import hashlib
import json
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from corpus_text.briefs import Brief, absent
from db.bulk import insert_rows, update_rows
from documents.models import Document
from quality.census import count_again
from quality.models import Item, Pool, Repeat


class NewItem(NamedTuple):
    """The same text in another `setting`, such as under another lead-in, is another question."""

    text: str
    line_id: int | None = None
    details: dict[str, Any] | None = None
    setting: str = ""
    span: int = 1
    size: int = 1
    is_ticked: bool = True

    @property
    def key(self) -> str:
        details = json.dumps(self.details, sort_keys=True) if self.details else ""
        asked = self.text + details + self.setting
        return hashlib.blake2b(asked.encode(), digest_size=16).hexdigest()


def brief_for(text: str, brief: Brief) -> Brief:
    """Leave out the terms that the text does not have."""
    missing = absent(brief.terms, [text])
    return brief._replace(terms=tuple(term for term in brief.terms if term not in missing))


@transaction.atomic
def add_items(pool: Pool, items: Iterable[NewItem], quota: int = 0) -> list[int]:
    """Return the id of each item, in order. Equal ones share an id, as do those already there."""
    keyed = [(item.key, item) for item in items]
    seen = set(pool.items.values_list("key", flat=True))
    plain = ["text", "line_id", "span", "size", "is_ticked"]
    fresh, repeats, values = [], [], attrgetter(*plain)
    for key, item in keyed:
        if key not in seen:
            seen.add(key)
            details = json.dumps(item.details) if item.details else None
            fresh.append((pool.pk, key, details, quota, *values(item)))
        elif item.line_id:
            repeats.append((key, item.line_id))
    insert_rows(Item, ["pool_id", "key", "details", "quota", *plain], fresh)
    ids = dict(pool.items.values_list("key", "pk"))
    insert_rows(Repeat, ["item_id", "line_id"], [(ids[key], line) for key, line in repeats])
    return [ids[key] for key, _ in keyed]


def covered_numbers(pool: Pool, document: Document) -> set[int]:
    """Return the numbers of the document's lines that the pool has an item for."""
    own = pool.items.filter(line__document=document).values_list("line__number", "span")
    repeats = Repeat.objects.filter(item__pool=pool, line__document=document)
    starts = [*own, *repeats.values_list("line__number", "item__span")]
    return {number for first, span in starts for number in range(first, first + span)}


def shortfall(pool: Pool, quota: int, judged: int, accepted: int, stage: str) -> int:
    """Return how many more answers an item needs: none while some are still to be judged."""
    if judged < quota:
        return 0
    if pool.checking:
        missing = max(pool.wanted - (quota or accepted), 0 if accepted or stage else 1)
    else:
        missing = pool.wanted - accepted
    return max(min(missing, pool.cap - quota), 0)


@transaction.atomic
def count_shortfalls(pool: Pool, items: QuerySet[Item]) -> None:
    """Count afresh how many answers the items lack, after their quota or their pool's aim moved."""
    # Locked in the order that judges use, so that the two cannot deadlock.
    locked = items.select_for_update(no_key=True, of=["self"]).order_by("pk")
    accepted = F("accepted") + F("excused")
    rows = locked.values_list("pk", "shortfall", "quota", "judged", accepted, "stage").iterator()
    changed = [(new, pk) for pk, old, *counts in rows if (new := shortfall(pool, *counts)) != old]
    update_rows(Item, ["shortfall"], changed)
    count_again([pool.pk])


def excused_items(pool: Pool) -> QuerySet[Item]:
    """Those that would be short, had their answers not been lost to new checks or a new brief."""
    return pool.items.filter(excused__gt=0, accepted__lt=pool.wanted, quota__lt=pool.cap)


@transaction.atomic
def ask_again(user: User, pool: Pool) -> None:
    """Let a running campaign replace the answers that new checks or a new brief took away."""
    if not pool.is_run_by(user):
        raise PermissionDenied("Only the pool's owner or an administrator can ask for answers.")
    locked = pool.items.filter(excused__gt=0).select_for_update(no_key=True).order_by("pk")
    items = Item.objects.filter(pk__in=list(locked.values_list("pk", flat=True)))
    items.update(excused=0)
    count_shortfalls(pool, items)
