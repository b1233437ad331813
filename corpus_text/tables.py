"""The one table reader: CSV with commas, semicolons or tabs, and workbooks."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.files import check_line_count, count_line_ends, decode
from corpus_text.normalise import clean
from corpus_text.workbooks import is_workbook, read_sheets

DELIMITERS = "\t;,|"
HEADER_SEARCH_ROWS = 30
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"]|"")*+"(?![^\t\r\n])')
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
# How spreadsheets, R and databases write a missing value.
MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}


class MissingColumnError(InputError):
    """No row of the file names every required column."""


class ColumnPattern(NamedTuple):
    """A required column that goes by several names."""

    name: str  # The one that a message asks for.
    pattern: str  # A regular expression that matches the whole of each.

    def matches(self, column: str) -> bool:
        return re.fullmatch(self.pattern, column) is not None


Column = str | ColumnPattern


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


class _Wanted(NamedTuple):
    """The columns that a caller asks for."""

    required: Sequence[Column]
    optional: Sequence[str]

    @property
    def known(self) -> list[str]:
        return [column for column in (*self.required, *self.optional) if isinstance(column, str)]

    def names(self, header: Record) -> list[str]:
        """Return the header's column names. "WorkerId" answers to worker_id, if that is wanted."""
        spellings = {column.replace("_", ""): column for column in self.known}
        names = map(column_name, header.cells)
        return [spellings.get(name.replace("_", ""), name) for name in names]

    def missing(self, header: Record) -> list[str]:
        names = self.names(header)
        return [
            column if isinstance(column, str) else column.name
            for column in self.required
            if not any(_matches(column, name) for name in names)
        ]

    def fit(self, header: Record) -> tuple[int, int, int, bool]:
        """Rank a row as the header: by required columns, then by known ones, then by width."""
        missing = self.missing(header)
        known = set(self.known).intersection(self.names(header))
        width = _filled_count(header) if header.number == 1 or not missing else 0
        # Under the wrong delimiter, "word,," is one cell whose name is also "word".
        is_split = header.cells[0] == header.cells[0].strip(DELIMITERS)
        return -len(missing), len(known), width, is_split


def read_table(
    data: bytes, name: str, required: Sequence[Column], optional: Sequence[str] = ()
) -> Table:
    """Read the table whose header has every required column.

    An optional column that the file lacks is empty in each row's cells, and not in `columns`.
    """
    wanted = _Wanted(required, optional)
    from_workbook = is_workbook(data)
    readings = _workbook_readings(data, name) if from_workbook else _text_readings(data, name)
    header, records = _best_reading(readings, wanted, name)
    if missing := wanted.missing(header):
        raise MissingColumnError(
            f"{name} has no column named {' or '.join(f'“{column}”' for column in missing)}. "
            f"Row {header.number} has: {clean(', '.join(header.cells))[:200]}. "
            "Name the columns in a header row."
        )
    body = list(records)
    _check_cell_count(len(header.cells) * len(body), name)  # A short row is filled out.
    if not from_workbook:
        _check_widths(header, body, wanted, name)
    return _table(header, body, wanted, name)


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
    check_line_count(count_line_ends(text), name)
    _check_cell_count(max(map(text.count, DELIMITERS)), name)
    return text


def _check_cell_count(count: int, name: str) -> None:
    if count > limits.MAX_TABLE_CELLS:
        raise InputError(
            f"{name} spans more than the limit of {limits.MAX_TABLE_CELLS:,} cells. "
            "Delete empty columns, or split it into smaller files."
        )


def _workbook_readings(data: bytes, name: str) -> list[Iterator[Record]]:
    return [_filled(sheet, name) for sheet in read_sheets(data, name)]


def _text_readings(data: bytes, name: str) -> list[Iterator[Record]]:
    """Return a lazy reading for each delimiter. The right one finds the header."""
    text = _text(data, name)
    return [_parse(text, delimiter, name) for delimiter in DELIMITERS]


def _parse(text: str, delimiter: str, name: str) -> Iterator[Record]:
    bare_quotes = delimiter == "\t" and _has_bare_quotes(text)
    reader = csv.reader(
        (line[0] for line in _LINE.finditer(text)),  # StringIO would take four bytes a character.
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare_quotes else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    return _filled(_numbered(reader, name), name)


def _has_bare_quotes(text: str) -> bool:
    """Spreadsheets quote tab-separated cells, but research data leaves its quotation marks bare."""
    masked = _QUOTED_TSV_CELL.sub("cell", text)
    if '"' in masked:
        return True
    # Two bare marks can look like one cell with a tab in it. The widths of the rows tell which.
    hides_tabs = masked.count("\t") < text.count("\t")
    return hides_tabs and (_has_even_rows(text) or not _has_even_rows(masked))


def _has_even_rows(text: str) -> bool:
    return len({line[0].count("\t") for line in _LINE.finditer(text) if line[0].strip()}) == 1


def _numbered(reader: Iterable[list[str]], name: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        cause = "is too long, or opens" if "limit" in str(error) else "opens"
        raise InputError(
            f"{name}, row {number + 1}: a cell {cause} with a quotation mark that does not close "
            'at its end. Put the whole cell in quotation marks, and double those inside it ("").'
        ) from None


def _filled(rows: Iterable[tuple[int, list[str]]], name: str) -> Iterator[Record]:
    for number, cells in rows:
        if len(cells) > limits.MAX_TABLE_COLUMNS:
            raise InputError(
                f"{name}, row {number} has more than the limit of {limits.MAX_TABLE_COLUMNS:,} "
                "columns. Put each entry in a row of its own."
            )
        if any(map(str.strip, cells)):
            yield Record(number, cells)


def _headerless_delimiter(text: str, name: str) -> str:
    """Return a tab, unless the text has none and another delimiter splits every row alike."""
    for delimiter in "" if "\t" in text else ";,":
        with suppress(InputError):
            widths = {len(record.cells) for record in _parse(text, delimiter, name)}
            if len(widths) == 1 and widths != {1}:
                return delimiter
    return "\t"


def _best_reading(
    readings: Iterable[Iterator[Record]], wanted: _Wanted, name: str
) -> tuple[Record, Iterator[Record]]:
    """Return the best header of any sheet or delimiter, and the rows below it."""
    found = []
    refusal = InputError(f"{name} is empty. It needs a header row and a row for each entry.")
    for records in readings:
        try:
            if reading := _find_header(records, wanted):
                found.append(reading)
        except InputError as error:
            refusal = error
    if not found:
        raise refusal
    return max(found, key=lambda reading: wanted.fit(reading[0]))


def _find_header(
    records: Iterator[Record], wanted: _Wanted
) -> tuple[Record, Iterator[Record]] | None:
    """Return the first row with every required column, or else the best fit, and all below it."""
    seen = []
    try:
        for record in islice(records, HEADER_SEARCH_ROWS):
            if wanted.required and not wanted.missing(record):
                return record, records
            seen.append(record)
    except InputError:  # Under the wrong delimiter, quotation marks are out of place.
        if not seen or not wanted.required:  # With nothing required, the rest would go unread.
            raise
    if not seen:
        return None
    header = max(seen, key=wanted.fit)
    return header, chain(seen[seen.index(header) + 1 :], records)


def _filled_count(record: Record) -> int:
    return sum(1 for cell in record.cells if cell.strip())


def _matches(column: Column, name: str) -> bool:
    return column == name if isinstance(column, str) else column.matches(name)


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _check_widths(header: Record, body: list[Record], wanted: _Wanted, name: str) -> None:
    """Refuse a row whose cells have slipped out of their columns."""
    names = wanted.names(header)
    named = len(_trimmed(header.cells))
    required_places = [
        place
        for place, found in enumerate(names, 1)
        if any(_matches(column, found) for column in wanted.required)
    ]
    needed = max(required_places, default=0)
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


def _table(header: Record, body: list[Record], wanted: _Wanted, name: str) -> Table:
    names = wanted.names(header)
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
    absent = dict.fromkeys((column for column in wanted.optional if column not in columns), "")
    rows = []
    for number, cells in body:
        typed = [cells[place] if place < len(cells) else "" for place in places]
        rows.append(Row(number, dict(zip(columns, map(clean, typed), strict=True)) | absent, typed))
    return Table(columns, rows, [clean(header.cells[place]) for place in places])
