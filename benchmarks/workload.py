"""The lines, answers and load that the server benchmarks share."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import httpx
import psutil

from corpus_text.files import read_lines
from tests.remote_crowd import RemoteWorker, together
from tests.stack import Site, wait_for

ANSWERS_PER_LINE = 10


class Asset:
    """ASSET's validation sentences, each with ten real crowd answers."""

    def __init__(self, data: Path) -> None:
        def part(name: str) -> list[str]:
            return read_lines((data / "asset" / f"asset.valid.{name}").read_bytes(), name)

        self.folder = data
        self.originals = part("orig")
        self.answers = list(zip(*(part(f"simp.{n}") for n in range(ANSWERS_PER_LINE)), strict=True))

    def lines(self, count: int, start: int = 0) -> list[str]:
        """Numbered, so that no line repeats and no cache or skipping helps."""
        numbers = range(start, start + count)
        return [f"{n}: {self.originals[n % len(self.originals)]}" for n in numbers]

    def answer(self, line: str, worker: int) -> str:
        number = int(line.partition(":")[0])
        return f"{number}: {self.answers[number % len(self.answers)][worker % ANSWERS_PER_LINE]}"


def wait_until_scored(api: httpx.Client, name: str) -> None:
    wait_for(lambda: api.get(f"documents/{name}/").json()["level"] is not None, 900, pause=0.25)


def wait_until_idle(site: Site) -> None:
    """Let the jobs finish what setting up has left them, such as the search index."""

    def cpu_seconds() -> float:
        roots = [psutil.Process(process.pid) for process in site.running.values()]
        family = [member for root in roots for member in (root, *root.children(recursive=True))]
        return sum(sum(member.cpu_times()[:2]) for member in family)

    def is_idle() -> bool:
        before = cpu_seconds()
        time.sleep(2)
        return cpu_seconds() - before < 0.4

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
        while (began := time.perf_counter()) < start + seconds:
            try:
                cycle()
                times.append((time.perf_counter() - began) * 1000)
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


def seconds_taken(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_ms(work: Callable[[], object], times: int = 15) -> float:
    return median(seconds_taken(work) for _ in range(times)) * 1000
