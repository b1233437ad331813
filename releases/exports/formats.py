"""Writing a table as a stream of bytes. Only one batch is in memory at a time."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, repeat
from typing import Any

import orjson

from corpus_text.spreadsheet import safe_cell
from releases.tables import LISTS, Column, Table

Batches = Iterable[list[tuple]]
NUMBERS = ("integer", "number")


def json_lines(table: Table, batches: Batches) -> Iterator[bytes]:
    names = table.names
    nested = [column.name for column in table.columns if column.type == "json"]
    for batch in batches:
        chunk = bytearray()
        for row in batch:
            record = dict(zip(names, row, strict=False))
            for name in nested:
                if record[name] is not None:
                    record[name] = orjson.Fragment(record[name])
            chunk += orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
        yield bytes(chunk)


def plain_text(table: Table, batches: Batches) -> Iterator[bytes]:
    text = table.names.index("text")
    for batch in batches:
        yield "".join(f"{row[text]}\n" for row in batch).encode()


def spreadsheet(table: Table, batches: Batches) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads the file in a legacy encoding.
    yield codecs.BOM_UTF8 + f"{','.join(table.names)}\r\n".encode()
    for batch in filter(None, batches):
        by_column = map(_csv_cells, table.columns, zip(*batch, strict=True))
        parts: list[Iterable[Any]] = []
        for are_constant, run in groupby(by_column, lambda cells: isinstance(cells, str)):
            cells: list[Any] = list(run)
            parts += [repeat(",".join(cells), len(batch))] if are_constant else cells
        rows = map(",".join, zip(*parts, strict=True))
        yield b"\r\n".join([*map(str.encode, rows), b""])


def _csv_cells(column: Column, values: tuple[Any, ...]) -> str | Iterable[str]:
    """Return the cell that every row has, or else each row's.

    Most columns repeat a few values, so each is made once. `csv.writer` takes four times as long.
    """
    if values[0] == values[-1] and values.count(values[0]) == len(values):
        return _cells_of(column, values[:1])[0]
    if column.type in NUMBERS:
        return _cells_of(column, values)
    if column.type in LISTS:
        values = tuple(tuple(value or ()) for value in values)
    distinct = list(set(values))
    cells = dict(zip(distinct, _cells_of(column, distinct), strict=True))
    return map(cells.__getitem__, values)


def _cells_of(column: Column, values: Sequence[Any]) -> list[str]:
    if column.type in NUMBERS:  # As in JSON Lines, and five times as fast as `str`.
        return orjson.dumps(values).decode()[1:-1].replace("null", "").split(",")
    if column.type == "boolean":
        return ["" if value is None else str(value) for value in values]
    if column.type in LISTS:
        values = [" ".join(map(str, value or ())) for value in values]
    return ['"' + safe_cell(value).replace('"', '""') + '"' for value in values]


def parquet(table: Table, batches: Batches) -> Iterator[bytes]:
    from releases.exports.parquet import write_parquet  # Only this format needs Arrow.

    return write_parquet(table, batches)
