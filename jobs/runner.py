"""Runs the jobs without a broker, for `corpus serve`: one thread for each lane."""

import threading
import time
from collections.abc import Callable, Iterable

from jobs.collector import spare_loaded_objects
from jobs.schedule import Lane, all_jobs
from jobs.sweeps import sweep

PAUSE_SECONDS = 0.2


def run_jobs(lanes: Iterable[Lane], keep_going: Callable[[], bool]) -> None:
    all_jobs()  # Import them here, as two threads that import at once can deadlock.
    spare_loaded_objects()
    for lane in lanes:
        threading.Thread(target=_run_lane, args=(lane,), name=lane, daemon=True).start()
    while keep_going():
        time.sleep(PAUSE_SECONDS)


def _run_lane(lane: Lane) -> None:
    while True:
        if not sweep(lane):
            time.sleep(PAUSE_SECONDS)
