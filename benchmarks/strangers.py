"""How much one anonymous visitor slows a worker's page, through each kind of address.

The visitor sends requests on several connections with no pause, from the worker's own address.
The worker's page is asked for at fixed moments, so a slow spell counts for as long as it lasts.
Linux only: each case comes from another loopback address, and so starts with no limit used up.
"""

import json
import secrets
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

import httpx

from benchmarks.data import Asset, argument_parser
from benchmarks.timing import seconds_taken
from benchmarks.workload import wait_until_idle, wait_until_scored
from tests.remote_crowd import RemoteWorker, start_campaign, upload
from tests.stack import Site

LINES = 2000
CONNECTIONS = 8
MOST_REQUESTS = 400  # On each connection.
GAP_SECONDS = 0.05
MOST_TIMES_SLOWER = 10
CSRF = secrets.token_hex(16)


class Call(NamedTuple):
    path: str
    body: str | None = None
    headers: dict[str, str] = {}


def form(path: str, **fields: str) -> Call:
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}"}
    return Call(path, urlencode(fields | {"csrfmiddlewaretoken": CSRF}), headers)


def as_json(path: str, **fields: object) -> Call:
    return Call(path, json.dumps(fields), {"Content-Type": "application/json"})


def send(connection: HTTPConnection, call: Call) -> int:
    connection.request("GET" if call.body is None else "POST", call.path, call.body, call.headers)
    with connection.getresponse() as response:
        response.read()
        return response.status


def visitors_calls(site: Site, lines: list[str], version: str) -> dict[str, Call]:
    longest = " ".join(lines)[:100_000]
    with httpx.Client(base_url=site.url, timeout=60) as browser:
        joining = form("/demo/")
        link = browser.post(joining.path, content=joining.body, headers=joining.headers)
        access = {"name": "Visitor", "intended_use": "Downloading"}
        token = httpx.post(f"{site.url}/api/v1/access/", json=access).json()["token"]
    in_demo = RemoteWorker(site.url + link.headers["Location"]).train().take()
    item = next(iter(in_demo.questions))
    return {
        "The API's page": Call("/api/"),
        "The schema": Call("/api/v1/schema/"),
        "The schema in YAML": Call(
            "/api/v1/schema/", None, {"Accept": "application/vnd.oai.openapi"}
        ),
        "Scoring, by page": form("/score/", text=longest),
        "Scoring, by API": as_json("/api/v1/readability/", text=longest),
        "A simplifier": as_json("/api/v1/simplifiers/simplify/", lines=lines[:40]),
        "The catalogue": Call("/"),
        "Search": Call("/search/?q=the"),
        "1,000 pairs": Call("/api/v1/pairs/?page_size=1000"),
        "Whole text, as a page": Call(f"{version}read/"),
        "Whole text, for Word": Call(f"/api/v1{version}text.docx"),
        "Downloads": Call("/api/v1/exports/pairs.csv", None, {"Authorization": f"Token {token}"}),
        "Signing in": form("/sign-in/", username="nobody@example.org", password="a wrong guess"),
        "Joining the demo": joining,
        "Working in the demo": form(f"{in_demo.path}check/", item=item, text=longest[:900]),
        "A mistyped link": Call(f"/work/{'0' * 32}/"),
        "A style sheet": Call("/static/site/base.css"),
    }


def measure(
    port: int, source: str, page: Call, call: Call | None, seconds: float
) -> tuple[list[float], Counter[int]]:
    """Return the milliseconds of each of the worker's pages, and the visitor's statuses."""
    start = time.monotonic()

    def connect() -> HTTPConnection:
        return HTTPConnection("127.0.0.1", port, timeout=60, source_address=(source, 0))

    def visit(call: Call) -> list[int]:
        connection, statuses = connect(), list[int]()
        while time.monotonic() < start + seconds and len(statuses) < MOST_REQUESTS:
            statuses.append(send(connection, call))
        return statuses

    def load_page() -> None:
        assert send(connect(), page) == 200

    with ThreadPoolExecutor(CONNECTIONS + 50) as pool:
        visits = [pool.submit(visit, call) for _ in range(CONNECTIONS)] if call else []
        pages = []
        while time.monotonic() < start + seconds and not (visits and all(v.done() for v in visits)):
            pages.append(pool.submit(seconds_taken, load_page))
            time.sleep(GAP_SECONDS)
    statuses = Counter(status for done in visits for status in done.result())
    return [done.result() * 1000 for done in pages], statuses


def main(data: Path, seconds: float, only: str) -> None:
    asset = Asset(data)
    lines = asset.lines(LINES)
    with Site(CORPUS_MODELS="off") as site:
        api = site.serve("--demo").administrator()
        name = upload(api, "asset", lines)
        about = {"title": "Plain", "origin": "person", "method": "ASSET", "layout": "lines"}
        text = "\n".join(asset.answer(line, 0) for line in lines)
        slug = api.post(
            f"documents/{name}/versions/", json=about | {"text": text, "submit": True}
        ).json()["slug"]
        version = f"/documents/{name}/versions/{slug}/"
        api.post(f"{version[1:]}publish/", json={"accept_flags": True})
        wait_until_scored(api, name)
        _, (worker,) = start_campaign(api, 1, documents=[name])
        page, calls = Call(worker.take().path), visitors_calls(site, lines, version)
        wait_until_idle(site)
        quiet = median(measure(site.port, "127.0.0.1", page, None, seconds)[0])
        print(f"A worker's page takes {quiet:.1f} ms on a quiet site. Beside one visitor:")
        print(f"{'':<24}{'Median ms':>10}{'Times':>7}{'p90 ms':>8}  The visitor's statuses")
        failed = []
        for number, (title, call) in enumerate(calls.items(), 2):
            if only.lower() not in title.lower():
                continue
            times, statuses = measure(site.port, f"127.0.0.{number}", page, call, seconds)
            middle, slow = median(times), quantiles(times, n=10)[-1]
            print(f"{title:<24}{middle:>10.1f}{middle / quiet:>7.1f}{slow:>8.0f}  {dict(statuses)}")
            if middle > MOST_TIMES_SLOWER * quiet or max(statuses) >= 500:
                failed.append(title)
    if failed:
        sys.exit(f"Over {MOST_TIMES_SLOWER} times as slow, or a server error: {'; '.join(failed)}")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="For each case.")
    parser.add_argument("--only", default="", help="The cases whose titles have this.")
    main(**vars(parser.parse_args()))
