"""Jobs: functions that do whatever the database says is due."""

import logging
import time
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import autodiscover_modules, import_string

logger = logging.getLogger(__name__)

SWEEP_TASK = "jobs.sweep"
TURN_SECONDS = 2  # How long a job goes on before it lets the others in its lane have a turn.
WAKE_GAP_SECONDS = 0.5
REST_SECONDS = 10  # After Redis fails, so that only one request in many waits for its timeout.


class Lane(StrEnum):
    """A Celery queue. Neither OCR nor a marketplace that is down may hold up judging or seats."""

    QUICK = "quick"
    JUDGING = "judging"  # In a process of its own, which alone holds the meaning model.
    SLOW = "slow"
    OUTSIDE = "outside"  # Calls to marketplaces.


def message_options(lane: Lane) -> dict[str, Any]:
    """A lost or expired message costs nothing, because beat sends another within a second."""
    return {"queue": lane, "expires": 60, "retry": False}


class Job:
    """`step` does one bounded batch and returns whether more may be waiting."""

    def __init__(self, step: Callable[[], bool], every: float, lane: Lane) -> None:
        self.step, self.every, self.lane = step, every, lane
        self.name = f"{step.__module__}.{step.__name__}"
        self.next_turn = 0.0  # By this process's monotonic clock, as is the next.
        self._next_message = 0.0

    def __call__(self) -> bool:
        """Take one turn. Return whether more may be waiting."""
        deadline = time.monotonic() + TURN_SECONDS
        more = self.step()
        if more:
            self._send()  # An idle worker can share the backlog.
        while more and time.monotonic() < deadline:
            more = self.step()
        return more

    def wake(self) -> None:
        """Ask for a run as soon as the current transaction commits."""
        if settings.REDIS_URL:
            transaction.on_commit(self._send)

    def _send(self) -> None:
        if not settings.REDIS_URL or time.monotonic() < self._next_message:
            return
        app = import_string(settings.JOBS_APP)  # Slow to import, and idle without Redis.
        self._next_message = time.monotonic() + WAKE_GAP_SECONDS
        try:
            app.send_task(
                SWEEP_TASK, [self.lane, self.name], ignore_result=True, **message_options(self.lane)
            )
        except Exception as error:
            logger.warning("Could not wake %s, so it waits for the sweep: %s", self.name, error)
            self._next_message = time.monotonic() + REST_SECONDS


_jobs: dict[str, Job] = {}


def job(*, every: float, lane: Lane = Lane.QUICK) -> Callable[[Callable[[], bool]], Job]:
    """Declare a job in a package's `tasks.py`. A sweep runs it each `every` seconds."""

    def register(step: Callable[[], bool]) -> Job:
        declared = Job(step, every, lane)
        _jobs[declared.name] = declared
        return declared

    return register


@cache
def all_jobs() -> list[Job]:
    autodiscover_modules("tasks")
    return list(_jobs.values())
