"""Export speed and memory, through HTTP."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from statistics import median

import httpx
import psutil

from benchmarks.data import argument_parser
from benchmarks.workload import call_in, cpu_seconds_of, web_workers
from tests.stack import Site, wait_for

ANSWERS = 120_000
TURKLE_SECONDS = 45  # For that many, as `side_by_side` measures it.
# Parquet comes last, because its library stays in memory.
FILES = [
    *("answers.jsonl", "pairs.jsonl", "answers.csv", "pairs.csv", "pairs.zip"),
    *("answers.parquet", "pairs.parquet"),
]


def download(api: httpx.Client, file: str) -> tuple[float, int, int]:
    """Return the seconds, bytes and line ends."""
    start, size, lines = time.perf_counter(), 0, 0
    with api.stream("GET", f"exports/{file}") as response:
        for chunk in response.raise_for_status().iter_raw():
            size += len(chunk)
            lines += chunk.count(b"\n")
    return time.perf_counter() - start, size, lines


def measure(api: httpx.Client, worker: psutil.Process, file: str, answers: int) -> None:
    cpu, peak = cpu_seconds_of([worker]), 0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(download, api, file)
        while wait([running], timeout=0.02).not_done:
            peak = max(peak, worker.memory_info().rss)
    seconds, size, lines = running.result()
    cpu = cpu_seconds_of([worker]) - cpu
    if file.endswith((".jsonl", ".csv")):
        assert lines == answers + file.endswith(".csv"), f"{file} has {lines:,} lines"
    times = TURKLE_SECONDS * answers / ANSWERS / seconds
    print(f"{file:<17}{seconds:>8.2f}{cpu:>8.2f}{times:>10.0f}{peak / 1e6:>9.0f}{size / 1e6:>9.0f}")


def page_through(api: httpx.Client) -> None:
    """Time a page of 50 at each depth that a walk through all the pairs passes."""
    address, times = "pairs/?page_size=1000", []
    while address:
        times.append(api.get(address.replace("size=1000", "size=50")).elapsed.total_seconds())
        address = api.get(address).json()["next"]
    first, last = (median(some) * 1000 for some in (times[:20], times[-20:]))
    print(f"A page of pairs: {first:.0f} ms near the start, {last:.0f} ms near the end (target 44)")


def report(site: Site, answers: int) -> httpx.Client:
    (worker,) = wait_for(lambda: web_workers(site))
    api = httpx.Client(base_url=f"{site.url}/api/v1/", timeout=300)
    granted = api.post("access/", json={"name": "Benchmark", "intended_use": "Timing"})
    api.headers["Authorization"] = f"Token {granted.json()['token']}"
    print(f"{'File':<17}{'Seconds':>8}{'CPU':>8}{'x Turkle':>10}{'Peak MB':>9}{'File MB':>9}")
    for file in FILES:
        measure(api, worker, file, answers)
    return api


def main(data: Path, answers: int, per_line: int, ten_times: bool) -> None:
    with Site(WEB_CONCURRENCY="1") as site:
        site.corpus("set_up")
        stored = 0
        for size in [answers, 10 * answers] if ten_times else [answers]:
            call_in(site, "filling.add_accepted", str(data), size - stored, per_line)
            stored = size
            print(f"\n{size:,} answers, {per_line} to a line. Targets: 30 times Turkle, 200 MB")
            api = report(site.serve(), size)
            if size == answers:
                page_through(api)
            site.stop("web")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--answers", type=int, default=ANSWERS, help="A multiple of 4,000.")
    parser.add_argument("--per-line", type=int, choices=[1, 2, 5, 10], default=10)
    parser.add_argument("--ten-times", action="store_true", help="Also with ten times as many.")
    main(**vars(parser.parse_args()))
