"""Putting items and answers into a pool."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.timezone import now

from jobs.bulk import insert_rows
from quality.models import Answer, Item, Pool, Repeat
from quality.tasks import judge_answers


class NewItem(NamedTuple):
    text: str
    line_id: int | None = None
    details: dict[str, Any] | None = None

    @property
    def key(self) -> str:
        details = json.dumps(self.details, sort_keys=True) if self.details else ""
        return hashlib.blake2b((self.text + details).encode(), digest_size=16).hexdigest()


@transaction.atomic
def add_items(pool: Pool, items: Iterable[NewItem], quota: int = 0) -> list[int]:
    """Return the id of each item, in order. Equal ones share an id, as do those already there."""
    keyed = [(item.key, item) for item in items]
    seen = set(pool.items.values_list("key", flat=True))
    fresh, repeats = [], []
    for key, item in keyed:
        if key not in seen:
            seen.add(key)
            details = json.dumps(item.details) if item.details else None
            fresh.append((pool.pk, key, item.text, details, item.line_id, quota))
        elif item.line_id:
            repeats.append((key, item.line_id))
    insert_rows(Item, ["pool_id", "key", "text", "details", "line_id", "quota"], fresh)
    ids = dict(pool.items.values_list("key", "pk"))
    insert_rows(Repeat, ["item_id", "line_id"], [(ids[key], line) for key, line in repeats])
    return [ids[key] for key, _ in keyed]


def add_answers(answers: Sequence[Answer]) -> None:
    """Store new answers, due to be judged."""
    moment = now()
    for answer in answers:
        answer.created_at = answer.due_at = moment
    Answer.objects.bulk_create(answers, batch_size=1000)
    judge_answers.wake()
