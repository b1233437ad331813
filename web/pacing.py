"""Limits on cost, where `rates` limits only the count.

The threads of a web process share one interpreter, so one busy thread slows every page beside it.
Requests that are paced go one at a time, and while workers are here they rest in proportion to the
CPU time that they took. Each process keeps its own lines, because that is where the harm is done.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil, inf
from threading import BoundedSemaphore, Lock

from django.http import HttpRequest
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from web.rates import address

# The gateway's way to enter a context for the rest of a request, holding nothing while it waits.
WAIT_FOR = "corpus.wait_for"
SHARE = 0.25  # Of one core, for each line.
BURST_SECONDS = 1  # CPU time that a line may take before it first rests. People seldom take more.
LONGEST_WAIT_SECONDS = 30
LONGEST_LINE = 100  # Each request that waits holds a thread.
WORKER_STAYS_SECONDS = 600  # A worker is taken to be here for this long after their last page.
# A thread that comes back from a query or a socket waits this long for a busy one to let it run,
# and a worker's page comes back many times. Python's usual 5 ms suits threads that are all busy.
SWITCH_SECONDS = 0.0003

_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_running: set[object] = set()
_worker_seen = {True: -inf, False: -inf}  # By whether they are in the demo.


def note_worker(*, in_demo: bool) -> None:
    _worker_seen[in_demo] = time.monotonic()


def workers_are_here(*, count_demo: bool = True) -> bool:
    latest = max(_worker_seen.values()) if count_demo else _worker_seen[False]
    return time.monotonic() < latest + WORKER_STAYS_SECONDS


@contextmanager
def _giving_way() -> Iterator[None]:
    _running.add(request := object())
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        _running.remove(request)
        if not _running:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


class Line:
    def __init__(self) -> None:
        self._places = BoundedSemaphore(LONGEST_LINE)
        self._front = Lock()
        self._rested_at = -inf  # Before now, if it has time in hand.

    @contextmanager
    def turn(self, cpu_start: float) -> Iterator[None]:
        """Charge the thread's CPU time since `cpu_start`. Raise Throttled if the wait is long."""
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        with self._holding(self._places, 0), self._holding(self._front, LONGEST_WAIT_SECONDS):
            if not workers_are_here():
                self._rested_at = min(self._rested_at, time.monotonic())
            if self._rested_at > deadline:
                raise self._refusal()
            if (rest := self._rested_at - time.monotonic()) > 0:
                time.sleep(rest)
            start = max(self._rested_at, time.monotonic() - BURST_SECONDS / SHARE)
            try:
                with _giving_way():
                    yield
            finally:
                self._rested_at = start + (time.thread_time() - cpu_start) / SHARE

    @contextmanager
    def _holding(self, lock: "Lock | BoundedSemaphore", seconds: float) -> Iterator[None]:
        if not lock.acquire(timeout=seconds):
            raise self._refusal()
        try:
            yield
        finally:
            lock.release()

    def _refusal(self) -> Throttled:
        wait = ceil(max(self._rested_at - time.monotonic(), 1))
        return Throttled(wait, "Too many costly requests have come from your address.")


@lru_cache(maxsize=10_000)
def _line(address: str, kind: str) -> Line:
    return Line()


def pace(request: HttpRequest | Request, kind: str, cpu_start: float | None = None) -> None:
    """Wait in this address's line for this kind of request. Call it outside any transaction."""
    if wait_for := request.META.pop(WAIT_FOR, None):  # Once is enough.
        start = time.thread_time() if cpu_start is None else cpu_start
        wait_for(_line(address(request), kind).turn(start))
