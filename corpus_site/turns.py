"""Short requests finish sooner one after another than side by side.

Threads share one interpreter, and each hands it over at every call to the database. So beside
three others, a request holds SQLite's one write lock for all of their time as well as its own.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

PATIENCE_SECONDS = 0.025  # Several times what a HIT takes.


class Turns:
    """One at a time, except that nobody waits for a turn that has gone on too long."""

    def __init__(self) -> None:
        self._front = Lock()
        self._ended, self._overdue_at = Event(), 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._front:
            self._ended.wait(max(self._overdue_at - time.monotonic(), 0))
            self._ended = ended = Event()
            self._overdue_at = time.monotonic() + PATIENCE_SECONDS
        try:
            yield
        finally:
            ended.set()
