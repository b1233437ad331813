"""Paging through the lines of many documents, or the rewrites of many versions, in flat time.

Asked in one query, a database either sorts every row of the chosen parents, or reads past every
row of the others. So the parents are found first, and their rows are read in index order.
"""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

from documents.models import Line

Row = TypeVar("Row", bound=Model)
Position = tuple[int, int]  # A parent's id, and a row's key within it.

START: Position = (0, 0)
PARENTS_AT_ONCE = 200


def line_key(line: Line) -> Position:
    return line.document_id, line.number


def parent_ids(parents: QuerySet, first: int) -> Iterator[list[int]]:
    """Yield batches of ids in order, from `first` on."""
    ids = parents.order_by("pk").values_list("pk", flat=True)
    while batch := list(ids.filter(pk__gte=first)[:PARENTS_AT_ONCE]):
        yield batch
        if len(batch) < PARENTS_AT_ONCE:
            return
        first = batch[-1] + 1


def rows_after(
    position: Position, size: int, rows: QuerySet[Row], parents: QuerySet, columns: tuple[str, str]
) -> list[Row]:
    """Return the next rows of the parents, in the order of the (parent, key) `columns`."""
    parent, key = columns
    rows = rows.order_by(*columns)
    found: list[Row] = []
    for ids in parent_ids(parents, position[0]):
        if ids[0] == position[0]:
            found += rows.filter(**{parent: ids[0], f"{key}__gt": position[1]})[:size]
            ids = ids[1:]
        found += rows.filter(**{f"{parent}__in": ids})[: size - len(found)]
        if len(found) == size:
            break
    return found
