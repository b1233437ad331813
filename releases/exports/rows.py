"""Reading each table in batches of plain tuples, in an order that depends on the data alone.

The database sorts the rows, on disk if need be, and hands over a batch at a time.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

import orjson
from django.db import connection
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, TextField, When
from django.db.models.functions import Cast, Collate, Length

from documents.models import Alignment, Line, Measure, Rewrite, Score, Sentence, Version
from documents.operations import Operation
from quality.models import Answer, Ballot, Item, Vote
from releases import tables
from releases.exports.context import OWN_FIELDS, as_pairs
from releases.exports.selection import Selection, standing_rewrites, taken_down_answers
from releases.exports.wholes import document_pairs, paragraph_pairs

Batches = Generator[list[tuple], None, None]
BATCH_ROWS = 500
# PostgreSQL's default order of hyphens depends on the locale, and a release's hash must not.
BYTE_ORDER = {"sqlite": "BINARY", "postgresql": "C"}

# The field behind each column that is not simply named after its own.
PAIR_FIELDS = {
    "document": "line__document__name",
    "line": "line__number",
    "version": "version__slug",
    "original": "line__text",
    "simplified": "text",
    "origin": "version__origin",
    "target_level": "version__target_level",
    "is_sample": "version__is_sample",
    **{column.name: f"line__document__{column.name}" for column in tables.FACETS},
}
LINE_FIELDS = {
    "document": "document__name",
    "line": "number",
    **{column.name: f"document__{column.name}" for column in tables.FACETS},
}
ITEM_FIELDS: dict[str, Any] = {
    "document": "line__document__name",
    "line": "line__number",
    "pool": "pool",
    "task": "pool__kind",
    "is_sample": "pool__is_sample",
    "original": "text",
    "details": Cast("details", TextField()),
}
ANSWER_FIELDS: dict[str, Any] = {
    "author": "author__pseudonym",
    "answer": "text",
    "ratings": Cast("ratings", TextField()),
    "meaning": "verdict__meaning",
    "verdict": "verdict__state",
    "findings": Cast("verdict__findings", TextField()),
    "fixes": "mends__text",
    "checked_by": "verdict__checked_by",
}
VOTE_FIELDS = {
    **{
        name: f"ballot__item__{ITEM_FIELDS[name]}"
        for name in ("document", "line", "pool", "is_sample")
    },
    "question": "ballot__kind",
    "original": "ballot__item__text",
    "answer": "ballot__answer__text",
    "rival": "ballot__rival__text",
    "voter": "voter__pseudonym",
}


def columns(rows: QuerySet, table: tables.Table, **fields: Any) -> QuerySet[Any, tuple]:
    return rows.values_list(*(fields.get(name, name) for name in table.names))


def read_pairs(selection: Selection) -> Batches:
    return pair_batches(selection.rewrites())


def pair_batches(rewrites: QuerySet[Rewrite]) -> Batches:
    with closing(_raw_batches(_by_line(rewrites).values_list(*OWN_FIELDS))) as batches:
        yield from as_pairs(batches)


def stored_pairs(rewrites: QuerySet[Rewrite], *more: Any) -> QuerySet[Any, tuple]:
    """The columns of pairs, but for their context."""
    names = tables.PAIRS.names[: -len(tables.CONTEXT)]
    return rewrites.values_list(*(PAIR_FIELDS.get(name, name) for name in names), *more)


def _by_line(rewrites: QuerySet[Rewrite]) -> QuerySet[Rewrite]:
    order = (_bytewise("line__document__name"), "line__number", *_best_first("version__slug"))
    return rewrites.order_by(*order)


def read_paragraph_pairs(selection: Selection) -> Batches:
    """A worker rewrote a passage as a whole, so a doubt about its lines is none about it."""
    rewrites = replace(selection, alignment=selection.alignment or Alignment.values).rewrites()
    if not selection.alignment:
        is_crowd = Q(version__origin=Version.Origin.CROWD)
        rewrites = rewrites.filter(~Q(alignment=Alignment.DOUBTFUL) | is_crowd)
    merged = Rewrite.objects.filter(
        version=OuterRef("version"),
        operation=Operation.MERGED,
        merged_into=OuterRef("line__number"),
    )
    ends = (
        Case(When(operation=Operation.MERGED, merged_into=None, then=Subquery(numbers[:1])))
        for numbers in (merged.order_by(way).values("line__number") for way in ("line", "-line"))
    )
    with closing(_raw_batches(stored_pairs(_by_line(rewrites), *ends))) as batches:
        pairs = paragraph_pairs(chain.from_iterable(batches))
        while batch := list(islice(pairs, BATCH_ROWS // 10)):
            yield batch


def whole_versions_in(selection: Selection) -> QuerySet[Version]:
    return selection.paired_versions().exclude(document__in=selection.superseded_ids())


def read_document_pairs(selection: Selection) -> Batches:
    versions = whole_versions_in(selection).order_by(
        _bytewise("document__name"), *_best_first("slug")
    )
    return (
        [pair] for pair in document_pairs(versions.select_related("document"), standing_rewrites())
    )


def read_lines(selection: Selection) -> Batches:
    return line_batches(selection.lines())


def line_batches(lines: QuerySet[Line]) -> Batches:
    lines = lines.order_by(_bytewise("document__name"), "number")
    return _raw_batches(columns(lines, tables.LINES, **LINE_FIELDS))


def _items_in(selection: Selection, path: str = "") -> Q:
    """Only items on a line: an imported study's text is no part of the corpus."""
    # By name and not by id, so that SQLite walks them in order and sorts only each line's rows.
    public = selection.documents().filter(is_held_back=False).values("name")
    wanted: dict[str, Any] = {"line__document__name__in": public}
    if not selection.samples:
        wanted["pool__is_sample"] = False
    if selection.target_level:
        wanted["pool__target_level__in"] = selection.target_level
    return Q(**{path + lookup: value for lookup, value in wanted.items()})


def answers_in(selection: Selection) -> QuerySet[Answer]:
    answers = Answer.objects.filter(_items_in(selection, "item__"))
    if selection.checked_by:
        answers = answers.filter(verdict__checked_by__in=selection.checked_by)
    return answers.exclude(pk__in=taken_down_answers())


def votes_in(selection: Selection) -> QuerySet[Vote]:
    """Not those on known questions, whose texts have faults that we planted."""
    given = Vote.objects.filter(state=Vote.State.GIVEN, ballot__answer__in=answers_in(selection))
    real = given.exclude(ballot__kind=Ballot.Kind.KNOWN)
    return real.exclude(ballot__rival__in=taken_down_answers())


def in_order(rows: QuerySet, item: str) -> QuerySet:
    """By the line of the item at the end of that path, and then as they came."""
    return rows.order_by(_bytewise(f"{item}__line__document__name"), f"{item}__line__number", "pk")


def read_answers(selection: Selection) -> Batches:
    """An item's columns are read once for all its answers, by a second query in the same order."""
    names = tables.ANSWERS.names[len(ITEM_FIELDS) :]
    answers = in_order(answers_in(selection), "item").values_list(
        "item", *(ANSWER_FIELDS.get(name, name) for name in names)
    )
    at = 1 + names.index("findings")
    of_line: dict[int, tuple] = {}
    with closing(_raw_batches(answers)) as batches, closing(_items_by_line(selection)) as lines:
        for batch in batches:
            whole = []
            for row in batch:
                while row[0] not in of_line:
                    of_line = next(lines)
                whole.append(of_line[row[0]] + row[1:at] + (_check_ids(row[at]),) + row[at + 1 :])
            yield whole


def _items_by_line(selection: Selection) -> Generator[dict[int, tuple], None, None]:
    """Yield the columns of each line's answered items, by their ids. Each pool has its own."""
    is_answered = Exists(Answer.objects.filter(item=OuterRef("pk")))
    items = Item.objects.filter(_items_in(selection), is_answered)
    items = items.order_by(_bytewise("line__document__name"), "line__number")
    with closing(_raw_batches(items.values_list("line", "pk", *ITEM_FIELDS.values()))) as batches:
        for _, rows in groupby(chain.from_iterable(batches), itemgetter(0)):
            yield {row[1]: row[2:] for row in rows}


def read_votes(selection: Selection) -> Batches:
    votes = in_order(votes_in(selection), "ballot__item")
    return _batches(columns(votes, tables.VOTES, **VOTE_FIELDS))


def read_documents(selection: Selection) -> Batches:
    # A release must not name a document that it leaves out.
    older = Subquery(selection.allowed.filter(pk=OuterRef("supersedes")).values("name"))
    documents = selection.documents().order_by(_bytewise("name"))
    return _batches(columns(documents, tables.DOCUMENTS, supersedes=older))


def read_versions(selection: Selection) -> Batches:
    versions = selection.versions().order_by(_bytewise("document__name"), *_best_first("slug"))
    return _batches(columns(versions, tables.VERSIONS, document="document__name", version="slug"))


def read_sentences(selection: Selection) -> Batches:
    fields = {"document": "version__document__name", "version": "version__slug"}
    sentences = Sentence.objects.filter(version__in=selection.versions())
    sentences = sentences.order_by(*map(_bytewise, fields.values()), "number")
    return _batches(columns(sentences, tables.SENTENCES, **fields))


def scores_in(selection: Selection) -> QuerySet[Score]:
    return Score.objects.filter(
        Q(version=None) | Q(version__in=selection.versions()),
        document__in=selection.documents(),
        measure__state=Measure.State.PUBLISHED,
    )


def read_scores(selection: Selection) -> Batches:
    fields = {"document": "document__name", "version": "version__slug", "measure": "measure__name"}
    scores = scores_in(selection).order_by(
        *(_bytewise(field).asc(nulls_first=True) for field in fields.values())
    )
    return _raw_batches(columns(scores, tables.SCORES, **fields))


def read_measures(selection: Selection) -> Batches:
    measures = Measure.objects.filter(state=Measure.State.PUBLISHED).order_by(_bytewise("name"))
    return _batches(columns(measures, tables.MEASURES))


READERS: dict[tables.Table, Callable[[Selection], Batches]] = {
    tables.PAIRS: read_pairs,
    tables.PARAGRAPH_PAIRS: read_paragraph_pairs,
    tables.DOCUMENT_PAIRS: read_document_pairs,
    tables.LINES: read_lines,
    tables.ANSWERS: read_answers,
    tables.VOTES: read_votes,
    tables.DOCUMENTS: read_documents,
    tables.VERSIONS: read_versions,
    tables.SCORES: read_scores,
    tables.MEASURES: read_measures,
    tables.SENTENCES: read_sentences,
}


def _bytewise(field: str) -> Collate:
    return Collate(field, BYTE_ORDER[connection.vendor])


def _best_first(slug: str) -> tuple[Length, Collate]:
    """Put a pool's second best version before its tenth."""
    return Length(slug), _bytewise(slug)


def _raw_batches(rows: QuerySet) -> Batches:
    """For the long tables, which have no dates or JSON for Django to convert row by row."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        while batch := cursor.fetchmany(BATCH_ROWS):
            yield batch


def _batches(rows: QuerySet) -> Batches:
    remaining = rows.iterator(BATCH_ROWS)
    while batch := [tuple(map(_plain, row)) for row in islice(remaining, BATCH_ROWS)]:
        yield batch


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
    return value.isoformat() if isinstance(value, date) else value


@lru_cache(maxsize=1000)
def _check_ids(findings: str | None) -> tuple[str, ...]:
    return tuple(finding[0] for finding in orjson.loads(findings or "[]"))
