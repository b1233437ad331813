"""A rush of 200 workers, the cost of a corpus ten times the size, and a second Celery worker."""

import time
from collections import Counter

import httpx
import psycopg

from benchmarks.data import ANSWERS_PER_LINE, Asset, argument_parser
from benchmarks.timing import median_ms
from benchmarks.workload import (
    call_in,
    our_cycle,
    run_load,
    wait_until_idle,
    wait_until_scored,
)
from tests.remote_crowd import rush, start_campaign, upload, wait_until_judged
from tests.stack import Site, wait_for

LINES = 120_000


def started(site: Site, production: bool) -> httpx.Client:
    return (site.deploy() if production else site.serve()).administrator()


def crowd(production: bool) -> None:
    with Site() as site:
        answers = rush(started(site, production), workers=200, lines=400, quota=ANSWERS_PER_LINE)
    per_line = set(Counter(answer["line"] for answer in answers).values())
    assert per_line == {ANSWERS_PER_LINE}, per_line
    assert len({(answer["line"], answer["author"]) for answer in answers}) == len(answers) == 4000
    print("200 workers, each HIT sent twice at once: no error, no extra answer, no lost answer")


def costs(
    site: Site, api: httpx.Client, asset: Asset, documents: list[str], lines: int
) -> dict[str, float]:
    """The campaign covers every line, so its tables grow with the corpus."""
    answers = {"wanted": ANSWERS_PER_LINE, "cap": ANSWERS_PER_LINE}
    campaign, (worker,) = start_campaign(api, 1, documents=documents, **answers)
    seats = len(documents) * lines // 4 * ANSWERS_PER_LINE
    wait_for(lambda: api.get(campaign + "progress/").json()["free_seats"] == seats, 900, pause=3)
    wait_until_idle(site)
    cycle = run_load([our_cycle(worker, 0, asset)], 5).median_ms
    wait_until_judged(api, campaign)
    wait_until_idle(site)
    pages = {
        "List page": f"lines/?document={documents[-1]}",
        "Search, common word": "search/?q=city",
        "Search, rare word": "search/?q=77777",
    }
    return {"Cycle": cycle} | {
        name: median_ms(lambda p=p: api.get(p), 50) for name, p in pages.items()
    }


def growth(asset: Asset, lines: int, production: bool) -> None:
    with Site() as site:
        api, documents, measured = started(site, production), [], []
        for size in (1, 10):
            while (done := len(documents)) < size:
                documents.append(upload(api, f"part-{done}", asset.lines(lines, done * lines)))
            for name in documents:
                wait_until_scored(api, name)
            measured.append(costs(site, api, asset, documents, lines))
    print(f"{'Median ms':<22}{lines:>10,}{10 * lines:>11,}{'Ratio':>7}")
    for name, small in measured[0].items():
        large = measured[1][name]
        print(f"{name:<22}{small:>10.1f}{large:>11.1f}{large / small:>7.2f}")


def judging_rate(asset: Asset, site: Site, workers: int) -> float:
    """Return answers a second, once the workers have warmed up on the first third of a backlog."""
    lines = 1500 * workers
    call_in(site, "filling.add_backlog", str(asset.folder), lines, workers * LINES)
    names = [f"judge-{number}" for number in range(workers)]
    for name in names:
        site.start_service("judging-worker", name=name)
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:

        def reached(share: float) -> tuple[int, float] | None:
            waiting = "SELECT count(*) FROM quality_answer WHERE due_at IS NOT NULL"
            (left,) = next(database.execute(waiting))
            return (left, time.perf_counter()) if left <= share * lines * ANSWERS_PER_LINE else None

        (many, began), (few, ended) = (wait_for(lambda s=s: reached(s), 600) for s in (2 / 3, 0))
    for name in names:
        site.stop(name)
    return (many - few) / (ended - began)


def judges(asset: Asset) -> None:
    """Always on PostgreSQL and Celery."""
    with Site(CORPUS_WORKER_PROCESSES="1") as site:
        site.deploy()
        for service in ("web", "worker", "judging-worker", "slow-worker", "outside-worker"):
            site.stop(service)
        one, two = (judging_rate(asset, site, workers) for workers in (1, 2))
    print(
        f"Judged a second: {one:.0f} by one Celery worker, {two:.0f} by two ({two / one:.2f} times)"
    )


if __name__ == "__main__":
    parts = ["crowd", "growth", "judges"]
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--lines", type=int, default=LINES, help="In the smaller corpus.")
    parser.add_argument("--production", action="store_true", help="On PostgreSQL and Celery.")
    options = parser.parse_args()
    if "crowd" in options.only:
        crowd(options.production)
    if "growth" in options.only:
        growth(Asset(options.data), options.lines, options.production)
    if "judges" in options.only:
        judges(Asset(options.data))
