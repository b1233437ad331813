"""The files that can be exported, such as `pairs.jsonl`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from documents.models import Version
from releases.exports import formats
from releases.exports.parallel_text import parallel_text
from releases.exports.rows import READERS
from releases.exports.selection import Selection
from releases.exports.snapshot import snapshot
from releases.tables import LINES, PAIRS, TABLES, Table


class Format(NamedTuple):
    extension: str
    title: str
    content_type: str
    write: Callable[[Table, Iterable[list[tuple]]], Iterator[bytes]]


JSON_LINES = Format("jsonl", "JSON Lines", "application/x-ndjson", formats.json_lines)
CSV = Format("csv", "CSV", "text/csv; charset=utf-8", formats.spreadsheet)
PARQUET = Format("parquet", "Parquet", "application/vnd.apache.parquet", formats.parquet)
TEXT = Format("txt", "Text", "text/plain; charset=utf-8", formats.plain_text)
PARALLEL = Format("zip", "Line-aligned text", "application/zip", parallel_text)


class ExportFile(NamedTuple):
    table: Table
    format: Format

    @property
    def name(self) -> str:
        return f"{self.table.name}.{self.format.extension}"


_FILES = [
    *(ExportFile(table, kind) for table in TABLES.values() for kind in (JSON_LINES, CSV, PARQUET)),
    ExportFile(PAIRS, PARALLEL),
    ExportFile(LINES, TEXT),
]
FILES = {file.name: file for file in _FILES}


def export(file: ExportFile, selection: Selection) -> Iterator[bytes]:
    """Check the selection now, and read the database as the result is consumed."""
    selection.check()
    return _stream(file, as_references(selection) if file.format == PARALLEL else selection)


def as_references(selection: Selection) -> Selection:
    """Line-aligned files are used as references, and cannot say which lines a system wrote."""
    if selection.origin or selection.version:
        return selection
    return replace(selection, origin=[Version.Origin.PERSON, Version.Origin.CROWD])


def _stream(file: ExportFile, selection: Selection) -> Iterator[bytes]:
    # A client may hang up, and the cursor must then close before its transaction ends.
    with snapshot(), closing(READERS[file.table](selection)) as batches:
        yield from file.format.write(file.table, batches)
