"""Reading a table of scores."""

import re
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile

from corpus_text.errors import InputError
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from corpus_text.tables import MISSING, ColumnPattern, read_table
from documents.measures.scores import NewScore

MAX_TABLE_BYTES = 10 * MEGABYTE

_VALUE_COLUMN = ColumnPattern("value", "value|score")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class ScoreTable(NamedTuple):
    scores: list[NewScore]
    without_score: int


def read_uploaded_scores(file: UploadedFile) -> ScoreTable:
    name = clean(file.name or "") or "The file"
    if (file.size or 0) > MAX_TABLE_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {MAX_TABLE_BYTES // MEGABYTE} MB. Split it."
        )
    return read_scores(file.read(), name)


def read_scores(data: bytes, name: str) -> ScoreTable:
    table = read_table(data, name, ["document", _VALUE_COLUMN], ["version", "signature"])
    column, *others = filter(_VALUE_COLUMN.matches, table.columns)
    if others:
        raise InputError(f"{name} has both a “value” and a “score” column. Rename one.")
    scored = [row for row in table.rows if row.cells[column].lower() not in MISSING]
    texts = [row.cells[column].lower().replace("−", "-") for row in scored]
    # "7,25" can only be a decimal, so "1,234" in the same column is one too.
    has_decimal_commas = any(
        "," in text and _NUMBER.fullmatch(text) and not _GROUPED.fullmatch(text) for text in texts
    )
    scores = []
    for row, text in zip(scored, texts, strict=True):
        place, cells = f"{name}, row {row.number}", row.cells
        version = "" if cells["version"].lower() in MISSING else cells["version"]
        value = _number(text, place, has_decimal_commas)
        scores.append(NewScore(place, cells["document"], value, version, cells["signature"]))
    return ScoreTable(scores, len(table.rows) - len(scored))


def _number(text: str, place: str, has_decimal_commas: bool) -> float:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text) and not has_decimal_commas:
        raise InputError(
            f"{place}: “{text}” could be {text.replace(',', '')} or {text.replace(',', '.')}. "
            "Write it as one of those."
        )
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if _GROUPED.fullmatch(text):
        return float(text.replace(",", ""))
    raise InputError(f"{place}: the score is “{text[:40]}”. Give a number such as 7.5, or nothing.")
