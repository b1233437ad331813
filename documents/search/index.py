"""The search index: an FTS5 table on SQLite, and a tsvector column on PostgreSQL.

A row's key packs its document's id and its line number. Matches come in the order of keys, with
no ranking or count, so a page costs the same however common its words are, and a search can
jump over a whole document that the visitor may not read.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from corpus_text.limits import MAX_LINE_CHARACTERS
from documents.catalogue.walking import Position, parent_ids
from documents.models import Document, Indexing, Line
from documents.models.documents import DocumentQuerySet
from documents.search.terms import common_pairs, phrases
from jobs.claims import still_claimed, work_on
from jobs.models import due_in

SPAN = 2**24  # More than the lines that a document may have.
BATCH_LINES = 5000
MERGE_PAGES = 1000

_STORED_WORDS = {
    "sqlite": "%s",
    # PostgreSQL's parser would take "and/or" for a path. Split as SQLite does.
    "postgresql": "to_tsvector('corpus', regexp_replace(%s, '[^[:alnum:]]+', ' ', 'g'))",
}


def index_next_batch(indexings: QuerySet[Indexing]) -> bool:
    """Return whether more may be waiting."""
    return work_on(indexings.select_related("document"), lambda rows: update_index(*rows))


def update_index(indexing: Indexing) -> None:
    """Take in one batch of a document's lines."""
    document, done = indexing.document, indexing.lines_done
    base = document.pk * SPAN
    reached = min(done + BATCH_LINES, document.line_count)
    more = due_in() if reached < document.line_count else {}
    lines = document.lines.filter(number__gt=done, number__lte=reached).order_by("number")
    rows = [
        (base + number, " ".join([text, *common_pairs(text)]))
        for number, text in lines.values_list("number", "text")
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        if not still_claimed([indexing]).update(lines_done=reached, **more):
            return
        _delete_after(document, done)
        words = _STORED_WORDS[connection.vendor]
        cursor.executemany(
            f"INSERT INTO documents_search (rowid, words) VALUES (%s, {words})", rows
        )


def forget(document: Document) -> None:
    """Its words stay in SQLite's own tables until `compact` has finished."""
    Indexing.objects.filter(document=document).update(lines_done=0, due_at=None, claim="")
    _delete_after(document, 0)


def _delete_after(document: Document, number: int) -> None:
    base = document.pk * SPAN
    with connection.cursor() as cursor:
        statement = "DELETE FROM documents_search WHERE rowid > %s AND rowid < %s"
        cursor.execute(statement, [base + number, base + SPAN])


def compact() -> bool:
    """Rewrite some of the index without its deleted words. Return whether there may be more.

    FTS5 only marks a row as deleted, until all its segments are merged into one. This is the
    stepwise `optimize` of https://sqlite.org/fts5.html#the_merge_command.
    """
    if connection.vendor != "sqlite":
        return False
    with transaction.atomic(), connection.cursor() as cursor:
        before = connection.connection.total_changes
        statement = "INSERT INTO documents_search (documents_search, rank) VALUES ('merge', %s)"
        cursor.execute(statement, [-MERGE_PAGES])
        return connection.connection.total_changes - before >= 2


def search(query: str, documents: DocumentQuerySet, after: Position, size: int) -> list[Line]:
    """Return the next lines of those documents that have every word and phrase of the query."""
    wanted = phrases(query)
    wanted += [pair for phrase in wanted for pair in common_pairs(phrase)]
    keys = _matches(wanted, documents, after[0] * SPAN + after[1], size) if wanted else []
    numbers: dict[int, list[int]] = {}
    for key in islice(keys, size):
        numbers.setdefault(key // SPAN, []).append(key % SPAN)
    if not numbers:
        return []
    places = reduce(or_, (Q(document=pk, number__in=found) for pk, found in numbers.items()))
    lines = Line.objects.filter(places).prefetch_related("document")
    return sorted(lines, key=lambda line: (line.document_id, line.number))


def _matches(
    wanted: list[str], documents: DocumentQuerySet, after: int, size: int
) -> Iterator[int]:
    """Yield the keys that match, passing over the documents that are not among those given."""
    for ids in parent_ids(documents.filter(indexing__lines_done__gt=0), after // SPAN):
        allowed, end = set(ids), (ids[-1] + 1) * SPAN
        while (place := bisect_left(ids, after // SPAN)) < len(ids):
            keys = _keys(wanted, max(after, ids[place] * SPAN), end, size)
            yield from (key for key in keys if key // SPAN in allowed)
            after = keys[-1] if len(keys) == size else end


def _keys(wanted: list[str], after: int, end: int, size: int) -> list[int]:
    if connection.vendor == "sqlite":
        # NEAR finds the rows that have every token before it looks at their places, which AND
        # does not. The distance is longer than any row.
        quoted = " ".join(f'"{phrase}"' for phrase in wanted)
        condition, terms = "words MATCH %s", [f"NEAR({quoted}, {MAX_LINE_CHARACTERS})"]
    else:
        query = " && ".join(["phraseto_tsquery('corpus', %s)"] * len(wanted))
        condition, terms = f"words @@ ({query})", wanted
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT rowid FROM documents_search WHERE {condition} "
            "AND rowid > %s AND rowid < %s ORDER BY rowid LIMIT %s",
            [*terms, after, end, size],
        )
        return [key for (key,) in cursor.fetchall()]
