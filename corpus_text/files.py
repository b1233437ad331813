"""From a path to bytes, and from bytes to text."""

import re
from contextlib import suppress
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.normalise import clean, split_lines

# What editors and spreadsheets save English and Spanish in, likeliest first. Left to rank them
# itself, the library reads "Pay £5" in UTF-8 as Windows-1252. UTF-16 needs its byte-order mark.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Mail and web pages often declare one of these and hold another.
_COMMON_ENCODING = re.compile(r"(?:us-)?ascii|utf-?8|iso-8859-1|latin-?1|(?:windows-|cp)1252", re.I)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
MAX_STRAY_CONTROLS = 3  # In the first 10,000 characters. More is a binary file.


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            check_size(Path(path).stat().st_size, str(path))
            data = file.read(limits.MAX_FILE_BYTES + 1)  # A pipe does not tell its size.
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the name and folder.") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder. Name a file inside it.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    check_size(len(data), str(path))
    return data


def check_size(size: int, name: str) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB. "
            "Split it into smaller files."
        )


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """Return the text of a file, without its byte-order mark."""
    if declared and not _COMMON_ENCODING.fullmatch(declared):
        with suppress(LookupError):
            return data.decode(declared, "replace")
    # A form is full of symbols, so no amount of them (the library's "mess") rules an encoding out.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or len(_CONTROL.findall(str(match), 0, 10_000)) > MAX_STRAY_CONTROLS:
        raise InputError(f"{name} is not readable text. Save it as plain text, encoded as UTF-8.")
    return str(match)


def read_lines(data: bytes, name: str) -> list[str]:
    """Return the cleaned lines of a line-aligned file. Blank lines keep their places."""
    lines = aligned_lines(decode(data, name), name)
    for index, line in enumerate(lines):
        lines[index] = clean(line)
    check_line_lengths(lines, name)
    return lines


def aligned_lines(text: str, name: str) -> list[str]:
    """Where most lines end with a line feed, a carriage return alone must not shift them."""
    if "\r" in text and text.count("\r") - text.count("\r\n") <= text.count("\n"):
        text = text.replace("\r", " ")
    return raw_lines(text, name)


def raw_lines(text: str, name: str) -> list[str]:
    """Split a text at its line ends, once it is known not to have too many."""
    check_line_count(count_line_ends(text), name)
    return split_lines(text)


def count_line_ends(text: str) -> int:
    return max(text.count("\n"), text.count("\r"))


def check_line_count(count: int, name: str) -> None:
    if count > limits.MAX_LINES:
        raise InputError(
            f"{name} has more than the limit of {limits.MAX_LINES:,} lines. "
            "Split it into smaller files."
        )


def check_line_lengths(lines: list[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > limits.MAX_LINE_CHARACTERS:
            raise InputError(
                f"{name}, line {number} (“{line[:40]}…”) is longer than the limit of "
                f"{limits.MAX_LINE_CHARACTERS:,} characters. Break it into sentences."
            )
