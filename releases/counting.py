"""How many rows an export would hold. Counting stops at a limit, so a large table costs no more."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import QuerySet

from documents.catalogue.queries import published_measures
from documents.models import Alignment, Sentence
from releases import tables
from releases.exports import rows
from releases.exports.files import PARALLEL, ExportFile, as_references
from releases.exports.selection import Selection

MOST_COUNTED = 100_000
MOST_PUT_TOGETHER = 2_000  # Rewrites. Paragraphs can be counted only by making them.

_ROWS: dict[tables.Table, Callable[[Selection], QuerySet]] = {
    tables.PAIRS: Selection.rewrites,
    tables.DOCUMENT_PAIRS: rows.whole_versions_in,
    tables.LINES: Selection.lines,
    tables.ANSWERS: rows.answers_in,
    tables.VOTES: rows.votes_in,
    tables.DOCUMENTS: Selection.documents,
    tables.VERSIONS: Selection.versions,
    tables.SCORES: rows.scores_in,
    tables.MEASURES: lambda selection: published_measures(),
    tables.SENTENCES: lambda selection: Sentence.objects.filter(version__in=selection.versions()),
}
_OF_REWRITES = ("operation", "checked_by")
_OF_VERSIONS = ("origin", "target_level", *_OF_REWRITES)
# The data page's filters that a table has nothing to match against.
UNFILTERED_BY = {
    tables.DOCUMENT_PAIRS: _OF_REWRITES,
    tables.LINES: _OF_VERSIONS,
    tables.ANSWERS: ("origin", "operation"),
    tables.VOTES: ("origin", "operation"),
    tables.DOCUMENTS: _OF_VERSIONS,
    tables.VERSIONS: _OF_REWRITES,
    tables.SCORES: _OF_REWRITES,
    tables.MEASURES: ("domain", "type", "part", "licence", *_OF_VERSIONS),
    tables.SENTENCES: _OF_REWRITES,
}


def count_rows(file: ExportFile, selection: Selection, most: int = MOST_COUNTED) -> int | None:
    """Return one more than `most` if there are more, or None if it would take long to tell."""
    if file.format == PARALLEL:
        pairs = as_references(selection).rewrites().exclude(operation__in=tables.NOT_REFERENCES)
        return _count(pairs.values("line").distinct(), most)
    if file.table != tables.PARAGRAPH_PAIRS:
        return _count(_ROWS[file.table](selection).values("pk"), most)
    rewrites = replace(selection, alignment=Alignment.values).rewrites().values("pk")
    if _count(rewrites, MOST_PUT_TOGETHER) > MOST_PUT_TOGETHER:
        return None
    return min(sum(map(len, rows.read_paragraph_pairs(selection))), most + 1)


def has_rows(file: ExportFile, selection: Selection) -> bool:
    """For paragraphs it may take as long as the download, so it is for no page to call unasked."""
    if file.table != tables.PARAGRAPH_PAIRS:
        return bool(count_rows(file, selection, most=0))
    return any(rows.read_paragraph_pairs(selection))


def _count(found: QuerySet, most: int) -> int:
    return found.order_by()[: most + 1].count()
