"""Measures requests, jobs and commands, and prints a row for each, with a column for each size."""

import os
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from statistics import median

from django.core.cache import cache
from django.db import connection, transaction

from benchmarks.metered import Cost, QueryCounter, peak_megabytes, reset_peak, run_command
from benchmarks.timing import cpu_clock

ROUNDS = 5
ENOUGH_SECONDS = 1  # Slow work gets fewer rounds.


class Meter:
    def __init__(self) -> None:
        self.rows: defaultdict[str, list[Cost]] = defaultdict(list)

    def repeated(self, name: str, work: Callable[[], object]) -> None:
        """Each round starts with an empty cache, and whatever it writes is undone."""

        def undone() -> Cost:
            cache.clear()
            with transaction.atomic():
                cost = _cost_of(work)
                transaction.set_rollback(True)
            return cost

        if name not in self.rows:
            undone()  # Loads templates and word lists.
        costs = [undone()]
        while len(costs) < ROUNDS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
            costs.append(undone())
        tracemalloc.start()
        undone()
        megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        seconds = median(cost.seconds for cost in costs)
        self.rows[name].append(Cost(seconds, costs[-1].queries, megabytes))

    def once(self, name: str, work: Callable[[], object]) -> None:
        """Tracing would slow this work down, so its memory is how far the process grew."""
        before = reset_peak()
        cost = _cost_of(work)
        self.rows[name].append(cost._replace(megabytes=cost.megabytes - before))

    def command(self, name: str, *arguments: object, **env: str) -> None:
        self.rows[f"corpus {name}"].append(run_command(name, *arguments, env=os.environ | env))

    def report(self, sizes: list[int]) -> None:
        print("Each cell has CPU milliseconds, queries and peak megabytes.")
        print("For a command, the memory is that of the whole process.")
        width = max(map(len, self.rows))
        heads = "".join(f"{f'{size:,} answers':>24}" for size in sizes)
        print(f"{'':<{width}}{heads}  Last step")
        for name, costs in self.rows.items():
            cells = (f"{c.seconds * 1000:>10.0f}{c.queries:>7}{c.megabytes:>7.1f}" for c in costs)
            print(f"{name:<{width}}{''.join(cells)}  {_growth(costs)}".rstrip())


def _cost_of(work: Callable[[], object]) -> Cost:
    counter, start = QueryCounter(), cpu_clock()
    with connection.execute_wrapper(counter):
        work()
    return Cost(cpu_clock() - start, counter.count, peak_megabytes())


def _growth(costs: list[Cost]) -> str:
    """Name what grew from the last size but one, by more than noise would explain."""
    if len(costs) < 2:
        return ""
    before, after = costs[-2:]
    grown = []
    if after.seconds > 1.5 * before.seconds + 0.005:
        grown.append(f"time x{after.seconds / before.seconds:.1f}")
    if after.queries > before.queries + 2:
        grown.append(f"queries +{after.queries - before.queries}")
    return ", ".join(grown)
