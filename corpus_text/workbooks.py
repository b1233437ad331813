"""The cells of xlsx, xls and ods workbooks, as the text that was typed into them."""

from datetime import datetime, time
from io import BytesIO

from corpus_text import limits
from corpus_text.archives import ZIP_SIGNATURES, checked_members
from corpus_text.errors import InputError

OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((*ZIP_SIGNATURES, OLD_OFFICE_SIGNATURE))


def read_sheets(data: bytes, name: str) -> list[list[list[str]]]:
    """Return the rows of each visible sheet, from its first row and column."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if data.startswith(ZIP_SIGNATURES):
        checked_members(data, name)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError:
        raise InputError(
            f"{name} is not a workbook that can be opened: it is damaged, has a password or is "
            "another kind of file. Save the table as CSV, or as xlsx without a password."
        ) from None
    if any(sheet.width > limits.MAX_TABLE_COLUMNS for sheet in sheets):
        raise InputError(
            f"{name} has more than the limit of {limits.MAX_TABLE_COLUMNS:,} columns. "
            "Delete the columns that you do not need."
        )
    return [
        [[_as_typed(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        for sheet in sheets
    ]


def _as_typed(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet keeps 15 digits, and stores 3 as 3.0.
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
