"""Jobs: Celery tasks that do whatever the database says is due."""

import logging
import time
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import autodiscover_modules

logger = logging.getLogger(__name__)

TURN_SECONDS = 2  # How long a job goes on before it lets the others in its lane have a turn.
WAKE_GAP_SECONDS = 0.5


class Lane(StrEnum):
    """A Celery queue. Slow work, such as OCR, must not hold up judging or payments."""

    QUICK = "quick"
    SLOW = "slow"


class Job:
    """`step` does one bounded batch and returns whether more may be waiting."""

    def __init__(self, step: Callable[[], bool], every: float, lane: Lane) -> None:
        self.step, self.every, self.lane = step, every, lane
        self.name = f"{step.__module__}.{step.__name__}"
        # A lost or expired message costs nothing, because the next sweep sends another.
        self.message_options: dict[str, Any] = {"queue": lane, "expires": max(every * 2, 30)}
        self._woken_at = 0.0

    def __call__(self) -> bool:
        """Take one turn. Return whether more may be waiting."""
        deadline = time.monotonic() + TURN_SECONDS
        while self.step():
            self._send()  # An idle worker can share the backlog.
            if time.monotonic() > deadline:
                return True
        return False

    def wake(self) -> None:
        """Ask for a run as soon as the current transaction commits."""
        if settings.REDIS_URL:
            transaction.on_commit(self._send)

    def _send(self) -> None:
        if not settings.REDIS_URL or time.monotonic() < self._woken_at + WAKE_GAP_SECONDS:
            return
        from celery import current_app  # Slow to import, and idle without Redis.

        try:
            current_app.send_task(
                self.name, retry=False, ignore_result=True, **self.message_options
            )
        except Exception as error:
            logger.warning("Could not wake %s, so it waits for the sweep: %s", self.name, error)
            self._woken_at = time.monotonic() + 10
        else:
            self._woken_at = time.monotonic()


_jobs: dict[str, Job] = {}


def job(*, every: float, lane: Lane = Lane.QUICK) -> Callable[[Callable[[], bool]], Job]:
    """Declare a job in a package's `tasks.py`. A sweep runs it each `every` seconds."""

    def register(step: Callable[[], bool]) -> Job:
        declared = Job(step, every, lane)
        _jobs[declared.name] = declared
        return declared

    return register


def all_jobs() -> list[Job]:
    autodiscover_modules("tasks")
    return list(_jobs.values())
