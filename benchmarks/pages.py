"""The time, queries and memory of the main pages and endpoints, as the corpus grows."""

import os
import tracemalloc
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.workload import Asset, median_ms

ADDRESSES = [
    *("/", "/documents/asset/", "/search/?q=city", "/statistics/", "/data/", "/score/"),
    *("/review/", "/review/1/queue/?verdict=accepted", "/review/1/report/"),
    *("/api/v1/documents/", "/api/v1/lines/", "/api/v1/pairs/", "/api/v1/search/?q=city"),
    *("/api/v1/statistics/", "/api/v1/pools/1/answers/"),
]


def cost(client: Client, address: str, text: str) -> str:
    def load() -> None:
        posts = address == "/score/"
        response = client.post(address, {"text": text}) if posts else client.get(address)
        assert response.status_code == 200, f"{address} gave {response.status_code}"

    milliseconds = median_ms(load, 7)
    tracemalloc.start()
    with CaptureQueriesContext(connection) as queries:
        load()
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return f"{milliseconds:.0f} ms, {len(queries)} q, {megabytes:.1f} MB"


def main(data: Path, sizes: list[int]) -> None:
    django.setup()
    from accounts.models import Role, User
    from benchmarks.export_corpus import fill
    from documents.models import Document, Indexing
    from jobs.models import due_in
    from jobs.schedule import all_jobs

    call_command("migrate", verbosity=0)
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create(name="Benchmark", roles=[Role.ADMINISTRATOR]))
    client.post("/data/access/", {"name": "Benchmark", "intended_use": "Timing"})
    text = " ".join(Asset(data).originals[:40])
    rows: dict[str, list[str]] = {"Address": [f"{size:,} answers" for size in sizes]}
    for stored, size in zip([0, *sizes], sizes, strict=False):
        fill(str(data), size - stored, 10)
        for model in (Document, Indexing):
            model.objects.update(**due_in())
        while any([job() for job in all_jobs()]):  # noqa: C419  Every job gets its turn.
            pass
        for address in ADDRESSES:
            rows.setdefault(address, []).append(cost(client, address, text))
    for address, row in rows.items():
        print(f"{address:<36}" + "".join(f"{cell:>24}" for cell in row))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 200_000])
    with TemporaryDirectory() as folder:
        os.environ.update(CORPUS_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "corpus_site.settings"
        main(**vars(parser.parse_args()))
