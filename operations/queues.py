"""What is waiting and what has failed, in every table that is a queue."""

from datetime import datetime
from typing import NamedTuple

from django.apps import apps
from django.db.models import Count, Min, Q, QuerySet
from django.utils.timezone import now

from corpus_text.errors import InputError
from jobs.claims import TRIES_IN_A_BATCH
from jobs.models import Due

MOST_FAILURES_SHOWN = 50  # Of each queue.
DIED = "Its process stopped before the work was done. It may be running out of memory."


class Failure(NamedTuple):
    queue: str
    id: int
    error: str
    tries: int
    due_at: datetime


class Backlog(NamedTuple):
    queue: str
    rows: int
    since: datetime


def queues() -> dict[str, type[Due]]:
    return {model._meta.label: model for model in apps.get_models() if issubclass(model, Due)}


def _failed(model: type[Due]) -> QuerySet:
    troubled = ~Q(error="") | Q(tries__gt=TRIES_IN_A_BATCH)
    return model._default_manager.filter(troubled, due_at__isnull=False)


def failures() -> list[Failure]:
    found = []
    for name, model in queues().items():
        rows = _failed(model).order_by("due_at").values_list("pk", "error", "tries", "due_at")
        for pk, error, tries, due_at in rows[:MOST_FAILURES_SHOWN]:
            found.append(Failure(name, pk, error or DIED, tries, due_at))
    return found


def backlogs() -> list[Backlog]:
    found = []
    for name, model in queues().items():
        due = model._default_manager.filter(due_at__lte=now())
        totals = due.aggregate(rows=Count("due_at"), since=Min("due_at"))
        if totals["rows"]:
            found.append(Backlog(name, **totals))
    return found


def retry(queue: str = "", id: int | None = None) -> int:
    """Make failed rows due now: all, one queue's, or one. Return how many.

    A row that a process is working on keeps its lease, so it never runs twice at once.
    """
    models = queues()
    if (queue or id is not None) and queue not in models:
        raise InputError(f"Name one of these queues: {', '.join(models)}.")
    which = {} if id is None else {"pk": id}
    chosen = [models[queue]] if queue else models.values()
    return sum(_failed(model).filter(claim="", **which).update(due_at=now()) for model in chosen)
