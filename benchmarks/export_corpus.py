"""Fills a database for `benchmarks.export`, going round the checks, which it does not measure."""

from itertools import cycle, islice
from pathlib import Path

from django.db import transaction
from django.utils.timezone import now

from corpus_text.lines import TextLine
from documents.models import Document, Indexing, Rewrite, Version
from documents.originals import create_document, publish_document
from jobs.bulk import insert_rows
from quality.models import Answer, Author, Pool, Verdict
from quality.pools import NewItem, add_items

LINES_PER_DOCUMENT = 400
AUTHORS = 200
FINDING = '[["too_near", "This is almost the same as the original.", []]]'


@transaction.atomic
def fill(data: str, answers: int, per_line: int) -> None:
    """Repeat ASSET's validation set until there are this many more accepted answers."""
    names = ["orig", *(f"simp.{number}" for number in range(per_line))]
    files = [(Path(data) / f"asset/asset.valid.{name}").read_text().split("\n") for name in names]
    source = cycle(row for row in zip(*files, strict=False) if all(row))
    for _ in range(answers // per_line // LINES_PER_DOCUMENT):
        add_document(list(islice(source, LINES_PER_DOCUMENT)))
    for model in (Document, Indexing):
        model.objects.update(due_at=None)


def add_document(rows: list[tuple[str, ...]]) -> None:
    document = create_document("asset", "ASSET", [TextLine(row[0]) for row in rows], "CC-BY-NC-4.0")
    publish_document(document)
    pool = Pool.objects.create(name=document.name)
    authors = cycle(Author.objects.bulk_create(Author(pool=pool) for _ in range(AUTHORS)))
    lines = list(document.lines.order_by("number"))
    items = add_items(pool, [NewItem(line.text, line.pk) for line in lines])
    versions = Version.objects.bulk_create(
        Version(document=document, slug=f"crowd-{n}", origin="crowd", state="published")
        for n in range(1, len(rows[0]))
    )
    moment = now().isoformat()
    insert_rows(
        Answer,
        ["item_id", "author_id", "text", "already_simple", "confidence", "seconds", "created_at"],
        [
            (item, next(authors).pk, text, False, 4, len(text) / 3, moment)
            for item, row in zip(items, rows, strict=True)
            for text in row[1:]
        ],
    )
    ids = Answer.objects.filter(item__pool=pool).values_list("pk", flat=True)
    insert_rows(
        Verdict,
        ["answer_id", "pool_id", "state", "checked", "findings", "meaning", "rank"],
        [(pk, pool.pk, "accepted", "held", "[]" if pk % 5 else FINDING, 1 / pk, 0) for pk in ids],
    )
    insert_rows(
        Rewrite,
        ["version_id", "line_id", "action", "text", "operation"],
        [
            (version.pk, line.pk, "rewritten", text, "same")
            for line, row in zip(lines, rows, strict=True)
            for version, text in zip(versions, row[1:], strict=True)
        ],
    )
