"""The cells of xlsx, xls and ods workbooks, as the text that was typed into them.

A few bytes of a workbook can stand for millions of cells, or repeat a long text in each, and
calamine builds a whole sheet before its size can be known. So it runs in a child process.
"""

from datetime import datetime, time
from functools import partial
from io import BytesIO
from typing import Any

from corpus_text import limits
from corpus_text.archives import OLD_OFFICE_SIGNATURE, ZIP_SIGNATURES, checked_members
from corpus_text.child_process import Caps, ParserStoppedError, Progress, run_capped
from corpus_text.errors import InputError

Sheet = list[tuple[int, list[str]]]  # The number and cells of each row that is not empty.

_WORKBOOK_PARTS = ("xl/", "xl\\", "content.xml")  # Of xlsx and ods files.
_FIX = "Delete stray cells far from the table, or save it as CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith((*ZIP_SIGNATURES, OLD_OFFICE_SIGNATURE))


def read_sheets(data: bytes, name: str) -> list[Sheet]:
    """Return the visible sheets. Rows start at the first column."""
    if data.startswith(ZIP_SIGNATURES):
        paths = checked_members(data, name)
        if not any(path.lower().startswith(_WORKBOOK_PARTS) for path in paths):
            raise _not_a_workbook(name)
    parse = partial(_parse, data, name, limits.MAX_TABLE_CELLS, limits.MAX_WORKBOOK_CHARACTERS)
    seconds = limits.MAX_WORKBOOK_SECONDS
    try:
        return run_capped(parse, Caps(seconds, seconds, limits.MAX_WORKBOOK_MEMORY_BYTES))
    except ParserStoppedError as stop:
        raise InputError(f"{name} could not be read: its parser {stop}. {_FIX}") from None


def _parse(
    data: bytes, name: str, max_cells: int, max_characters: int, progress: Progress
) -> list[Sheet]:
    loaded = _visible_sheets(data, name, max_cells)
    corners = [sheet.end for sheet in loaded if sheet.end]
    if sum((row + 1) * (column + 1) for row, column in corners) > max_cells:
        raise _too_many_cells(name, max_cells)
    sheets: list[Sheet] = []
    characters = 0
    for sheet in loaded:
        sheets.append([])
        for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            if row.count("") == len(row):
                continue
            cells = [_as_typed(cell) for cell in row]
            sheets[-1].append((number, cells))
            characters += sum(map(len, cells))
            if characters > max_characters:
                raise InputError(
                    f"{name} holds more than the limit of {max_characters:,} characters. "
                    "Split it into smaller files."
                )
        progress(len(sheets), len(loaded))
    return sheets


def _visible_sheets(data: bytes, name: str, max_cells: int) -> list[Any]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # Only the child needs it.

    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        return [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        if "Cell limit exceeded" in str(error):  # calamine's own, which is far above ours.
            raise _too_many_cells(name, max_cells) from None
        raise _not_a_workbook(name) from None


def _too_many_cells(name: str, limit: int) -> InputError:
    return InputError(f"{name} spans more than the limit of {limit:,} cells. {_FIX}")


def _not_a_workbook(name: str) -> InputError:
    return InputError(
        f"{name} is not a workbook that can be opened: it is damaged, too large, has a password or "
        "is another kind of file. Save the table as CSV, or as xlsx without a password."
    )


def _as_typed(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet keeps 15 digits, and stores 3 as 3.0.
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
