"""The format of the shipped dictionaries."""

import gzip
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from pathlib import Path


def pack_table(*sections: Iterable[str]) -> bytes:
    """A table is compressed text: sections of rows, with a blank line between the sections."""
    return gzip.compress("\n\n".join(map("\n".join, sections)).encode(), mtime=0)


def table_sections(path: Path) -> list[list[str]]:
    text = gzip.decompress(path.read_bytes()).decode()
    return [section.split("\n") for section in text.split("\n\n")]


def index_rows(values: Mapping[str, str]) -> list[str]:
    """Return a section for `find_value`. Unlike a dict, it takes no time to load."""
    return sorted(f"{key}\t{value}" for key, value in values.items())


def find_value(index: list[str], key: str) -> str:
    """Return the value of a key, or an empty string."""
    prefix = f"{key}\t"
    position = bisect_left(index, prefix)
    row = index[position] if position < len(index) else ""
    return row.removeprefix(prefix) if row.startswith(prefix) else ""
