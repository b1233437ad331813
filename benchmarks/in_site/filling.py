"""Fills a database with ASSET's lines and answers, going round what is not being measured."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from django.db import transaction
from django.utils.timezone import now

from benchmarks.data import ANSWERS_PER_LINE, Asset
from corpus_text.lines import TextLine
from db.bulk import insert_rows
from documents.models import Document, Indexing, Line, Rewrite, Version
from documents.publishing.originals import create_document, publish_document
from quality.models import Answer, Author, Pool, Verdict
from quality.pools.answers import add_answers
from quality.pools.items import NewItem, add_items

LINES_PER_DOCUMENT = 400
AUTHORS = 200
FINDING = '[["too_near", "This is almost the same as the original.", []]]'


def add_document(pool: Pool, texts: Sequence[str]) -> list[tuple[Line, int]]:
    """Publish a document that is never scored or indexed. Return each line and its item's id."""
    document = create_document("asset", "ASSET", list(map(TextLine, texts)), "CC-BY-NC-4.0")
    publish_document(document)
    Document.objects.filter(pk=document.pk).update(due_at=None)
    Indexing.objects.filter(document=document).update(due_at=None)
    lines = list(document.lines.order_by("number"))
    items = add_items(pool, [NewItem(line.text, line.pk) for line in lines])
    return list(zip(lines, items, strict=True))


def add_authors(pool: Pool, count: int) -> list[Author]:
    return Author.objects.bulk_create(Author(pool=pool) for _ in range(count))


def add_backlog(data: str, lines: int, start: int) -> None:
    """Add ten answers to each line, all waiting to be judged."""
    asset, pool = Asset(Path(data)), Pool.objects.create(name="Backlog")
    authors = add_authors(pool, ANSWERS_PER_LINE)
    add_answers(
        [
            Answer(item_id=item, author=author, text=asset.answer(line.text, number))
            for line, item in add_document(pool, asset.lines(lines, start))
            for number, author in enumerate(authors)
        ]
    )


@transaction.atomic
def add_accepted(data: str, answers: int, per_line: int) -> None:
    """Add accepted answers, each with its rewrite in a crowd version."""
    rows = cycle((line, texts[:per_line]) for line, texts in Asset(Path(data)).rows)
    for _ in range(answers // per_line // LINES_PER_DOCUMENT):
        _add_accepted_document(*zip(*islice(rows, LINES_PER_DOCUMENT), strict=True))


def _add_accepted_document(originals: Sequence[str], answers: Sequence[Sequence[str]]) -> None:
    pool = Pool.objects.create(name="ASSET")
    authors = cycle(add_authors(pool, AUTHORS))
    lines, items = zip(*add_document(pool, originals), strict=True)
    versions = Version.objects.bulk_create(
        Version(document=lines[0].document, slug=f"crowd-{n}", origin="crowd", state="published")
        for n in range(1, len(answers[0]) + 1)
    )
    moment = now().isoformat()
    insert_rows(
        Answer,
        ["item_id", "author_id", "text", "already_simple", "confidence", "seconds", "created_at"],
        [
            (item, next(authors).pk, text, False, 4, len(text) / 3, moment)
            for item, texts in zip(items, answers, strict=True)
            for text in texts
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
            for line, texts in zip(lines, answers, strict=True)
            for version, text in zip(versions, texts, strict=True)
        ],
    )
