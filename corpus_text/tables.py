"""The one table reader: CSV with commas, semicolons or tabs, and workbooks."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.files import check_line_count, decode
from corpus_text.normalise import clean
from corpus_text.workbooks import is_workbook, read_sheets

DELIMITERS = "\t;,|"
HEADER_SEARCH_ROWS = 30
_QUOTED_TAB_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')

Column = str | re.Pattern[str]


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[str, str]  # Cleaned, by column name.
    typed: Sequence[str] = ()  # Untouched, in the order of `Table.headers`.


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]
    headers: Sequence[str] = ()  # The columns as the file spells them.


class Record(NamedTuple):
    """A row of a table that has no header."""

    number: int
    cells: list[str]


def column_name(header: str) -> str:
    """Return a header in lower case with underscores: "Input.Sentence 1" is input_sentence_1."""
    return re.sub(r"[\W_]+", "_", clean(header).lower()).strip("_")


def read_table(
    data: bytes, name: str, required: Sequence[Column], optional: Sequence[str] = ()
) -> Table:
    """Read the table whose header has every required column.

    A required column is a name, or a pattern that some column's name must match in full. An
    optional column that the file lacks is empty in each row's cells, and not in `columns`.
    """
    known = [column for column in (*required, *optional) if isinstance(column, str)]
    from_workbook = is_workbook(data)
    readings = _workbook_readings(data, name) if from_workbook else _text_readings(data, name)
    found = [
        (header, records)
        for records in readings
        if (header := _find_header(records, required, known))
    ]
    if not found:
        raise InputError(f"{name} is empty. It needs a header row and a row for each entry.")
    header, records = max(found, key=lambda pair: _fit(pair[0], required, known))
    if missing := _missing(header, required, known):
        raise InputError(
            f"{name} has no column named {' or '.join(f'“{column}”' for column in missing)}. "
            f"Row {header.number} has: {clean(', '.join(header.cells))[:200]}. "
            "Name the columns in a header row."
        )
    body = list(records)
    if not from_workbook:
        _check_widths(header, body, name, _names(header, known), required)
    return _table(header, body, name, known, optional)


def read_rows(data: bytes, name: str) -> list[Record]:
    """Read a table that has no header. Cells are cleaned, and empty rows are left out."""
    if is_workbook(data):
        records = next(filter(None, map(list, _workbook_readings(data, name))), [])
    else:
        text = _text(data, name)
        records = list(_parse(text, _headerless_delimiter(text, name), name))
    return [Record(number, _trimmed([clean(cell) for cell in cells])) for number, cells in records]


def _text(data: bytes, name: str) -> str:
    text = decode(data, name)
    check_line_count(text.count("\n"), name)
    return text


def _workbook_readings(data: bytes, name: str) -> list[Iterator[Record]]:
    return [_filled(sheet) for sheet in read_sheets(data, name)]


def _text_readings(data: bytes, name: str) -> list[Iterator[Record]]:
    """Return a lazy reading for each delimiter. The right one finds the header."""
    text = _text(data, name)
    return [_parse(text, delimiter, name) for delimiter in DELIMITERS]


def _parse(text: str, delimiter: str, name: str) -> Iterator[Record]:
    # Spreadsheets quote tab-separated cells, but research data leaves its quotation marks bare.
    bare_quotes = delimiter == "\t" and '"' in _QUOTED_TAB_CELL.sub("", text)
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare_quotes else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                yield Record(number, cells)
    except csv.Error as error:
        cause = "is too long, or opens" if "limit" in str(error) else "opens"
        raise InputError(
            f"{name}, row {number + 1}: a cell {cause} with a quotation mark that does not close "
            'at its end. Put the whole cell in quotation marks, and double those inside it ("").'
        ) from None


def _filled(rows: Iterable[list[str]]) -> Iterator[Record]:
    return (
        Record(number, cells) for number, cells in enumerate(rows, 1) if any(map(str.strip, cells))
    )


def _headerless_delimiter(text: str, name: str) -> str:
    """Return a tab, unless the text has none and another delimiter splits every row alike."""
    for delimiter in "" if "\t" in text else ";,":
        with suppress(InputError):
            widths = {len(record.cells) for record in _parse(text, delimiter, name)}
            if len(widths) == 1 and widths != {1}:
                return delimiter
    return "\t"


def _find_header(
    records: Iterator[Record], required: Sequence[Column], known: Sequence[str]
) -> Record | None:
    """Read up to the first row with every required column, or else return the nearest miss."""
    seen = []
    with suppress(InputError):  # Under the wrong delimiter, quotation marks are out of place.
        for record in islice(records, HEADER_SEARCH_ROWS):
            if not _missing(record, required, known) and (required or _filled_count(record) > 1):
                return record
            seen.append(record)
    return max(seen, key=lambda record: _fit(record, required, known), default=None)


def _fit(header: Record, required: Sequence[Column], known: Sequence[str]) -> tuple[int, int, int]:
    return (
        -len(_missing(header, required, known)),
        len(set(known).intersection(_names(header, known))),
        _filled_count(header) if header.number == 1 or not _missing(header, required, known) else 0,
    )


def _filled_count(record: Record) -> int:
    return sum(1 for cell in record.cells if cell.strip())


def _names(header: Record, known: Sequence[str]) -> list[str]:
    """Return the column names. "WorkerId" answers to worker_id, if the caller asks for that."""
    spellings = {column.replace("_", ""): column for column in known}
    return [spellings.get(name.replace("_", ""), name) for name in map(column_name, header.cells)]


def _matches(column: Column, name: str) -> bool:
    return column == name if isinstance(column, str) else bool(column.fullmatch(name))


def _missing(header: Record, required: Sequence[Column], known: Sequence[str]) -> list[str]:
    names = _names(header, known)
    return [
        column if isinstance(column, str) else column.pattern
        for column in required
        if not any(_matches(column, name) for name in names)
    ]


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _check_widths(
    header: Record, body: list[Record], name: str, names: list[str], required: Sequence[Column]
) -> None:
    """Refuse a row whose cells have slipped out of their columns."""
    named = len(_trimmed(header.cells))
    needed = max(
        (
            place
            for place, found in enumerate(names, 1)
            if any(_matches(c, found) for c in required)
        ),
        default=0,
    )
    for number, cells in body:
        if len(cells) > len(header.cells) or any(map(str.strip, cells[named:])):
            raise InputError(
                f"{name}, row {number} has {len(cells)} cells, but the header has {named}. "
                "Put quotation marks around any cell that holds a comma or other delimiter."
            )
        if len(cells) < needed:
            raise InputError(
                f"{name}, row {number} ends before the column “{names[needed - 1]}”. Add the "
                "missing cells, and put quotation marks around any cell that holds a line break."
            )


def _table(
    header: Record, body: list[Record], name: str, known: Sequence[str], optional: Sequence[str]
) -> Table:
    names = _names(header, known)
    places = [
        place
        for place, column in enumerate(names)
        if column or any(place < len(cells) and cells[place].strip() for _, cells in body)
    ]
    columns = [names[place] or f"column_{place + 1}" for place in places]
    for column, count in Counter(columns).items():
        if count > 1:
            raise InputError(
                f"{name}, row {header.number}: {count} columns are named “{column}”. "
                "Rename or delete all but one."
            )
    absent = dict.fromkeys((column for column in optional if column not in columns), "")
    rows = []
    for number, cells in body:
        typed = [cells[place] if place < len(cells) else "" for place in places]
        rows.append(Row(number, dict(zip(columns, map(clean, typed), strict=True)) | absent, typed))
    return Table(columns, rows, [clean(header.cells[place]) for place in places])
