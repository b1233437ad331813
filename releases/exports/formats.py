"""Writing a table as a stream of bytes. Only one batch is in memory at a time."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import orjson

from corpus_text.spreadsheet import safe_cell
from releases.tables import Column, Table

Batches = Iterable[list[tuple]]
ROW_GROUP_ROWS = 10_000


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
        columns = map(_csv_cells, table.columns, zip(*batch, strict=True))
        yield "".join(",".join(row) + "\r\n" for row in zip(*columns, strict=True)).encode()


def _csv_cells(column: Column, values: tuple[Any, ...]) -> Iterator[str]:
    """Most columns repeat a few values, so each is made once. `csv.writer` takes twice as long."""
    if column.type in ("texts", "integers"):
        values = tuple(" ".join(map(str, value)) if value else "" for value in values)
    if column.type in ("integer", "number", "boolean"):
        cells = {value: "" if value is None else str(value) for value in set(values)}
    else:
        cells = {value: '"' + safe_cell(value).replace('"', '""') + '"' for value in set(values)}
    return map(cells.__getitem__, values)


def parquet(table: Table, batches: Batches) -> Iterator[bytes]:
    import pyarrow as arrow  # Large, and only this format needs it.
    from pyarrow.parquet import ParquetWriter

    types = {
        "text": arrow.string(),
        "json": arrow.string(),
        "integer": arrow.int64(),
        "number": arrow.float64(),
        "boolean": arrow.bool_(),
        "integers": arrow.list_(arrow.int64()),
        "texts": arrow.list_(arrow.string()),
    }
    schema = arrow.schema([(column.name, types[column.type]) for column in table.columns])
    rows, written = chain.from_iterable(batches), io.BytesIO()
    with ParquetWriter(written, schema) as writer:
        while group := list(islice(rows, ROW_GROUP_ROWS)):
            writer.write_batch(arrow.record_batch(list(zip(*group, strict=True)), schema=schema))
            yield _drain(written)
    yield _drain(written)


def _drain(buffer: io.BytesIO) -> bytes:
    data = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return data
