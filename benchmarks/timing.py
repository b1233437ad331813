"""Stopwatches."""

import os
import time
from collections.abc import Callable
from statistics import median


def seconds_taken(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cpu_clock() -> float:
    """Count child processes too, since files are parsed in one."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def median_ms(work: Callable[[], object], times: int = 15) -> float:
    return median(seconds_taken(work) for _ in range(times)) * 1000
