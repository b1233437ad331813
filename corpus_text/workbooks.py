"""The cells of xlsx, xls and ods workbooks, as the text that was typed into them."""

import re
from datetime import datetime, time
from functools import reduce
from io import BytesIO

from corpus_text import limits
from corpus_text.archives import ZIP_SIGNATURES, unpack
from corpus_text.errors import InputError

OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["']""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((*ZIP_SIGNATURES, OLD_OFFICE_SIGNATURE))


def read_sheets(data: bytes, name: str) -> list[list[list[str]]]:
    """Return the rows of each visible sheet, from its first row and column."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if data.startswith(ZIP_SIGNATURES):
        _check_extent(data, name)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        raise InputError(
            f"{name} is not a workbook that can be opened: it is damaged, has a password or is "
            "another kind of file. Save the table as CSV, or as xlsx without a password."
        ) from error
    return [[[_as_typed(cell) for cell in row] for row in sheet] for sheet in sheets]


def _check_extent(data: bytes, name: str) -> None:
    """calamine reserves every cell up to the last, so one in a far corner would fill the memory."""
    cells = 0
    for _, part in unpack(data, name):
        columns, last_row = set(), 0
        for address in _CELL_ADDRESS.finditer(part):
            columns.add(address[1])
            last_row = max(last_row, int(address[2]))
        cells += last_row * max(map(_column_number, columns), default=0)
    if cells > limits.MAX_SHEET_CELLS:
        raise InputError(
            f"{name} spans more than the limit of {limits.MAX_SHEET_CELLS:,} cells. "
            "Delete stray cells far from the table, or save it as CSV."
        )


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)


def _as_typed(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet keeps 15 digits, and stores 3 as 3.0.
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
