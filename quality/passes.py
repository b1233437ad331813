"""Judging a whole pool, a batch of items at a time."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count, F, QuerySet

from jobs.claims import held, work_on
from jobs.models import due_in
from quality.models import Answer, Item, Pass, Pool
from quality.verdicts import judge, settle

BATCH_ITEMS = 200
BATCH_ANSWERS = 500
LEASE_SECONDS = 600  # With the optional models, a batch takes minutes.


def start_pass(pool: Pool) -> None:
    """One that is under way starts again."""
    start = {"last_key": "", "done": 0, "total": pool.items.count(), **due_in()}
    Pass.objects.update_or_create(start, pool=pool)


def work_on_passes(passes: QuerySet[Pass]) -> bool:
    """Take one step of a due pass. Return whether there was one."""
    return work_on(passes, lambda rows: _advance(*rows), lease_seconds=LEASE_SECONDS)


def _advance(current: Pass) -> None:
    """Judge the next items, unless the pass was started again meanwhile."""
    items = next(batches(current.pool, current.last_key), [])
    if not items:
        held([current]).delete()
        return
    ids = {item.pk for item in items}
    # A campaign's new answers are due, and have a job of their own.
    imported = Answer.objects.filter(item__in=ids, verdict=None, due_at=None)
    item_of = dict(imported.values_list("pk", "item_id"))
    judge(item_of.keys())
    with transaction.atomic():
        settle(ids - set(item_of.values()))
        held([current]).update(last_key=items[-1].key, done=F("done") + len(ids), **due_in())


def batches(pool: Pool, after_key: str = "") -> Iterator[list[Item]]:
    """Yield the items by key. Keys are hashes, so the first batches are a random sample."""
    while items := list(pool.items.filter(key__gt=after_key).order_by("key")[:BATCH_ITEMS]):
        answers = Answer.objects.filter(item__in=items).values_list("item")
        counts = dict(answers.annotate(Count("pk")))
        batch, size = [], 0
        for item in items:
            batch.append(item)
            size += counts.get(item.pk, 0)
            if size >= BATCH_ANSWERS:
                break
        yield batch
        after_key = batch[-1].key
