"""Reading each table in batches of plain tuples, in an order that depends on the data alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache
from typing import Any

import orjson
from django.db.models import Exists, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from documents.models import Line, Measure, Rewrite, Score, Sentence, Version
from quality.models import Answer, Item
from releases import tables
from releases.exports.selection import Selection
from releases.exports.windows import Window, windows

Batches = Iterator[list[tuple]]


def read_pairs(selection: Selection) -> Batches:
    for window in windows(selection.documents()):
        found = selection.paired_versions().filter(document__in=window.documents)
        versions = {
            pk: facts for pk, *facts in found.values_list("pk", "slug", "origin", "target_level")
        }
        if not versions:
            continue
        rewrites = selection.rewrites().filter(window.lines("line__"))
        by_line = defaultdict(list)
        for row in rewrites.values_list(
            "line_id", "version_id", "text", "action", "merged_into", "operation"
        ):
            if row[1] in versions:
                by_line[row[0]].append(row)
        place = {pk: _slug_order(facts[0]) for pk, facts in versions.items()}
        batch = []
        for document_id, number, line_id, original in _lines(window, "pk", "text"):
            name, facets = window.documents[document_id]
            for row in sorted(by_line[line_id], key=lambda row: place[row[1]]):
                slug, origin, level = versions[row[1]]
                batch.append((name, number, slug, original, *row[2:], origin, level, *facets))
        yield batch


def read_lines(selection: Selection) -> Batches:
    for window in windows(selection.documents()):
        yield [
            (window.documents[pk].name, *line, *window.documents[pk].facets)
            for pk, *line in _lines(window, "paragraph", "kind", "text", "level")
        ]


def read_answers(selection: Selection) -> Batches:
    """Only answers to a line: an imported study's text is no part of the corpus."""
    for window in windows(selection.documents()):
        items = Item.objects.filter(window.lines("line__"))
        if not selection.samples:
            items = items.filter(pool__is_sample=False)
        if selection.level:
            items = items.filter(pool__target_level__in=selection.level)
        withdrawn = _withdrawn_answers(window)
        by_item = defaultdict(list)
        for row in Answer.objects.filter(item__in=items).values_list(
            *("pk", "item_id", "author__pseudonym", "text", "already_simple", _text("ratings")),
            *("confidence", "seconds", "verdict__meaning", "verdict__state"),
            _text("verdict__findings"),
        ):
            if row[0] not in withdrawn:
                by_item[row[1]].append(row)
        asked = items.order_by("pk").values_list(
            *("line__document", "line__number", "pk", "pool", "pool__kind", "text"),
            _text("details"),
        )
        yield [
            (window.documents[document_id].name, number, *item, *row[2:-1], _check_ids(row[-1]))
            for document_id, number, item_id, *item in window.in_order(asked)
            for row in sorted(by_item[item_id])
        ]


def read_documents(selection: Selection) -> Batches:
    # A release must not name a document that it leaves out.
    older = selection.allowed.filter(pk=OuterRef("supersedes")).values("name")
    documents = selection.documents().annotate(older=Subquery(older))
    for ids in _document_ids(selection):
        found = documents.filter(pk__in=ids)
        yield sorted(_plain_rows(found, tables.DOCUMENTS, supersedes="older"))


def read_versions(selection: Selection) -> Batches:
    for ids in _document_ids(selection):
        found = selection.versions().filter(document__in=ids)
        rows = _plain_rows(found, tables.VERSIONS, document="document__name", version="slug")
        yield sorted(rows, key=lambda row: (row[0], _slug_order(row[1])))


def read_sentences(selection: Selection) -> Batches:
    for ids in _document_ids(selection):
        own = Sentence.objects.filter(version=OuterRef("pk"))
        unaligned = selection.versions().filter(Exists(own), document__in=ids)
        for *names, pk in sorted(unaligned.values_list("document__name", "slug", "pk")):
            sentences = Sentence.objects.filter(version=pk).order_by("number")
            yield [(*names, *row) for row in sentences.values_list(*tables.SENTENCES.names[2:])]


def read_scores(selection: Selection) -> Batches:
    fields = {"document": "document__name", "version": "version__slug", "measure": "measure__name"}
    for ids in _document_ids(selection):
        scores = Score.objects.filter(document__in=ids, measure__state=Measure.State.PUBLISHED)
        versions = selection.versions().filter(document__in=ids)
        found = scores.filter(version=None) | scores.filter(version__in=versions)
        rows = _plain_rows(found, tables.SCORES, **fields)
        yield sorted(rows, key=lambda row: (row[0], _slug_order(row[1] or ""), row[2]))


def read_measures(selection: Selection) -> Batches:
    published = Measure.objects.filter(state=Measure.State.PUBLISHED)
    yield sorted(_plain_rows(published, tables.MEASURES))


READERS: dict[tables.Table, Callable[[Selection], Batches]] = {
    tables.PAIRS: read_pairs,
    tables.LINES: read_lines,
    tables.DOCUMENTS: read_documents,
    tables.VERSIONS: read_versions,
    tables.SENTENCES: read_sentences,
    tables.SCORES: read_scores,
    tables.MEASURES: read_measures,
    tables.ANSWERS: read_answers,
}


def _lines(window: Window, *fields: str) -> list[tuple]:
    lines = Line.objects.filter(window.lines())
    return window.in_order(lines.values_list("document", "number", *fields))


def _document_ids(selection: Selection) -> Iterator[list[int]]:
    return (list(w.documents) for w in windows(selection.documents()) if w.first == 1)


def _withdrawn_answers(window: Window) -> set[int | None]:
    """An answer would otherwise bring back the text of a version that was taken down."""
    versions = Version.objects.filter(document__in=window.documents, state=Version.State.WITHDRAWN)
    if not (ids := list(versions.values_list("pk", flat=True))):
        return set()
    rewrites = Rewrite.objects.filter(window.lines("line__"), version__in=ids)
    return set(rewrites.values_list("answer_id", flat=True))


def _slug_order(slug: str) -> tuple[str, int, str]:
    """Put a pool's second best version before its tenth."""
    stem = slug.rstrip("0123456789")
    return stem, len(slug), slug


def _plain_rows(rows: QuerySet, table: tables.Table, **fields: str) -> Iterator[tuple]:
    """`fields` gives the field of each column that is not simply named after its own."""
    for row in rows.values_list(*(fields.get(name, name) for name in table.names)):
        yield tuple(map(_plain, row))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()
    return value.isoformat() if isinstance(value, date) else value


def _text(json_field: str) -> Cast:
    """Parsing JSON for every answer would take longer than the rest of the export."""
    return Cast(json_field, TextField())


@lru_cache(maxsize=1000)
def _check_ids(findings: str | None) -> list[str]:
    return [finding[0] for finding in orjson.loads(findings or "[]")]
