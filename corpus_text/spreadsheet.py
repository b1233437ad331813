"""CSV that a spreadsheet shows as text and never runs."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

# https://owasp.org/www-community/attacks/CSV_Injection
_FORMULA_START = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?%?")


def safe_cell(value: object) -> str:
    """Return the value as text, with an apostrophe before anything that could be a formula."""
    text = "" if value is None else str(value)
    if text[:1].isalnum():  # Nearly every cell of a large export.
        return text
    if _FORMULA_START.match(text) and not _PLAIN_NUMBER.fullmatch(text):
        return "'" + text
    return text


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield the header and each row as a line of CSV, with its line end."""
    writer = csv.writer(_Echo())
    for row in chain([header], rows):
        yield writer.writerow(map(safe_cell, row))
