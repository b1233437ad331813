"""Jobs that need the meaning model: they yield to workers, and wait while it cannot be had."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.utils.timezone import now

from jobs.claims import renew, still_claimed, work_on
from jobs.models import Due, due_in
from quality.judging import Evidence, ModelUnavailable, examine
from quality.models import Outage

Row = TypeVar("Row", bound=Due)

PAIRS_PER_RENEWAL = 25  # A second or two of work, and well within a lease on a busy machine.
RETRY = timedelta(seconds=10)
# A job renews the outage for as long as anything waits, so an older one is over.
FORGOTTEN = timedelta(minutes=2)


def _lower_priority() -> None:
    """Only the model's thread yields. One that held the write lock would hold up everyone."""
    if sys.platform == "linux":  # Elsewhere it would apply to the whole process.
        os.nice(settings.JUDGING_NICENESS)


def examine_gently(pairs: Sequence[tuple[str, str]], claimed: Sequence[Due]) -> list[Evidence]:
    """Call it outside any transaction. The claim on the job's rows is renewed as the work goes."""
    evidence: list[Evidence] = []
    with ThreadPoolExecutor(1, "examine", _lower_priority) as background:
        for start in range(0, len(pairs), PAIRS_PER_RENEWAL):
            if start and claimed:
                renew(claimed, settings.LEASE_SECONDS)
            some = pairs[start : start + PAIRS_PER_RENEWAL]
            evidence += background.submit(examine, some).result()
    if pairs and Outage.objects.exists():
        Outage.objects.all().delete()
    return evidence


def work_with_model(
    rows: QuerySet[Row], handle: Callable[[list[Row]], object], **options: Any
) -> bool:
    """Like `work_on`. Without the model the rows stay due, and nothing counts as a failure."""

    def attempt(claimed: list[Row]) -> None:
        try:
            handle(claimed)
        except ModelUnavailable as error:
            Outage.objects.update_or_create({"reason": str(error), "at": now()}, pk=1)
            still_claimed(claimed).update(**due_in())

    return not why_answers_wait(RETRY) and work_on(rows, attempt, **options)


def why_answers_wait(within: timedelta = FORGOTTEN) -> str:
    """Return why the jobs cannot have the model, or an empty string. It loads nothing."""
    outages = Outage.objects.filter(at__gt=now() - within)
    return outages.values_list("reason", flat=True).first() or ""
