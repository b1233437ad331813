"""How long 120,000 lines take to be stored, browsable and scored, by command and over HTTP.

The lines are ASSET's validation sentences, drawn at random into documents. Each run has an empty
SQLite database of its own, and the server listens on loopback.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

CORPUS = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
PATIENCE_SECONDS = 600
NEW_MODERATOR = (
    "from accounts.models import User; from accounts.tokens import issue_token; "
    "print(issue_token(User.objects.create(name='Benchmark', roles=['moderator'])))"
)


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
                self._seconds |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
            time.sleep(0.2)


def write_documents(data: Path, folder: Path, lines: int, documents: int) -> list[Path]:
    files = sorted((data / "asset").glob("asset.valid.*"))
    sentences = [line for file in files for line in file.read_text("utf-8").split("\n") if line]
    chance = random.Random(0)
    paths = [folder / f"document-{number}.txt" for number in range(documents)]
    for path in paths:
        path.write_text("\n".join(chance.choices(sentences, k=lines // documents)), "utf-8")
    return paths


def environment(folder: Path) -> dict[str, str]:
    own = {"CORPUS_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    return os.environ | own | {"CORPUS_PUBLIC_URL": "", "PYTHONUNBUFFERED": "1"}


def report(name: str, value: float, unit: str, target: str = "") -> None:
    print(f"  {name:<48}{value:>9.1f} {unit:<3} {f'target: {target}' if target else ''}")


def by_command(paths: list[Path], folder: Path) -> None:
    print("corpus import_documents, with start-up and creating the database")
    command = [*CORPUS, "import_documents", *map(str, paths), "--lines", "--licence", "CC0-1.0"]
    start = time.monotonic()
    with subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE) as process:
        usage = Usage(process.pid)
        outcomes = [process.stdout.readline().strip() for _ in paths]
        stored, cpu_stored = time.monotonic() - start, usage.cpu_seconds
    if process.returncode or not all(line.endswith(b"published") for line in outcomes):
        sys.exit("The import did not publish every document.")
    report("Stored and published", stored, "s", "6.6 s")
    report("  CPU time", cpu_stored, "s")
    report("Scored", time.monotonic() - start, "s", "19.7 s")
    report("  CPU time", usage.cpu_seconds, "s")
    report("Peak memory", usage.peak_megabytes, "MB", "300 MB")


@contextmanager
def server(folder: Path) -> Iterator[tuple[httpx.Client, Usage]]:
    env = environment(folder)
    serve = [*CORPUS, "serve", "--port", "0"]
    with subprocess.Popen(serve, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(word for word in process.stdout.readline().split() if "://" in word)
            address = httpx.URL(link).join("/")
            shell = [*CORPUS, "shell", "-v0", "-c", NEW_MODERATOR]
            token = subprocess.check_output(shell, env=env, text=True).strip()
            headers = {"Authorization": f"Token {token}"}
            with httpx.Client(
                base_url=address, headers=headers, timeout=60, trust_env=False
            ) as web:
                web.get("/").raise_for_status()
                usage = Usage(process.pid)
                time.sleep(2)  # For the job process to start.
                yield web, usage
        finally:
            process.terminate()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("The server did not finish.")
        time.sleep(0.2)


def over_http(paths: list[Path], folder: Path) -> None:
    print("POST /api/v1/uploads/ to corpus serve")
    with server(folder) as (web, usage):

        def get(path: str) -> dict:
            return web.get(path).raise_for_status().json()

        def documents() -> list[dict]:
            return get("/api/v1/documents/?page_size=1000")["results"]

        files = [("file", (path.name, path.read_bytes())) for path in paths]
        fields = {"one_per_line": "true", "publish": "true", "licence": "CC0-1.0"}
        report("Memory of the idle server", usage.peak_megabytes, "MB")
        start, cpu_start = time.monotonic(), usage.cpu_seconds
        upload = web.post("/api/v1/uploads/", data=fields, files=files).raise_for_status().json()
        wait_until(lambda: get(upload["url"])["finished"])
        report("Stored and published", time.monotonic() - start, "s", "6.6 s")
        report("  CPU time, polling included", usage.cpu_seconds - cpu_start, "s")
        if len(stored := documents()) != len(paths):
            sys.exit("The upload did not publish every document.")
        last = stored[-1]
        wait_until(lambda: get(f"/api/v1/documents/{last['name']}/")["scored"])
        wait_until(lambda: all(document["scored"] for document in documents()))
        report("Scored", time.monotonic() - start, "s", "19.7 s")
        report("  CPU time, polling included", usage.cpu_seconds - cpu_start, "s")
        report("Peak memory of all the server's processes", usage.peak_megabytes, "MB", "300 MB")
        wait_until(lambda: get(f"/api/v1/search/?q=the&document={last['name']}")["results"])
        time_pages(web, last)


def time_pages(web: httpx.Client, last: dict) -> None:
    deep = f"/api/v1/lines/?document={last['name']}&page_size=1000"
    while following := web.get(deep).json()["next"]:
        deep = following
    cursor = httpx.URL(deep).params.get("cursor", "")
    for name, path, target in [
        ("First 50 lines", "/api/v1/lines/", "44 ms"),
        ("50 lines near the end", f"/api/v1/lines/?cursor={cursor}", "44 ms"),
        ("50 documents", "/api/v1/documents/", "44 ms"),
        ("Search for a common word", "/api/v1/search/?q=the", ""),
        ("Search for a rare phrase", '/api/v1/search/?q="of the island"', ""),
        ("A document's last page", f"/documents/{last['name']}/?page={last['line_count']}", ""),
        ("The catalogue", "/", ""),
        ("Statistics", "/statistics/", ""),
    ]:
        times = [web.get(path).raise_for_status().elapsed.total_seconds() for _ in range(21)]
        report(f"{name} (median)", 1000 * statistics.median(times), "ms", target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The folder that holds asset/.")
    parser.add_argument("--lines", type=int, default=120_000)
    parser.add_argument("--documents", type=int, default=100)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = write_documents(options.data, folder, options.lines, options.documents)
        print(f"{options.lines:,} lines in {options.documents} documents")
        by_command(paths, folder / "command")
        over_http(paths, folder / "http")


if __name__ == "__main__":
    main()
