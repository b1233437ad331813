"""Lines as the rows that the peers import."""

import csv
import io
from collections.abc import Sequence


def in_fours(lines: Sequence[str]) -> list[Sequence[str]]:
    return [lines[start : start + 4] for start in range(0, len(lines), 4)]


def as_csv(rows: Sequence[Sequence[str]]) -> str:
    """The columns are s1, s2 and so on."""
    text = io.StringIO()
    csv.writer(text).writerows([[f"s{n + 1}" for n in range(len(rows[0]))], *rows])
    return text.getvalue()
