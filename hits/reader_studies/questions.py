"""A passage's questions, as the organiser gives them. No Django."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.tables import read_table

NOT_SAID = "The text does not say"
MAX_WRONG = 4
MAX_CHARACTERS = 500
WRONG_COLUMNS = [f"wrong_{number}" for number in range(1, MAX_WRONG + 1)]


class NewQuestion(NamedTuple):
    text: str
    right: str
    wrong: list[str]


class LineRange(NamedTuple):
    """A document's name may be empty in a study that has only one."""

    document: str
    first: int
    last: int


def checked_question(text: str, right: str, wrong: Iterable[str]) -> NewQuestion:
    text, right, others = clean(text), clean(right), [one for one in map(clean, wrong) if one]
    if not text or not right:
        raise InputError("Give both the question and its right answer.")
    if max(map(len, [text, right, *others])) > MAX_CHARACTERS:
        raise InputError(f"Keep the question and each option to {MAX_CHARACTERS} characters.")
    if len({_plain(one) for one in (right, *others)}) <= len(others):
        raise InputError("Two options are the same.")
    others = [one for one in others if _plain(one) != _plain(NOT_SAID)]
    if _plain(right) == _plain(NOT_SAID):
        right = NOT_SAID
    if not 1 <= len(others) <= MAX_WRONG:
        raise InputError(f"Give from 1 to {MAX_WRONG} wrong options, besides “{NOT_SAID}”.")
    return NewQuestion(text, right, others)


def _plain(option: str) -> str:
    return option.casefold().rstrip(".").replace("’", "'").replace("doesn't", "does not")


def read_questions(data: bytes, name: str) -> dict[LineRange, list[NewQuestion]]:
    """Read a table with a row for each question."""
    required = ["first_line", "question", "right", WRONG_COLUMNS[0]]
    table = read_table(data, name, required, ["document", "last_line", *WRONG_COLUMNS[1:]])
    if extra := {one for one in table.columns if one.startswith("wrong")} - {*WRONG_COLUMNS}:
        raise InputError(f"{name} has “{min(extra)}”. Name them wrong_1 to wrong_{MAX_WRONG}.")
    found = defaultdict(list)
    for number, cells, _ in table.rows:
        try:
            first = _line_number(cells["first_line"])
            last = _line_number(cells["last_line"]) if cells["last_line"] else first
            wrong = (cells[column] for column in WRONG_COLUMNS)
            question = checked_question(cells["question"], cells["right"], wrong)
        except InputError as error:
            raise InputError(f"{name}, row {number}: {error}") from None
        found[LineRange(cells["document"], first, last)].append(question)
    if not found:
        raise InputError(f"{name} has no questions under its header.")
    return found


def _line_number(cell: str) -> int:
    digits = cell.removesuffix(".0")  # As a data frame writes a column with gaps.
    if not (digits.isdecimal() and len(digits) < 9):
        raise InputError(f"“{cell[:40]}” is not a line number. Give a whole number, such as 12.")
    return int(digits)
