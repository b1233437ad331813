"""Runs a `corpus` command, and counts its CPU time, queries and peak memory. Linux only."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from django.db.backends.signals import connection_created

from benchmarks.timing import cpu_clock
from corpus_site import cli


class Cost(NamedTuple):
    seconds: float
    queries: int
    megabytes: float


class QueryCounter:
    """For Django's `execute_wrapper`."""

    count = 0

    def __call__(self, execute: Callable[..., object], *query: object) -> object:
        self.count += 1
        return execute(*query)


def run_command(*arguments: object, **options: Any) -> Cost:
    """Start-up is included. The options are those of `subprocess.run`."""
    command = [sys.executable, "-m", "benchmarks.metered", *map(str, arguments)]
    start = cpu_clock()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)
    seconds = cpu_clock() - start
    assert done.returncode == 0, done.stderr.decode()
    queries, megabytes = done.stderr.split()[-2:]
    return Cost(seconds, int(queries), float(megabytes))


def peak_megabytes() -> float:
    """`getrusage` would start from the peak of the process that launched this one."""
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


def reset_peak() -> float:
    """Start this process's peak afresh, and return the megabytes that it starts from."""
    Path("/proc/self/clear_refs").write_text("5")  # See proc_pid_clear_refs(5).
    return peak_megabytes()


def main() -> None:
    counter = QueryCounter()

    def watch(connection: Any, **details: object) -> None:
        connection.execute_wrappers = [counter]

    connection_created.connect(watch)
    cli.main()
    print("\n", counter.count, peak_megabytes(), file=sys.stderr)


if __name__ == "__main__":
    main()
