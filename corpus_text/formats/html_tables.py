"""The grid of an HTML table, in which a merged cell stands in every place that it covers."""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from corpus_text import limits
from corpus_text.errors import InputError

Content = TypeVar("Content")


class Cell(NamedTuple, Generic[Content]):
    content: Content
    is_filled: bool
    rows: int
    columns: int


class Slot(NamedTuple, Generic[Content]):
    content: Content | None
    is_copy: bool = False


def grid(rows: list[list[Cell[Content]]], name: str) -> Iterator[list[Slot[Content]]]:
    """Yield each row with a slot for each column that holds anything in any row."""
    placed: list[dict[int, tuple[Cell[Content], int, int]]] = [{} for _ in rows]
    starts: list[set[int]] = [set() for _ in rows]
    size = 0
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while left in placed[top]:
                left += 1
            below = placed[top : top + cell.rows]
            size += len(below) * cell.columns
            _check_size(size, name)
            for covered in below:
                covered.update(dict.fromkeys(range(left, left + cell.columns), (cell, top, left)))
            if cell.is_filled:
                starts[top].add(left)
            left += cell.columns
    columns = sorted(set().union(*starts))
    _check_size(len(columns) * len(rows), name)
    # A form merges cells to lay itself out, and then no row has a cell in every column.
    is_regular = any(
        all(column in row and row[column][2] == column for column in columns) for row in placed
    )
    for number, covered in enumerate(placed):
        slots: list[Slot[Content]] = []
        for column in columns:
            found, top, left = covered.get(column, (None, number, column))
            if left == column or (is_regular and left != columns[0]):
                is_copy = (top, left) != (number, column)
                slots.append(Slot(found.content if found else None, is_copy))
            elif is_regular:
                slots.append(Slot(None))
        # A spacer may still hold something that was left out.
        spacers = [
            Slot(cell.content)
            for column, (cell, top, left) in covered.items()
            if (top, left) == (number, column) and column not in columns
        ]
        yield slots + spacers


def _check_size(cells: int, name: str) -> None:
    if cells > limits.MAX_TABLE_CELLS:
        raise InputError(
            f"{name} has a table of more than the limit of {limits.MAX_TABLE_CELLS:,} cells. "
            "Split it into smaller files."
        )
