"""Judging a whole pool, a batch of items at a time."""

import time
from collections.abc import Iterator

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from jobs.claims import still_claimed
from jobs.models import due_in
from quality.judging import signature
from quality.models import Answer, Item, Pass, Pool, Verdict
from quality.review.decisions import learn_later
from quality.verdicts.examining import examine_items
from quality.verdicts.model_work import why_answers_wait, work_with_model

BATCH_ITEMS = 200
BATCH_ANSWERS = 500
STEP_ANSWERS = 100  # A few seconds of the model's time. New answers have their turn in between.
# A step that needs no model is all writing. It rests this many times as long, to let workers write.
REST = 4


def start_pass(pool: Pool) -> None:
    """One that is under way starts again."""
    start = {"last_key": "", "done": 0, "total": pool.items.count(), **due_in()}
    Pass.objects.update_or_create(start, pool=pool)


def start_outdated_passes() -> None:
    """Judge again each pool that has evidence with another signature."""
    # A reviewer's new fix has no signature yet, but it is due by itself.
    verdicts = Verdict.objects.filter(pool=OuterRef("pk"), answer__due_at=None)
    # Two ranges are read from the index, where "not equal" would read every verdict.
    before, after = (
        verdicts.filter(signature__lt=signature()),
        verdicts.filter(signature__gt=signature()),
    )
    for pool in Pool.objects.filter(Exists(before) | Exists(after), current_pass=None):
        start_pass(pool)


def why_pool_waits(pool: Pool) -> str:
    """Return why some of its answers cannot be judged just now, or an empty string."""
    if pool.kind != Pool.Kind.SIMPLIFY or not (reason := why_answers_wait()):
        return ""
    return reason if hasattr(pool, "current_pass") or pool.unjudged_answers().exists() else ""


def work_on_passes(passes: QuerySet[Pass]) -> bool:
    """Take one step of a due pass. Return whether there was one."""
    return work_with_model(passes, lambda rows: _advance(*rows))


def _advance(current: Pass) -> None:
    """Judge the next items, unless the pass was started again meanwhile."""
    items = next(batches(current.pool, current.last_key, STEP_ANSWERS), [])
    if not items:
        still_claimed([current]).delete()
        learn_later([current.pool_id])
        return
    # A campaign's new answers are due, and have a job of their own. Imported ones are not.
    started = time.process_time()
    if not examine_items([item.pk for item in items], Q(due_at=None), [current]):
        time.sleep(REST * (time.process_time() - started))
    still_claimed([current]).update(last_key=items[-1].key, done=F("done") + len(items), **due_in())


def batches(pool: Pool, after_key: str = "", answers: int = BATCH_ANSWERS) -> Iterator[list[Item]]:
    """Yield the items by key. Keys are hashes, so the first batches are a random sample."""
    while items := list(pool.items.filter(key__gt=after_key).order_by("key")[:BATCH_ITEMS]):
        given = Answer.objects.filter(item__in=items).values_list("item")
        counts = dict(given.annotate(Count("pk")))
        batch, size = [], 0
        for item in items:
            batch.append(item)
            size += counts.get(item.pk, 0)
            if size >= answers:
                break
        yield batch
        after_key = batch[-1].key
