"""Files that come together: archives are opened, and a metadata table describes the others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Generic, TypeVar

from corpus_text.archives import unpack
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.tables import ColumnPattern, read_table
from documents.intake.details import DETAILS, clean_details

Place = TypeVar("Place")

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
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


@dataclass
class Member(Generic[Place]):
    """One file. `place` is wherever the caller keeps its content."""

    name: str
    place: Place
    details: dict[str, str] = field(default_factory=dict)
    refusal: str = ""


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def open_bundle(
    members: Iterable[Member[Place]], load: Callable[[Place], bytes], keep: Callable[[bytes], Place]
) -> list[Member[Place]]:
    """Return the would-be documents with their details, and whatever was refused.

    `keep` stores a file from an archive. A table describes only the files that came beside it.
    """
    loose, packed = [], []
    for member in members:
        if not is_archive(member.name):
            loose.append(member)
            continue
        try:
            inside = [
                Member(f"{member.name}/{clean(path)}", keep(data))
                for path, data in unpack(load(member.place), member.name)
            ]
            if not inside:
                raise InputError(
                    f"{member.name} has no files in it. Check that it is the right one."
                )
        except InputError as error:
            member.refusal = str(error)
            packed.append(member)
        else:
            packed += _described(inside, load)
    return _described(loose, load) + packed


def _described(members: list[Member[Place]], load: Callable[[Place], bytes]) -> list[Member[Place]]:
    tables = [member for member in members if member.name.lower().endswith(TABLE_SUFFIXES)]
    files = [member for member in members if not member.name.lower().endswith(TABLE_SUFFIXES)]
    for table in tables:
        try:
            for file, details in _rows(load(table.place), table.name, files):
                file.details = details
        except InputError as error:
            table.refusal = str(error)
            if _is_meant_as_metadata(table):
                # Going on without it could give a document the wrong licence.
                table.refusal += " None of the files that came with it was added."
                return [table]
    return files + [table for table in tables if table.refusal]


def _is_meant_as_metadata(table: Member) -> bool:
    """A stray spreadsheet is refused alone. A fault in a row shows that the header was right."""
    named_so = "meta" in PurePosixPath(table.name).name.lower()
    return named_so or table.refusal.startswith(f"{table.name}, row ")


def _rows(data: bytes, name: str, files: list[Member]) -> Iterator[tuple[Member, dict[str, str]]]:
    table = read_table(data, name, [FILE_COLUMN], [*DETAILS, *OTHER_HEADERS])
    file_column = next(filter(FILE_COLUMN.matches, table.columns))
    by_ending = _by_ending(files)
    row_of: dict[str, int] = {}
    for row in table.rows:
        typed = row.cells[file_column]
        try:
            file = _only_match(typed, by_ending, PurePosixPath(name).parent)
            if (first := row_of.setdefault(file.name, row.number)) != row.number:
                raise InputError(f"Row {first} already describes “{typed}”. Delete one of them.")
            cells = {OTHER_HEADERS.get(column, column): v for column, v in row.cells.items() if v}
            yield file, clean_details(cells)
        except InputError as error:
            raise InputError(f"{name}, row {row.number}: {error}") from None


def _by_ending(files: list[Member]) -> dict[tuple[str, ...], list[Member]]:
    """Index files by their name alone, and with each further folder in front."""
    found = defaultdict(list)
    for file in files:
        parts = _parts(file.name)
        for start in range(len(parts)):
            found[parts[start:]].append(file)
    return found


def _only_match(
    typed: str, by_ending: dict[tuple[str, ...], list[Member]], folder: PurePosixPath
) -> Member:
    matches = by_ending.get(_parts(f"{folder}/{typed}")) or by_ending.get(_parts(typed), [])
    if not matches:
        raise InputError(f"No file named “{typed}” came with it. Correct the name or drop the row.")
    if len(matches) > 1:
        raise InputError(f"{len(matches)} files are named “{typed}”. Put the folder in front.")
    return matches[0]


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(clean(path).replace("\\", "/").casefold()).parts
