"""Walking the corpus a bounded number of lines at a time, in order of document name."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from documents.models import Document
from releases.tables import FACETS

WINDOW_LINES = 500


class DocumentFacts(NamedTuple):
    name: str
    facets: tuple[str, ...]


class Window(NamedTuple):
    """Several short documents, or one stretch of a long one."""

    documents: dict[int, DocumentFacts]
    first: int = 1

    def lines(self, path: str = "") -> Q:
        """Match the window's lines, from a model that reaches them by `path`."""
        numbers = (self.first, self.first + WINDOW_LINES - 1)
        return Q(**{f"{path}document__in": self.documents, f"{path}number__range": numbers})

    def in_order(self, rows: QuerySet[Any, tuple]) -> list[tuple]:
        """Sort rows that start with a document's id and a line's number."""
        return sorted(rows, key=lambda row: (self.documents[row[0]].name, row[1]))


def windows(documents: QuerySet[Document]) -> Iterator[Window]:
    rows = documents.values_list("name", "pk", "line_count", *(column.name for column in FACETS))
    short: dict[int, DocumentFacts] = {}
    size = 0
    # Sorted here, because databases differ on the order of hyphens and a release's hash must not.
    for name, pk, line_count, *facets in sorted(rows):
        if short and size + line_count > WINDOW_LINES:
            yield Window(short)
            short, size = {}, 0
        facts = DocumentFacts(name, tuple(facets))
        if line_count > WINDOW_LINES:
            for first in range(1, line_count + 1, WINDOW_LINES):
                yield Window({pk: facts}, first)
        else:
            short[pk] = facts
            size += line_count
    if short:
        yield Window(short)
