"""Writing Parquet, a row group at a time. Importing this loads Arrow, which is large."""

import io
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import accumulate, chain
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow.parquet import ParquetWriter

from releases.tables import Table

ROW_GROUP_BYTES = 2_000_000
TYPES = {
    "text": arrow.string(),
    "json": arrow.string(),
    "integer": arrow.int64(),
    "number": arrow.float64(),
    "boolean": arrow.bool_(),
    "integers": arrow.list_(arrow.int64()),
    "texts": arrow.list_(arrow.string()),
}


def write_parquet(table: Table, batches: Iterable[list[tuple]]) -> Iterator[bytes]:
    arrow.set_memory_pool(arrow.system_memory_pool())  # Its own keeps 25 MB more.
    schema = arrow.schema([(column.name, TYPES[column.type]) for column in table.columns])
    written = io.BytesIO()
    # The statistics of every row group would stay in memory until the footer is written.
    with ParquetWriter(written, schema, write_statistics=False) as writer:
        for group in _row_groups(schema, batches):
            writer.write_table(arrow.Table.from_batches(group))
            arrow.default_memory_pool().release_unused()  # Or the heap creeps up.
            yield _drain(written)
    yield _drain(written)


def _row_groups(schema: arrow.Schema, batches: Iterable[list[tuple]]) -> Iterator[list[Any]]:
    group, size = [], 0
    for batch in filter(None, batches):
        arrays = list(map(_array, schema.types, zip(*batch, strict=True)))
        group.append(arrow.RecordBatch.from_arrays(arrays, schema=schema))
        size += group[-1].get_total_buffer_size()
        if size >= ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _array(kind: arrow.DataType, values: Sequence[Any]) -> arrow.Array:
    """`arrow.array` imports pandas wherever that is installed, which takes 50 MB.

    The layouts are those of https://arrow.apache.org/docs/format/Columnar.html.
    """
    buffers: list[Any] = [_bits([value is not None for value in values])]
    children = None
    if arrow.types.is_string(kind):
        encoded = [value.encode() if value else b"" for value in values]
        buffers += [_offsets(encoded), b"".join(encoded)]
    elif arrow.types.is_list(kind):
        lists = [value or () for value in values]
        buffers.append(_offsets(lists))
        children = [_array(kind.value_type, [*chain(*lists)])]
    elif arrow.types.is_boolean(kind):
        buffers.append(_bits(values))
    else:
        buffers.append(np.array([value or 0 for value in values], str(kind)))
    wrapped = list(map(arrow.py_buffer, buffers))
    return arrow.Array.from_buffers(kind, len(values), wrapped, children=children)


def _bits(flags: Sequence[Any]) -> np.ndarray:
    return np.packbits(np.array(flags, bool), bitorder="little")


def _offsets(parts: Sequence[Sized]) -> np.ndarray:
    return np.fromiter(accumulate(map(len, parts), initial=0), np.int32, len(parts) + 1)


def _drain(buffer: io.BytesIO) -> bytes:
    data = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return data
