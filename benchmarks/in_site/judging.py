"""Times the judging of ASSET's validation set, repeated under new texts as often as needed."""

from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from benchmarks.data import ANSWERS_PER_LINE, Asset
from benchmarks.in_site.filling import add_authors, add_document
from benchmarks.timing import cpu_seconds
from jobs.schedule import Job
from quality.checks.answer_rows import Group
from quality.judging import Attempt, Rules, judge
from quality.models import Answer, Pool
from quality.pools.answers import add_answers
from quality.studies.importing import create_pool
from quality.tasks import judge_answers, judge_pools

ROUND_LINES = 2000  # All of ASSET, so that each round is the same work.
LINES_PER_DOCUMENT = 200
LINES_PER_HIT = 4
WORKERS = 100
# Lines whose answers are coming in together. The campaign hands out its HITs in order.
OPEN_LINES = 40

Row = tuple[str, list[str]]  # A line and its answers.


def fresh_rows(asset: Asset) -> Iterator[Row]:
    """Each round gives every text a new list mark, so that no cache has seen it."""
    for mark in ["", *(f"({letter}) " for letter in ascii_lowercase)]:
        for original, answers in asset.rows:
            yield mark + original, [mark + answer for answer in answers]


def finish(job: Job) -> None:
    while job.step():
        pass


def time_checks(rows: list[Row]) -> float:
    groups = [(original, list(map(Attempt, answers))) for original, answers in rows]
    return cpu_seconds(lambda: judge(groups, Rules()))


def time_study(rows: list[Row]) -> float:
    groups = [
        Group(
            original,
            [Attempt(text, author=str(number)) for number, text in enumerate(answers)],
            [1] * ANSWERS_PER_LINE,
        )
        for original, answers in rows
    ]
    pool = create_pool("Study", None, groups)
    seconds = cpu_seconds(lambda: finish(judge_pools))
    assert pool.verdicts.count() == ANSWERS_PER_LINE * len(rows)
    return seconds


def time_campaign(rows: list[Row]) -> list[float]:
    """Return the CPU seconds that judging took for each document, crowd versions included."""
    pool = Pool.objects.create(name="Campaign")
    authors = add_authors(pool, WORKERS)
    seconds = []
    for start in range(0, len(rows), LINES_PER_DOCUMENT):
        originals, texts = zip(*rows[start : start + LINES_PER_DOCUMENT], strict=True)
        items = [item for _, item in add_document(pool, originals)]
        seats = product(range(len(items)), range(ANSWERS_PER_LINE))
        answers = []
        for line, seat in sorted(seats, key=lambda place: (place[0] // OPEN_LINES, place[1])):
            hit = (start + line) // LINES_PER_HIT
            author = authors[(hit * ANSWERS_PER_LINE + seat) % WORKERS]
            answers.append(
                Answer(item_id=items[line], author=author, text=texts[line][seat], confidence=4)
            )
        add_answers(answers)
        seconds.append(cpu_seconds(lambda: finish(judge_answers)))
    assert pool.verdicts.count() == ANSWERS_PER_LINE * len(rows)
    return seconds


def report(name: str, lines: int, seconds: float) -> None:
    answers = lines * ANSWERS_PER_LINE
    print(f"{name}, {answers:,} answers: {answers / seconds:,.0f} a CPU second")


def measure(data: str, answers: int) -> None:
    source = fresh_rows(Asset(Path(data)))
    time_checks(list(islice(source, ROUND_LINES)))  # Loads the word lists, as a running job has.
    report("The checks alone", ROUND_LINES, time_checks(list(islice(source, ROUND_LINES))))
    report("An imported study", ROUND_LINES, time_study(list(islice(source, ROUND_LINES))))
    rows = list(islice(source, answers // ANSWERS_PER_LINE))
    seconds = time_campaign(rows)
    report("A campaign", len(rows), sum(seconds))
    documents = ROUND_LINES // LINES_PER_DOCUMENT
    if documents < len(seconds):
        growth = sum(seconds[-documents:]) / sum(seconds[:documents])
        print(f"Time for the last 20,000 over the first: {growth:.2f} (linear: 1)")
