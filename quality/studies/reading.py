"""Reading a table of answers, or a Mechanical Turk batch results file."""

import re
from contextlib import suppress

from corpus_text.errors import InputError
from corpus_text.limits import MAX_LINE_CHARACTERS
from corpus_text.tables import ColumnPattern, MissingColumnError, Row, column_name, read_table
from quality.checks.answer_rows import OPTIONAL, REQUIRED, Group, group_rows
from quality.studies.batch_results import ANSWER, INPUT, batch_rows

# All the answers to one original are judged together, in one transaction.
MAX_PEERS = 2000
MAX_ANSWERS = 500_000
BATCH_COLUMNS = ("worker_id", "work_time_in_seconds")


def read_study(
    data: bytes, name: str, original_column: str = "", answer_column: str = ""
) -> list[Group]:
    """Return the answers, grouped by original. Columns that are not named are found."""
    rows = _rows(data, name, column_name(original_column), column_name(answer_column))
    if not rows:
        raise InputError(f"{name} has no answers. It needs a row for each, under the header.")
    if len(rows) > MAX_ANSWERS:
        raise InputError(f"{name} has more than the limit of {MAX_ANSWERS:,} answers. Split it.")
    for row in rows:
        if max(len(row.cells["original"]), len(row.cells["answer"])) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{name}, row {row.number}: a text is longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters. Give one sentence in each cell."
            )
    groups = group_rows(rows, name)
    for group in groups:
        if len(group.attempts) > MAX_PEERS:
            raise InputError(
                f"{name}, row {group.numbers[0]}: “{group.original[:40]}” has more than the limit "
                f"of {MAX_PEERS:,} answers. Check that this column holds the originals."
            )
    return groups


def _rows(data: bytes, name: str, original: str, answer: str) -> list[Row]:
    plain = [original or REQUIRED[0], answer or REQUIRED[1]]
    either = [
        ColumnPattern(column, rf"{re.escape(column)}|{prefix}.+")
        for column, prefix in zip(plain, (INPUT, ANSWER), strict=True)
    ]
    with suppress(MissingColumnError):
        table = read_table(data, name, either, (*OPTIONAL, *BATCH_COLUMNS))
        is_plain = plain[0] in table.columns and not plain[0].startswith(INPUT)
        if not is_plain and any(column.startswith(ANSWER) for column in table.columns):
            return batch_rows(table, name, original, answer)
        if set(plain) <= set(table.columns):
            return [_renamed(row, *plain) for row in table.rows]
    # This reading knows more spellings of a name, such as "MyAnswer" for my_answer.
    return [_renamed(row, *plain) for row in read_table(data, name, plain, OPTIONAL).rows]


def _renamed(row: Row, original: str, answer: str) -> Row:
    cells = row.cells
    worker = cells["worker"] or cells.get("worker_id", "")
    return Row(
        row.number, cells | {"original": cells[original], "answer": cells[answer], "worker": worker}
    )
