"""Reading a line-aligned simplification. A line never lands beside the wrong original."""

import re
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import TextChoices

from corpus_text.errors import InputError
from corpus_text.files import read_lines
from corpus_text.rewrites import clean_rewrite
from corpus_text.tables import ColumnPattern, Row, read_table
from documents.alignment import LineRewrite

DELETED, MERGED = "[deleted]", "[merged]"
REWRITE_COLUMN = ColumnPattern("rewrite", "rewrite|simplified|simplification|simple|text")
LINE_COLUMNS = ("line", "line_number", "number")


class Layout(TextChoices):
    LINES = "lines", "Line-aligned: one line for each line of the original"
    TABLE = "table", "A table, with a line number and a rewrite in each row"
    TEXT = "text", "Ordinary text: align it automatically"


def from_lines(data: bytes, name: str, first: int, last: int, whole: bool) -> list[LineRewrite]:
    """Read a file that has one line for each of the lines numbered `first` to `last`."""
    texts, expected = read_lines(data, name), last - first + 1
    while len(texts) > expected and not texts[-1]:
        texts.pop()
    if len(texts) != expected:
        original = "The original has" if whole else f"Lines {first:,} to {last:,} are"
        fix = (
            "Add an empty line for each sentence you skipped"
            if len(texts) < expected
            else "Keep the parts of a split sentence on one line, and remove extra empty lines"
        )
        raise InputError(
            f"{original} {expected:,} lines and {name} has {len(texts):,}. "
            f"{fix}, or choose automatic alignment."
        )
    return from_typed(dict(enumerate(texts, first)), name)


def from_table(data: bytes, name: str, originals: Sequence[str]) -> list[LineRewrite]:
    """Read rows that each name a line by its number, by its original text, or by both."""
    table = read_table(data, name, [REWRITE_COLUMN], [*LINE_COLUMNS, "original"])
    text_column, *others = filter(REWRITE_COLUMN.matches, table.columns)
    line_column = next((column for column in LINE_COLUMNS if column in table.columns), "")
    if others or not (line_column or "original" in table.columns):
        raise InputError(
            f"{name} has the columns {', '.join(table.columns)}. It needs exactly one for the "
            "“rewrite”, and one named “line” or “original” that says which line is rewritten."
        )
    numbers_of: dict[str, list[int]] = {}
    for number, original in enumerate(originals if "original" in table.columns else (), 1):
        numbers_of.setdefault(_letters(original), []).append(number)
    texts: dict[int, str] = {}
    for row in (row for row in table.rows if row.cells[text_column]):
        try:
            number = _line_number(row, row.cells.get(line_column, ""), originals, numbers_of)
            if number in texts:
                raise InputError(f"line {number} has an earlier row. Put a split in one cell.")
        except InputError as error:
            raise InputError(f"{name}, row {row.number}: {error}") from None
        texts[number] = clean_rewrite(row.typed[table.columns.index(text_column)])
    return from_typed(texts, name)


def _line_number(
    row: Row, typed: str, originals: Sequence[str], numbers_of: Mapping[str, list[int]]
) -> int:
    original = row.cells["original"]
    matching = numbers_of.get(_letters(original), []) if original else []
    if not typed:
        if len(matching) != 1:
            raise InputError(
                f"{len(matching) or 'no'} lines read “{original[:60]}”. "
                "Give the line's number in a column named “line”."
            )
        return matching[0]
    # A spreadsheet may show 1200 as 1,200 or as 1200.0.
    whole = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:[.,]00?)?", typed)
    number = int(whole[1].replace(",", "")) if whole else 0
    if not 1 <= number <= len(originals):
        raise InputError(f"“{typed[:20]}” is not a line number from 1 to {len(originals):,}.")
    if original and _letters(original) != _letters(originals[number - 1]):
        raise InputError(
            f"line {number} of the document does not read “{original[:60]}”. "
            "Correct the number, and check that the rows have not slipped."
        )
    return number


def as_typed(rewrite: LineRewrite) -> str:
    return {"deleted": DELETED, "merged": MERGED}.get(rewrite.action, rewrite.text)


def from_typed(
    texts: Mapping[int, str], name: str, earlier: Iterable[LineRewrite] = ()
) -> list[LineRewrite]:
    """Read texts by line number. An `earlier` rewrite stays, unless its line is among them."""
    by_index = {rewrite.line: rewrite for rewrite in earlier if rewrite.line + 1 not in texts}
    for index, text in sorted((number - 1, text) for number, text in texts.items() if text):
        if text.lower() == DELETED:
            by_index[index] = LineRewrite(index, "deleted")
        elif text.lower() != MERGED:
            by_index[index] = LineRewrite(index, "rewritten", text)
        elif (before := by_index.get(index - 1)) and before.action != "deleted":
            into = before.line if before.merged_into is None else before.merged_into
            by_index[index] = LineRewrite(index, "merged", merged_into=into)
        else:
            raise InputError(
                f"{name}: line {index + 1} is marked {MERGED}, but the line before it has no "
                "rewrite. Put the merged text on the first of the lines."
            )
    if not by_index:
        raise InputError(f"{name} rewrites no line. Check that it is the right text.")
    return sorted(by_index.values())


def _letters(text: str) -> str:
    """What is left of a line whatever a spreadsheet does to its quotation marks and spaces."""
    return "".join(filter(str.isalnum, text.casefold()))
