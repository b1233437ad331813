"""Word lists and glossaries may come with a header row or without one."""

import re
from collections.abc import Iterator

from corpus_text.tables import Record, column_name

_SEARCH_ROWS = 10
_DELIMITER = re.compile("[\t,;|]")


def possible_headers(rows: list[Record]) -> Iterator[list[str]]:
    """Yield each of the first rows as column names. A title above may have hidden the delimiter."""
    for row in rows[:_SEARCH_ROWS]:
        yield [column_name(header) for header in _DELIMITER.split("\t".join(row.cells))]
