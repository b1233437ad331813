"""A table that gives files their details. It is applied whole, or it is refused."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.normalise import clean
from corpus_text.tables import ColumnPattern, Table, read_table
from corpus_text.workbooks import is_workbook, read_sheets
from documents.intake.details import DETAILS, clean_details

TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers"}
FILE_COLUMN = ColumnPattern("file", "file|file_?name|path")
OTHER_HEADERS = {
    "license": "licence",
    "url": "source",
    "source_url": "source",
    "accessed": "accessed_on",
    "date_accessed": "accessed_on",
    "document_name": "name",
    "document_type": "type",
    "full_title": "title",
}
_ABOUT_FILES = re.compile(r"\b(?:meta|licen[cs]|restricted|copyright)")

File = tuple[str, dict[str, str]]  # Its name, and its details.


def is_table(name: str) -> bool:
    """A spreadsheet saves tab-separated text as .txt, so the name "metadata" counts too."""
    path = PurePosixPath(name.lower())
    return path.suffix in TABLE_SUFFIXES or (path.stem == "metadata" and path.suffix != ".zip")


def is_within(name: str, folder: str) -> bool:
    start = _parts(folder)
    return _parts(name)[: len(start)] == start


class MetadataTable:
    def __init__(self, name: str) -> None:
        self.name = name
        self.is_stray = False  # Whether it is known to say nothing about licences.
        self._words: set[str] = set()
        self._cells: set[str] = set()  # Of a workbook, on every sheet.

    def read(self, data: bytes) -> None:
        if is_workbook(data):
            sheets = read_sheets(data, self.name)
            self._cells = {_folded(cell) for sheet in sheets for _, row in sheet for cell in row}
        self._words = _words(" ".join(self._cells) or decode(data, self.name))
        said = " ".join(self._words | _words(PurePosixPath(self.name).name))
        self.is_stray = not _ABOUT_FILES.search(said)
        self._table = read_table(data, self.name, [FILE_COLUMN], [*DETAILS, *OTHER_HEADERS])
        self.is_stray = False

    def mentions(self, file_name: str) -> bool:
        """Does it name the file anywhere, however it is laid out?"""
        stem = _words(PurePosixPath(file_name).stem)
        return bool(stem) and stem <= self._words

    def describe(self, files: Sequence[File]) -> None:
        """Add each row to its file's details."""
        if not self._table.rows:
            raise InputError(
                f"{self.name} has no row under its header. Fill it in, or leave it out."
            )
        file_column = next(filter(FILE_COLUMN.matches, self._table.columns))
        columns = self._detail_columns(self._table, file_column)
        by_ending = _by_ending(files)
        row_of: dict[str, int] = {}
        for row in self._table.rows:
            typed = row.cells[file_column]
            try:
                name, details = _only_match(typed, by_ending, PurePosixPath(self.name).parent)
                if (first := row_of.setdefault(name, row.number)) != row.number:
                    raise InputError(
                        f"Row {first} already describes “{typed}”. Delete one of them."
                    )
                given = clean_details({detail: row.cells[c] for detail, c in columns.items()})
                for detail, value in given.items():
                    if details.setdefault(detail, value) != value:
                        raise InputError(f"Another table gives “{typed}” another {detail}.")
            except InputError as error:
                raise InputError(f"{self.name}, row {row.number}: {error}") from None
        described = {_parts(name)[-1] for name in row_of}
        if elsewhere := {_parts(name)[-1] for name, _ in files} & self._cells - described:
            raise InputError(
                f"{self.name} names “{min(elsewhere)}” outside its table. Put every file in the "
                "“file” column of one sheet."
            )

    def _detail_columns(self, table: Table, file_column: str) -> dict[str, str]:
        """Return the column that holds each detail. Any other must be empty, or number the rows."""
        columns: dict[str, str] = {}
        for column, header in zip(table.columns, table.headers, strict=True):
            cells = "".join(row.cells[column] for row in table.rows)
            if column == file_column or not cells or (column == "column_1" and cells.isdigit()):
                continue
            detail = OTHER_HEADERS.get(column, column)
            if detail not in DETAILS:
                raise InputError(
                    f"{self.name}: the column “{header[:60] or column}” is unknown. Delete it, or "
                    f"name it one of: {', '.join(DETAILS)}."
                )
            if columns.setdefault(detail, column) != column:
                raise InputError(f"{self.name} has two columns for the {detail}. Delete one.")
        return columns


def _by_ending(files: Sequence[File]) -> dict[tuple[str, ...], list[File]]:
    """Index files by their name alone, and with each further folder in front."""
    found = defaultdict(list)
    for file in files:
        parts = _parts(file[0])
        for start in range(len(parts)):
            found[parts[start:]].append(file)
    return found


def _only_match(
    typed: str, by_ending: dict[tuple[str, ...], list[File]], folder: PurePosixPath
) -> File:
    matches = by_ending.get(_parts(f"{folder}/{typed}")) or by_ending.get(_parts(typed), [])
    if not matches:
        raise InputError(f"No file named “{typed}” came with it. Correct the name or drop the row.")
    if len(matches) > 1:
        raise InputError(f"{len(matches)} files are named “{typed}”. Put the folder in front.")
    return matches[0]


def _folded(text: str) -> str:
    """A spreadsheet curls the apostrophes that are typed into it."""
    return clean(text).casefold().replace("’", "'")


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(_folded(path).replace("\\", "/")).parts


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _folded(text)))
