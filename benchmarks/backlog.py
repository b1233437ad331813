"""Fills a site's database with answers that are waiting to be judged. Run it in `corpus shell`."""

from pathlib import Path

from benchmarks.workload import ANSWERS_PER_LINE, Asset
from corpus_text.lines import TextLine
from documents.models import Document, Indexing
from documents.originals import create_document, publish_document
from quality.models import Answer, Author, Pool
from quality.pools import NewItem, add_answers, add_items


def fill(data: str, count: int, start: int) -> None:
    asset = Asset(Path(data))
    document = create_document("backlog", "Backlog", list(map(TextLine, asset.lines(count, start))))
    publish_document(document)
    for model in (Document, Indexing):
        model.objects.update(due_at=None)
    pool = Pool.objects.create(name="Backlog")
    lines = list(document.lines.order_by("number"))
    items = add_items(pool, [NewItem(line.text, line.pk) for line in lines])
    authors = Author.objects.bulk_create(Author(pool=pool) for _ in range(ANSWERS_PER_LINE))
    for item, line in zip(items, lines, strict=True):
        add_answers(
            [
                Answer(item_id=item, author=author, text=asset.answer(line.text, number))
                for number, author in enumerate(authors)
            ]
        )
