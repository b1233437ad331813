"""The rows of an HTML table, in which a merged cell stands in every place that it covers."""

from collections.abc import Iterator
from typing import NamedTuple

from corpus_text import limits
from corpus_text.account import Note, count_letters, shifted
from corpus_text.blocks import Block, Extract, fragment_kind, row_blocks
from corpus_text.errors import InputError


class Cell(NamedTuple):
    content: Extract
    rows: int
    columns: int


class _Slot(NamedTuple):
    content: Extract | None
    is_copy: bool = False


def read_rows(rows: list[list[Cell]], name: str) -> Iterator[Extract]:
    return map(_row, _grid(rows, name))


def _grid(rows: list[list[Cell]], name: str) -> Iterator[list[_Slot]]:
    """Yield each row with a slot for each column that holds anything in any row."""
    placed: list[dict[int, tuple[Cell, int, int]]] = [{} for _ in rows]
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
            if cell.content.blocks:
                starts[top].add(left)
            left += cell.columns
    columns = sorted(set().union(*starts))
    _check_size(len(columns) * len(rows), name)
    # A form merges cells to lay itself out, and then no row has a cell in every column.
    is_regular = any(
        all(column in row and row[column][2] == column for column in columns) for row in placed
    )
    for number, covered in enumerate(placed):
        slots: list[_Slot] = []
        for column in columns:
            found, top, left = covered.get(column, (None, number, column))
            if left == column or (is_regular and left != columns[0]):
                is_copy = (top, left) != (number, column)
                slots.append(_Slot(found.content if found else None, is_copy))
            elif is_regular:
                slots.append(_Slot(None))
        # A spacer may still hold something that was left out.
        spacers = [
            _Slot(cell.content)
            for column, (cell, top, left) in covered.items()
            if (top, left) == (number, column) and column not in columns
        ]
        yield slots + spacers


def _row(slots: list[_Slot]) -> Extract:
    """Return a row as one block or, in a table of prose or one used for layout, cell by cell."""
    cells = [slot.content or Extract([]) for slot in slots]
    own = [cell for cell, slot in zip(cells, slots, strict=True) if not slot.is_copy]
    blocks = [block for cell in own for block in cell.blocks]
    counted = own
    if sum(bool(cell.blocks) for cell in cells) > 1 and all(
        len(cell.blocks) <= 3 for cell in cells
    ):
        joined = row_blocks(" ".join(block.text for block in cell.blocks) for cell in cells)
        if len(joined) == 1 and blocks:
            blocks, counted = joined, cells
        elif all(len(cell.blocks) <= 1 for cell in own):
            blocks = [Block(block.text, fragment_kind(block.text)) for block in blocks]
    notes: list[Note] = []
    letters, first_shown = 0, set(map(id, own))
    for cell in counted:
        if id(cell) in first_shown:
            first_shown.remove(id(cell))
            notes += shifted(cell.notes, letters)
        letters += sum(count_letters(block.text) for block in cell.blocks)
    return Extract(blocks, notes=notes)


def _check_size(cells: int, name: str) -> None:
    if cells > limits.MAX_TABLE_CELLS:
        raise InputError(
            f"{name} has a table of more than the limit of {limits.MAX_TABLE_CELLS:,} cells. "
            "Split it into smaller files."
        )
