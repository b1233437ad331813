"""What a check reports."""

from collections.abc import Iterable
from typing import NamedTuple

MAX_QUOTED = 8


class Finding(NamedTuple):
    """One problem with an answer. `words` are the words that the message points at."""

    check: str
    message: str
    words: tuple[str, ...] = ()


def quote(words: Iterable[str]) -> str:
    """Return the first few distinct words in quotation marks, for a message."""
    distinct = list(dict.fromkeys(words))
    shown = ", ".join(f"“{word}”" for word in distinct[:MAX_QUOTED])
    return shown if len(distinct) <= MAX_QUOTED else f"{shown} and more"
