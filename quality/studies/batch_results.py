"""From Mechanical Turk's batch results, with a row for each assignment, to a row for each answer.

A batch's own fields are named by its requester: `Input.sentence1`, `Answer.simple_1`. Those that
share a number belong together.
"""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.tables import Row, Table, column_name
from corpus_text.words import count_words
from quality.checks.answer_rows import read_seconds

INPUT, ANSWER = "input_", "answer_"
PACKED = "answer_taskanswers"  # Crowd HTML Elements put a whole form in this column, as JSON.
BLANK = "{}"  # How Mechanical Turk writes a text box that was left empty.
TICKED = {"1", "on", "true", "yes", "checked"}
MIN_MEAN_WORDS = 2  # Fewer means ids, ratings or labels.

_CONFIDENCE = re.compile(r"conf|sure")
_ALREADY_SIMPLE = re.compile(r"already|no_?change|unchanged")
_ASIDE = re.compile(r"comment|feedback|context|prev|next|before|after|title|url|instruction")
_NUMBER = re.compile(r"(.*?)_?(\d{1,4})(\D*)")

Field = dict[int | None, str]  # The column for each number.


def batch_rows(table: Table, name: str, original: str, answer: str) -> list[Row]:
    rows = [Row(row.number, _unpacked(row, name)) for row in table.rows]
    if not rows:
        return []
    fields = _fields(list(dict.fromkeys(column for row in rows for column in row.cells)))
    originals = _text_field(fields, INPUT, original, rows, name)
    answers = _text_field(fields, ANSWER, answer, rows, name)
    if len(originals) == len(answers) == 1:
        originals = dict(zip(answers, originals.values(), strict=True))
    if originals.keys() != answers.keys():
        raise InputError(
            f"{name}: the columns {', '.join(originals.values())} do not pair up with "
            f"{', '.join(answers.values())}. Give an original and its answer the same number."
        )
    confidences, ticks = _matching(fields, _CONFIDENCE), _matching(fields, _ALREADY_SIMPLE)
    return [
        answer_row
        for row in rows
        for answer_row in _split(row, name, originals, answers, confidences, ticks)
    ]


def _split(
    row: Row, name: str, originals: Field, answers: Field, confidences: Field, ticks: Field
) -> Iterator[Row]:
    def cell(field: Field, number: int | None) -> str:
        return row.cells.get(field.get(number) or field.get(None, ""), "")

    # Inputs are pasted into the HIT's page, so requesters write them as HTML.
    texts = {number: clean(html.unescape(cell(originals, number))) for number in originals}
    words = sum(count_words(text) for text in texts.values())
    seconds = read_seconds(row.cells["work_time_in_seconds"], f"{name}, row {row.number}")
    for number, text in texts.items():
        written = cell(answers, number)
        if not text and not written:
            continue  # The last HIT of a batch is seldom full.
        # Only the whole assignment was timed, so each sentence gets a share by its length.
        share = "" if seconds is None else f"{seconds * count_words(text) / max(words, 1):.2f}"
        cells = {
            "original": text,
            "answer": written or (text if cell(ticks, number).lower() in TICKED else ""),
            "worker": row.cells["worker_id"] or row.cells["worker"],
            "confidence": cell(confidences, number),
            "seconds": share,
        }
        yield Row(row.number, cells)


def _unpacked(row: Row, name: str) -> dict[str, str]:
    cells = {column: "" if text == BLANK else text for column, text in row.cells.items()}
    if packed := cells.pop(PACKED, ""):
        try:
            [form] = json.loads(packed)
            cells |= {ANSWER + column_name(key): _chosen(value) for key, value in form.items()}
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise InputError(
                f"{name}, row {row.number}: Answer.taskAnswers is not the JSON that Mechanical "
                "Turk writes. Download the results again."
            ) from None
    return cells


def _chosen(value: Any) -> str:
    """Radio buttons and tick boxes come as {"4": true, "5": false}."""
    if isinstance(value, dict):
        value = next((option for option, is_on in value.items() if is_on), None)
    return "" if value is None else clean(str(value))


def _stem(column: str) -> tuple[str, int | None]:
    match = _NUMBER.fullmatch(column)
    return (match[1] + match[3], int(match[2])) if match else (column, None)


def _fields(columns: Sequence[str]) -> dict[str, Field]:
    fields: defaultdict[str, Field] = defaultdict(dict)
    for column in columns:
        stem, number = _stem(column)
        fields[stem][number] = column
    return fields


def _matching(fields: dict[str, Field], pattern: re.Pattern[str]) -> Field:
    return next((f for s, f in fields.items() if s.startswith(ANSWER) and pattern.search(s)), {})


def _text_field(
    fields: dict[str, Field], prefix: str, named: str, rows: Sequence[Row], name: str
) -> Field:
    """Return the one field that holds sentences. A guess among several could pair wrong texts."""
    what = "originals" if prefix == INPUT else "answers"
    own = {
        stem: field
        for stem, field in fields.items()
        if all(column.startswith(prefix) for column in field.values())
    }
    if named:
        stem = _stem(named if named.startswith(prefix) else prefix + named)[0]
        found = [stem] if stem in own else []
    else:
        found = [
            stem
            for stem, field in own.items()
            if not any(pattern.search(stem) for pattern in (_ASIDE, _CONFIDENCE, _ALREADY_SIMPLE))
            and _mean_words(field, rows) >= MIN_MEAN_WORDS
        ]
    if len(found) != 1:
        options = ", ".join(next(iter(own[stem].values())) for stem in found or own)
        raise InputError(
            f"{name}: it is not clear which column holds the {what}. "
            f"Name the column of {what}, one of: {options[:300]}."
        )
    return own[found[0]]


def _mean_words(field: Field, rows: Sequence[Row]) -> float:
    texts = (row.cells.get(column) for row in rows for column in field.values())
    return fmean([count_words(text) for text in texts if text] or [0])
