"""Claiming due rows. A claim is a lease, so the rows of a killed process fall due again."""

import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from threading import Event, Thread
from typing import TypeVar

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils.timezone import now

from corpus_text.errors import InputError
from jobs.models import Due

logger = logging.getLogger(__name__)
Row = TypeVar("Row", bound=Due)

TRIES_IN_A_BATCH = 2  # After these a row is claimed alone, in case it is what kills its process.
FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 3600
RENEWED_LEASE_SECONDS = 15


def work_on(
    rows: QuerySet[Row],
    handle: Callable[[list[Row]], object],
    *,
    batch: int = 1,
    lease_seconds: int | None = None,
    is_long: bool = False,
) -> bool:
    """Claim up to `batch` due rows and handle them. Return whether more may be waiting.

    `handle` must be safe to run twice. A row that it makes due again (`due_in`) stays due.
    A row that fails keeps its error, is tried again later, and blocks no other.
    Work that `is_long` has a short lease that a thread renews, so a kill is soon noticed.
    """
    seconds = lease_seconds or settings.LEASE_SECONDS
    if is_long:
        seconds = min(seconds, RENEWED_LEASE_SECONDS)
    if not (claimed := _claim(rows, batch, seconds)):
        return False
    with _renewing(claimed, seconds) if is_long else nullcontext():
        if _handled_together(claimed, handle):
            return len(claimed) == batch
        for row in claimed:
            _handle_alone(row, handle)
    return len(claimed) == batch or any(row.tries > TRIES_IN_A_BATCH for row in claimed)


def still_claimed(rows: Sequence[Row]) -> QuerySet[Row]:
    """Return those of one batch's rows whose claim still stands."""
    return type(rows[0])._default_manager.filter(pk__in=[r.pk for r in rows], claim=rows[0].claim)


def renew(rows: Sequence[Due], lease_seconds: int) -> None:
    still_claimed(rows).update(due_at=now() + timedelta(seconds=lease_seconds))


@contextmanager
def _renewing(rows: Sequence[Due], lease_seconds: int) -> Iterator[None]:
    is_done = Event()

    def keep_renewing() -> None:
        while not is_done.wait(lease_seconds / 5):
            try:
                renew(rows, lease_seconds)
            except DatabaseError as error:
                logger.warning("Could not renew a claim on %s: %s", rows[0]._meta.label, error)
            finally:
                connection.close()

    if not connection.in_atomic_block:  # Or no other connection could see the claim.
        Thread(target=keep_renewing, name="lease", daemon=True).start()
    try:
        yield
    finally:
        is_done.set()


def _handled_together(rows: list[Row], handle: Callable[[list[Row]], object]) -> bool:
    if len(rows) == 1:
        return False
    try:
        handle(rows)
    except Exception:
        logger.exception("A batch of %s failed; trying each row", rows[0]._meta.label)
        return False
    _finish(rows)
    return True


def _handle_alone(row: Row, handle: Callable[[list[Row]], object]) -> None:
    try:
        handle([row])
    except Exception as error:
        logger.exception("%s %s failed", row._meta.label, row.pk)
        _fail(row, error)
    else:
        _finish([row])


def _claim(rows: QuerySet[Row], batch: int, lease_seconds: int) -> list[Row]:
    due = rows.filter(due_at__lte=now())
    if not due.exists():  # An idle sweep takes no write lock.
        return []
    claim = uuid.uuid4().hex
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True, of=("self",))
        oldest = list(free.order_by("due_at").values_list("pk", "tries")[:batch])
        ids = [pk for pk, tries in oldest if tries < TRIES_IN_A_BATCH]
        if oldest and oldest[0][1] >= TRIES_IN_A_BATCH:
            ids = [oldest[0][0]]
        rows.model._default_manager.filter(pk__in=ids).update(
            claim=claim, due_at=now() + timedelta(seconds=lease_seconds), tries=F("tries") + 1
        )
    return list(rows.filter(pk__in=ids, claim=claim).order_by("pk"))


def _finish(rows: Sequence[Due]) -> None:
    still_claimed(rows).update(due_at=None, claim="", tries=0, error="")


def _fail(row: Due, error: Exception) -> None:
    wait = min(FIRST_RETRY_SECONDS * 4 ** min(row.tries - 1, 8), LONGEST_RETRY_SECONDS)
    cause = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    message = f"{cause}{error}"[:1000].replace("\0", "")
    still_claimed([row]).update(due_at=now() + timedelta(seconds=wait), claim="", error=message)
