"""Writing a table as a stream of bytes. Only one batch is in memory at a time."""

import codecs
import io
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from corpus_text.spreadsheet import safe_cell
from releases.tables import Column, Table

Batches = Iterable[list[tuple]]
ROW_GROUP_BYTES = 2_000_000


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
    for batch in batches:
        columns = map(_csv_cells, table.columns, zip(*batch, strict=True))
        yield b"\r\n".join([*map(b",".join, zip(*columns, strict=True)), b""])


def _csv_cells(column: Column, values: tuple[Any, ...]) -> Iterator[bytes]:
    """Most columns repeat a few values, so each is made once. `csv.writer` takes twice as long."""
    if column.type in ("texts", "integers"):
        values = tuple(" ".join(map(str, value)) if value else "" for value in values)
    if column.type in ("integer", "number", "boolean"):
        cells = {value: "" if value is None else str(value) for value in set(values)}
    else:
        cells = {value: '"' + safe_cell(value).replace('"', '""') + '"' for value in set(values)}
    return map({value: cell.encode() for value, cell in cells.items()}.__getitem__, values)


def parquet(table: Table, batches: Batches) -> Iterator[bytes]:
    import pyarrow as arrow  # Large, and only this format needs it.
    from pyarrow.json import ParseOptions, ReadOptions, read_json
    from pyarrow.parquet import ParquetWriter

    arrow.set_memory_pool(arrow.system_memory_pool())  # Its own keeps 25 MB more.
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
    # Arrow's own conversion of Python values imports pandas if it can, which takes 50 MB. So it
    # reads each batch as one line of JSON, with a list for each column.
    lists = arrow.schema([(field.name, arrow.list_(field.type)) for field in schema])
    parsing = ParseOptions(explicit_schema=lists)
    by_column = (dict(zip(table.names, zip(*b, strict=True), strict=True)) for b in batches if b)
    lines = (orjson.dumps(batch, option=orjson.OPT_APPEND_NEWLINE) for batch in by_column)
    written = io.BytesIO()
    # The statistics of every row group would stay in memory until the footer is written.
    with ParquetWriter(written, schema, write_statistics=False) as writer:
        for group in _row_groups(lines):
            reading = ReadOptions(use_threads=False, block_size=len(group))
            parsed = read_json(arrow.BufferReader(group), reading, parsing)
            columns = [arrow.chunked_array(one.values for one in c.chunks) for c in parsed.columns]
            writer.write_table(arrow.Table.from_arrays(columns, schema=schema))
            arrow.default_memory_pool().release_unused()  # Or the heap creeps up.
            yield _drain(written)
    yield _drain(written)


def _row_groups(chunks: Iterable[bytes]) -> Iterator[bytearray]:
    group = bytearray()
    for chunk in chunks:
        group += chunk
        if len(group) >= ROW_GROUP_BYTES:
            yield group
            group = bytearray()
    if group:
        yield group


def _drain(buffer: io.BytesIO) -> bytes:
    data = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return data
