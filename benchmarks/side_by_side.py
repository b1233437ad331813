"""Import, list, work cycle and export, beside Label Studio, Potato and Turkle, in one run.

The peers are installed into .tools/peers, or into the folder that PEERS names.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from pathlib import Path

from benchmarks.data import ANSWERS_PER_LINE, Asset, argument_parser
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.potato import Potato
from benchmarks.peers.rows import in_fours
from benchmarks.peers.turkle import Turkle
from benchmarks.timing import median_ms, seconds_taken
from benchmarks.workload import (
    call_in,
    our_cycle,
    run_load,
    wait_until_idle,
    wait_until_scored,
)
from corpus_text.models.store import fetch_meaning_models
from tests.remote_crowd import start_campaign, upload
from tests.stack import Site

US = "Everyday Corpus"
CROWDS = (1, 16)


class Race:
    def __init__(self, data: Path, lines: int, seconds: float) -> None:
        self.asset, self.seconds = Asset(data), seconds
        self.lines = self.asset.lines(lines)
        self.figures: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def note(self, figure: str, tool: str, value: float) -> None:
        self.figures[figure][tool] = value
        print(f"{tool}: {figure}: {value:.2f}", flush=True)

    def work(self, tool: str, new_worker: Callable[[int], Callable[[], object]]) -> None:
        numbers = count()
        for crowd in CROWDS:
            load = run_load([new_worker(next(numbers)) for _ in range(crowd)], self.seconds)
            self.note(f"Cycles a second, {crowd} at once", tool, load.per_second)
            self.note(f"Cycle p95 in ms, {crowd} at once", tool, load.p95_ms)
            self.note(f"Errors, {crowd} at once", tool, load.errors)

    def ours(self) -> None:
        fetch_meaning_models()
        with Site() as site:
            api = site.serve().administrator()
            stored = seconds_taken(lambda: upload(api, "lines", self.lines))
            self.note("Import in s", US, stored)
            scored = seconds_taken(lambda: wait_until_scored(api, "lines"))
            self.note("Import with scores in s", US, stored + scored)
            deep = "lines/?document=lines&page_size=1000"
            for _ in range(len(self.lines) * 5 // 6 // 1000):
                deep = api.get(deep).json()["next"]
            for depth, page in (("first", "lines/?document=lines"), ("deep", deep)):
                page = page.replace("page_size=1000", "page_size=50")
                self.note(f"List in ms, {depth} page", US, median_ms(lambda p=page: api.get(p)))
            quota = {"wanted": ANSWERS_PER_LINE, "cap": ANSWERS_PER_LINE}
            campaign, workers = start_campaign(api, sum(CROWDS), documents=["lines"], **quota)
            wait_until_idle(site)
            self.work(US, lambda n: our_cycle(workers[n], n, self.asset))
            waiting = api.get(campaign + "progress/").json()["waiting"]
            self.note("Answers left to judge after the load", US, waiting)
        self._our_export()

    def _our_export(self) -> None:
        with Site() as site:
            site.corpus("set_up")
            answers = len(self.lines)
            call_in(site, "filling.add_accepted", str(self.asset.folder), answers, ANSWERS_PER_LINE)
            api = site.serve().administrator()
            api.post("access/", json={"name": "Benchmark", "intended_use": "Timing"})
            wait_until_idle(site)  # The job processes take a second of CPU to start.
            self.time_export(US, lambda: api.get("exports/answers.csv").content.count(b"\n") - 1)

    def time_export(self, tool: str, download: Callable[[], int]) -> None:
        def download_all() -> None:
            # Turkle counts its Content-Length in characters, so it cuts off its last few rows.
            assert download() >= len(self.lines) * (1 if tool == US else 0.99)

        self.note("Export answers as CSV in s", tool, seconds_taken(download_all))

    def label_studio(self) -> None:
        with LabelStudio() as peer:
            tool = "Label Studio"
            peer.start_server()
            rows = [[line] for line in self.lines]
            start = time.perf_counter()
            project = peer.import_rows(rows)
            self.note("Import in s", tool, time.perf_counter() - start)
            for depth, page in (("first", 1), ("deep", len(rows) * 5 // 6 // 50)):
                taken = median_ms(lambda p=page: peer.list_page(project, p))
                self.note(f"List in ms, {depth} page", tool, taken)
            hits = peer.import_rows(in_fours(self.lines))
            self.work(tool, lambda n: peer.cycle(hits, n, self.asset))

    def potato(self) -> None:
        with Potato() as peer:
            peer.start_server(in_fours(self.lines))
            self.work("Potato", lambda n: peer.cycle(n, self.asset))

    def turkle(self) -> None:
        with Turkle() as peer:
            lines = self.lines[: len(self.lines) // ANSWERS_PER_LINE]
            peer.start_server(lines, self.asset)
            self.time_export("Turkle", peer.export)

    def summarise(self) -> None:
        print(f"\n{'':<36}{US:>16}{'Best peer':>26}{'Times better':>14}")
        for figure, values in self.figures.items():
            peers = {tool: value for tool, value in values.items() if tool != US}
            if US in values and peers and not figure.startswith("Errors"):
                is_rate = figure.startswith("Cycles")
                best = (max if is_rate else min)(peers, key=peers.__getitem__)
                ratio = (values[US] / peers[best]) ** (1 if is_rate else -1)
                print(
                    f"{figure:<36}{values[US]:>16.2f}{peers[best]:>12.2f} {best:<13}{ratio:>14.1f}"
                )


if __name__ == "__main__":
    tools = ["ours", "label_studio", "potato", "turkle"]
    parser = argument_parser(__doc__)
    parser.add_argument("--lines", type=int, default=120_000)
    parser.add_argument("--seconds", type=float, default=12, help="Of each load.")
    parser.add_argument("--only", nargs="+", choices=tools, default=tools)
    options = vars(parser.parse_args())
    chosen, race = options.pop("only"), Race(**options)
    for name in chosen:
        getattr(race, name)()
    race.summarise()
