"""How fast the jobs judge answers, through the database, and whether the time grows linearly.

    python -m benchmarks.judging DATA_FOLDER [--answers 200000]

The answers are ASSET's validation set, repeated under new item texts as often as needed.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import django
from django.core.management import call_command

SERVER_ANSWERS_PER_SECOND = 400
TARGET = 5 * SERVER_ANSWERS_PER_SECOND
LINES_PER_DOCUMENT = 200
LINES_PER_HIT = 4
WORKERS = 100
# Lines whose answers are coming in together. The campaign hands out its HITs in order.
OPEN_LINES = 40

Line = tuple[str, list[str]]


def asset_lines(data: Path) -> Iterator[Line]:
    """Each round gives every text a new list mark, so that no cache has seen it."""

    def read(suffix: str) -> list[str]:
        return (data / "asset" / f"asset.valid.{suffix}").read_text("utf-8").splitlines()

    rows = list(zip(read("orig"), *(read(f"simp.{n}") for n in range(10)), strict=True))
    for mark in ["", *(f"({a}) " for a in ascii_lowercase)]:
        for original, *answers in rows:
            yield mark + original, [mark + answer for answer in answers]


def cpu_seconds(step: Callable[[], bool]) -> float:
    start = time.process_time()
    while step():
        pass
    return time.process_time() - start


def run_campaign(lines: list[Line]) -> list[float]:
    """Return the CPU seconds that judging took for each document, crowd versions included."""
    from corpus_text.lines import TextLine
    from documents.originals import create_document, publish_document
    from quality.models import Answer, Author, Pool
    from quality.pools import NewItem, add_answers, add_items
    from quality.tasks import judge_answers

    pool = Pool.objects.create(name="Campaign")
    authors = Author.objects.bulk_create(Author(pool=pool) for _ in range(WORKERS))
    seconds = []
    for start in range(0, len(lines), LINES_PER_DOCUMENT):
        part = lines[start : start + LINES_PER_DOCUMENT]
        document = create_document("asset", "ASSET", [TextLine(text) for text, _ in part])
        publish_document(document)
        stored = document.lines.order_by("number").values_list("text", "pk")
        ids = add_items(pool, [NewItem(*line) for line in stored])
        arrivals = sorted(
            product(range(len(part)), range(10)), key=lambda a: (a[0] // OPEN_LINES, a[1])
        )
        add_answers(
            [
                Answer(
                    item_id=ids[line],
                    author=authors[((start + line) // LINES_PER_HIT * 10 + seat) % WORKERS],
                    text=part[line][1][seat],
                    confidence=4,
                )
                for line, seat in arrivals
            ]
        )
        seconds.append(cpu_seconds(judge_answers.step))
    assert pool.verdicts.count() == 10 * len(lines)
    return seconds


def run_study(lines: list[Line]) -> float:
    from quality.checks.answer_rows import Group
    from quality.judging import Attempt
    from quality.studies.importing import create_pool
    from quality.tasks import judge_pools

    groups = [
        Group(original, [Attempt(text, author=str(n)) for n, text in enumerate(answers)], [1] * 10)
        for original, answers in lines
    ]
    pool = create_pool("Study", None, groups)
    seconds = cpu_seconds(judge_pools.step)
    assert pool.verdicts.count() == 10 * len(lines)
    return seconds


def run_checks(lines: list[Line]) -> float:
    from quality.judging import Attempt, Rules, judge

    start = time.process_time()
    judge([(original, list(map(Attempt, answers))) for original, answers in lines], Rules())
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--answers", type=int, default=20_000, help="In the campaign.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="corpus_site.settings",
            CORPUS_DATA_DIR=folder,
            CORPUS_MODELS="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()  # The imports of models wait for this.
        call_command("migrate", verbosity=0)
        source = asset_lines(options.data)
        run_checks(list(islice(source, 2000)))  # Loads the word lists, as a running job has.
        for name, run in [("The checks alone", run_checks), ("An imported study", run_study)]:
            report(name, 20_000 / run(list(islice(source, 2000))))
        lines = list(islice(source, options.answers // 10))
        seconds = run_campaign(lines)
        report(f"A campaign of {10 * len(lines):,}", 10 * len(lines) / sum(seconds))
        if (whole := 2000 // LINES_PER_DOCUMENT) < len(seconds):
            growth = sum(seconds[-whole:]) / sum(seconds[:whole])
            print(f"Time for the last 20,000 over the first: {growth:.2f} (linear: 1)")


def report(name: str, rate: float) -> None:
    print(f"{name}: {rate:,.0f} answers per CPU second (target {TARGET:,})", flush=True)


if __name__ == "__main__":
    main()
