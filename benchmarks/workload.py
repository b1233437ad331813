"""The load that the server benchmarks share, and ways to fill and watch their sites."""

import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median, quantiles
from typing import NamedTuple

import httpx
import psutil

from benchmarks.data import Asset
from benchmarks.timing import seconds_taken
from tests.remote_crowd import RemoteWorker, together
from tests.stack import Site, wait_for


def call_in(site: Site, function: str, *arguments: object) -> None:
    """Call a function of `benchmarks.in_site`, such as "filling.add_backlog", with plain values."""
    module, name = function.split(".")
    code = f"from benchmarks.in_site.{module} import {name}; {name}(*{arguments!r})"
    env = site.env | {"REDIS_URL": ""}  # It wakes no job: the sweep finds what it leaves.
    subprocess.run(site.command("shell", "-v0", "-c", code), env=env, check=True)


def web_workers(site: Site) -> list[psutil.Process]:
    children = psutil.Process(site.running["web"].pid).children()
    return [child for child in children if "run_jobs" not in child.cmdline()]


def cpu_seconds_of(processes: Iterable[psutil.Process]) -> float:
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))


def wait_until_scored(api: httpx.Client, name: str) -> None:
    wait_for(lambda: api.get(f"documents/{name}/").json()["level"] is not None, 900, pause=0.25)


def wait_until_idle(site: Site) -> None:
    """Let the jobs finish what setting up has left them, such as the search index."""

    def used() -> float:
        return cpu_seconds_of(member for name in site.running for member in site.family(name))

    def is_idle() -> bool:
        before = used()
        time.sleep(2)
        return used() - before < 0.4

    wait_for(is_idle, 900)


def our_cycle(worker: RemoteWorker, number: int, asset: Asset) -> Callable[[], None]:
    """Submit the HIT on the page, with any warning or refusal on the way, and load the next."""
    worker.take()

    def cycle() -> None:
        lines = worker.questions
        texts = {item: asset.answer(line, number) for item, line in lines.items()}
        if refused := worker.send(texts):
            assert not worker.send(texts | {item: lines[item] for item in refused})

    return cycle


class Load(NamedTuple):
    per_second: float
    median_ms: float
    p95_ms: float
    errors: int


def run_load(cycles: Sequence[Callable[[], object]], seconds: float) -> Load:
    """Run each cycle in its own thread, again and again with no pause, after one to warm up."""

    def repeat(cycle: Callable[[], object]) -> list[float | None]:
        times: list[float | None] = []
        while time.perf_counter() < start + seconds:
            try:
                times.append(seconds_taken(cycle) * 1000)
            except (AssertionError, httpx.HTTPError):
                times.append(None)
        return times

    for cycle in cycles:
        cycle()
    start = time.perf_counter()
    tries = [taken for times in together(repeat, cycles) for taken in times]
    good = [taken for taken in tries if taken is not None]
    rate = len(good) / (time.perf_counter() - start)
    return Load(rate, median(good), quantiles(good, n=20)[-1], len(tries) - len(good))
