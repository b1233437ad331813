"""From the rows of a user's table of answers to groups of peers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.tables import MISSING, Row
from quality.checks.conduct import Attempt

REQUIRED = ("original", "answer")
OPTIONAL = ("worker", "confidence", "seconds")

# The scale of Pellow and Eskenazi (2014), Table 7.
CONFIDENCE = ("Not at all", "Somewhat confident", "Neutral", "Confident", "Very confident")
CONFIDENCE_LABELS = {label.lower(): level for level, label in enumerate(CONFIDENCE, 1)}
CONFIDENCE_LABELS["not at all confident"] = 1
_CONFIDENCE = re.compile(r"([1-5])(?:[.,]0+)?(?: ?/ ?5| \(.*\))?")
_SECONDS = re.compile(
    r"(?:(\d{1,3}(?:,\d{3})+(?:\.\d+)?)|((?:\d*[.,])?\d+(?:e[+-]?\d\d?)?)) ?(?:s|secs?|seconds?)?"
)
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:\.\d+)?)")


class Group(NamedTuple):
    """The answers to one original, and the number of the row that each came from."""

    original: str
    attempts: list[Attempt]
    numbers: list[int]


def group_rows(rows: Sequence[Row], name: str) -> list[Group]:
    """Group rows by original. An answer equal to its original counts as "already simple"."""
    answered = Counter(row.cells["worker"] for row in rows if row.cells["worker"])
    unchanged = Counter(row.cells["worker"] for row in rows if _is_unchanged(row))
    groups: dict[str, Group] = {}
    for row in rows:
        place = f"{name}, row {row.number}"
        original, worker = row.cells["original"], row.cells["worker"]
        if not original:
            raise InputError(f"{place}: the original is empty. Fill it in or delete the row.")
        group = groups.setdefault(original, Group(original, [], []))
        group.numbers.append(row.number)
        group.attempts.append(
            Attempt(
                row.cells["answer"],
                already_simple=_is_unchanged(row),
                author=worker,
                confidence=read_confidence(row.cells["confidence"], place),
                seconds=read_seconds(row.cells["seconds"], place),
                author_answers=answered[worker],
                author_unchanged=unchanged[worker] if worker else 0,
            )
        )
    return list(groups.values())


def _is_unchanged(row: Row) -> bool:
    return row.cells["answer"] == row.cells["original"]


def read_confidence(cell: str, place: str) -> int | None:
    text = cell.lower()
    if text in MISSING:
        return None
    if match := _CONFIDENCE.fullmatch(text):
        return int(match[1])
    if text in CONFIDENCE_LABELS:
        return CONFIDENCE_LABELS[text]
    raise InputError(
        f"{place}: the confidence is “{cell[:40]}”. Give a whole number from 1 to 5, or nothing."
    )


def read_seconds(cell: str, place: str) -> float | None:
    text = cell.lower()
    if text in MISSING:
        return None
    if match := _SECONDS.fullmatch(text):
        return float(match[1].replace(",", "") if match[1] else match[2].replace(",", "."))
    if match := _CLOCK.fullmatch(text):
        hours, minutes, seconds = map(float, match.groups("0"))
        return 3600 * hours + 60 * minutes + seconds
    raise InputError(
        f"{place}: the seconds are “{cell[:40]}”. Give a number such as 42.5, or nothing."
    )
