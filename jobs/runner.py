"""Runs the jobs without a broker, for `corpus serve`: one thread for each lane."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from jobs.schedule import Job, Lane, all_jobs

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.2


def run_jobs(keep_going: Callable[[], bool]) -> None:
    jobs = all_jobs()
    for lane in Lane:
        own = [job for job in jobs if job.lane == lane]
        threading.Thread(target=_run_lane, args=(own,), name=lane, daemon=True).start()
    while keep_going():
        time.sleep(PAUSE_SECONDS)


def _run_lane(jobs: list[Job]) -> None:
    next_run = dict.fromkeys(jobs, 0.0)
    while True:
        ready = [job for job in jobs if next_run[job] <= time.monotonic()]
        for job in ready:
            more = False
            try:
                more = job()
            except Exception:
                logger.exception("%s failed", job.name)
                close_old_connections()
            next_run[job] = time.monotonic() + (0 if more else job.every)
        if not ready:
            time.sleep(PAUSE_SECONDS)
