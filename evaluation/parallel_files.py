"""Files whose lines answer, one for one, to the lines of the originals."""

from collections.abc import Sequence

from corpus_text.english import require_english
from corpus_text.errors import InputError
from corpus_text.files import read_lines


def read_originals(data: bytes, name: str) -> list[str]:
    lines = read_lines(data, name)
    _drop_final_blanks(lines, 0)
    if not lines:
        raise InputError(f"{name} has no text. Give one original sentence per line.")
    require_english(lines, name)
    return lines


def read_parallel(data: bytes, name: str, originals: Sequence[str]) -> list[str]:
    """Read outputs or references, and refuse a file whose lines may have shifted."""
    lines = read_lines(data, name)
    _drop_final_blanks(lines, len(originals))
    if len(lines) != len(originals):
        raise InputError(
            f"{name} has {len(lines):,} lines, but the originals have {len(originals):,}. Give "
            "exactly one line for each original: keep the sentences of a split on one line, and "
            "leave a line empty where there is nothing to give."
        )
    for number, (original, text) in enumerate(zip(originals, lines, strict=True), 1):
        if text and not original:
            raise InputError(
                f"{name}, line {number} has text, but that line of the originals is empty. "
                "Check that the lines have not shifted."
            )
    require_english(lines, name)
    return lines


def _drop_final_blanks(lines: list[str], wanted: int) -> None:
    while len(lines) > wanted and not lines[-1]:
        lines.pop()
