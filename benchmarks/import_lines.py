"""How long 120,000 lines take to be stored, browsable and scored, by command and over HTTP.

The lines are ASSET's validation sentences and answers, drawn at random into documents. Each run has
an empty SQLite database of its own.
"""

import random
import subprocess
import threading
import time
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

from benchmarks.data import Asset, argument_parser
from benchmarks.timing import median_ms
from benchmarks.workload import cpu_seconds_of, wait_until_idle
from tests.stack import Site, wait_for

PATIENCE_SECONDS, PAUSE_SECONDS = 600, 0.2


class Usage:
    """The peak memory and CPU time of a process and its children."""

    def __init__(self, pid: int) -> None:
        self.peak_megabytes = 0.0
        self._seconds: dict[int, float] = {}
        threading.Thread(target=self._watch, args=(psutil.Process(pid),), daemon=True).start()

    @property
    def cpu_seconds(self) -> float:
        return sum(list(self._seconds.values()))

    def _watch(self, root: psutil.Process) -> None:
        while root.is_running():
            with suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                # The proportional size counts the pages that forked workers share only once.
                size = sum(process.memory_full_info().pss for process in family)
                self.peak_megabytes = max(self.peak_megabytes, size / 2**20)
                self._seconds |= {process.pid: cpu_seconds_of([process]) for process in family}
            time.sleep(PAUSE_SECONDS)


def write_documents(asset: Asset, folder: Path, lines: int, documents: int) -> list[Path]:
    sentences, chance = list(chain(asset.originals, *asset.answers)), random.Random(0)
    paths = [folder / f"document-{number}.txt" for number in range(documents)]
    for path in paths:
        path.write_text("\n".join(chance.choices(sentences, k=lines // documents)), "utf-8")
    return paths


def report(name: str, value: float, unit: str, target: str = "") -> None:
    print(f"  {name:<48}{value:>9.1f} {unit:<3} {f'target: {target}' if target else ''}")


def by_command(site: Site, paths: list[Path]) -> None:
    print("corpus import_documents, with start-up and creating the database")
    command = site.command("import_documents", *paths, "--lines", "--licence", "CC0-1.0")
    env = site.env | {"PYTHONUNBUFFERED": "1"}
    start = time.monotonic()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        usage = Usage(process.pid)
        outcomes = [process.stdout.readline().strip() for _ in paths]
        stored, cpu_stored = time.monotonic() - start, usage.cpu_seconds
    assert process.returncode == 0 and all(line.endswith("published") for line in outcomes)
    report("Stored and published", stored, "s", "6.6 s")
    report("  CPU time", cpu_stored, "s")
    report("Scored", time.monotonic() - start, "s", "19.7 s")
    report("  CPU time", usage.cpu_seconds, "s")
    report("Peak memory", usage.peak_megabytes, "MB", "300 MB")


def over_http(site: Site, paths: list[Path]) -> None:
    print("POST /api/v1/uploads/ to corpus serve")
    api = site.serve().administrator()
    usage = Usage(site.running["web"].pid)
    wait_until_idle(site)

    def wait_until(path: str, field: str) -> None:
        wait_for(lambda: api.get(path).json()[field], PATIENCE_SECONDS, PAUSE_SECONDS)

    def report_times(stage: str, target: str) -> None:
        report(stage, time.monotonic() - start, "s", target)
        report("  CPU time, polling included", usage.cpu_seconds - cpu_start, "s")

    files = [("file", (path.name, path.read_bytes())) for path in paths]
    fields = {"one_per_line": "true", "publish": "true", "licence": "CC0-1.0"}
    report("Memory of the idle server", usage.peak_megabytes, "MB")
    start, cpu_start = time.monotonic(), usage.cpu_seconds
    wait_until(api.post("uploads/", data=fields, files=files).json()["url"], "finished")
    report_times("Stored and published", "6.6 s")
    documents = api.get("documents/?page_size=1000").json()["results"]
    assert len(documents) == len(paths), "The upload did not publish every document."
    for document in documents:
        wait_until(f"documents/{document['name']}/", "scored")
    report_times("Scored", "19.7 s")
    report("Peak memory of all the server's processes", usage.peak_megabytes, "MB", "300 MB")
    wait_until(f"search/?q=the&document={documents[-1]['name']}", "results")
    time_pages(site, api, documents[-1])


def time_pages(site: Site, api: httpx.Client, last: dict) -> None:
    deep = f"lines/?document={last['name']}&page_size=1000"
    while following := api.get(deep).json()["next"]:
        deep = following
    cursor = httpx.URL(deep).params.get("cursor", "")
    last_page = f"{site.url}/documents/{last['name']}/?page={last['line_count']}"
    for name, path, target in [
        ("First 50 lines", "lines/", "44 ms"),
        ("50 lines near the end", f"lines/?cursor={cursor}", "44 ms"),
        ("50 documents", "documents/", "44 ms"),
        ("Search for a common word", "search/?q=the", ""),
        ("Search for a rare phrase", 'search/?q="of the island"', ""),
        ("A document's last page", last_page, ""),
        ("The catalogue", f"{site.url}/", ""),
        ("Statistics", f"{site.url}/statistics/", ""),
    ]:
        report(f"{name} (median)", median_ms(lambda path=path: api.get(path)), "ms", target)


def main(data: Path, lines: int, documents: int) -> None:
    print(f"{lines:,} lines. Documents: {documents}")
    with TemporaryDirectory() as folder:
        paths = write_documents(Asset(data), Path(folder), lines, documents)
        for measure in (by_command, over_http):
            with Site() as site:
                measure(site, paths)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--lines", type=int, default=120_000)
    parser.add_argument("--documents", type=int, default=1)
    main(**vars(parser.parse_args()))
