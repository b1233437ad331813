"""From a user's file to the lines of a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from corpus_text.account import UNREAD_MARK, UNSEEN, WITHHELD, Account, Omission, Reason, settle
from corpus_text.blocks import Extract, to_lines
from corpus_text.child_process import Progress
from corpus_text.errors import InputError
from corpus_text.files import (
    aligned_lines,
    check_line_count,
    check_line_lengths,
    check_size,
    decode,
    raw_lines,
)
from corpus_text.formats.detection import Format, detect_format
from corpus_text.formats.plain import read_plain
from corpus_text.kinds import guess_kind, has_letters
from corpus_text.letters import UNDECODED, mark_unread
from corpus_text.lines import Kind, TextLine
from corpus_text.normalise import clean
from corpus_text.words import words

MAX_TITLE_CHARACTERS = 200
_DECLARED_ENCODING = re.compile(rb"""<meta[^<>]+charset=["']?(?!utf-?16)([\w-]+)""", re.IGNORECASE)
_LEFT_BY_SOFTWARE = re.compile(
    r"^(?:untitled|microsoft word|document\d*$|about:blank|\(?anonymous|\(?unspecified)"
    r"|\.(?:docx?|pdf|indd|qxd|qxp|rtf|txt|html?|dvi)$|^\S*[_\d]\S*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Reading:
    title: str
    lines: list[TextLine]
    account: Account = field(default_factory=Account)

    def __iter__(self) -> Iterator[Any]:
        """Unpack as `title, lines`."""
        return iter((self.title, self.lines))


def read_document(
    data: bytes, name: str, *, one_per_line: bool = False, progress: Progress | None = None
) -> Reading:
    """Read a file in any of the formats of `Format`. `progress` hears pages done and in all.

    With `one_per_line`, each line of a text file that is not blank becomes one line, as it is.
    PDFium is not thread-safe, so a threaded process calls `isolation.read_isolated` instead.
    """
    check_size(len(data), name)
    file_format = detect_format(data, name)
    if one_per_line and file_format in (Format.TEXT, Format.MARKDOWN):
        found, lines = Extract([]), _one_per_line(decode(data, name), name)
    else:
        try:
            found = _extract(data, name, file_format, progress)
        except RecursionError:
            raise InputError(f"{name} nests its parts too deeply. Print it to PDF.") from None
        lines = _within_limits(to_lines(found.blocks), name)
    account = mark_unread(lines, settle(found.notes, lines))
    if not any(has_letters(line.text.replace(UNREAD_MARK, "")) for line in lines):
        raise InputError(
            f"{name} has no words in it{_why(found)}. Check that it is the right file."
        )
    return Reading(_title(found.titles, lines, account, name), lines, account)


def read_text(text: str, *, one_per_line: bool = False) -> list[TextLine]:
    """Read pasted text."""
    name = "The text"
    if one_per_line:
        return _one_per_line(text, name)
    return _within_limits(to_lines(read_plain(raw_lines(text, name)).blocks), name)


def _one_per_line(text: str, name: str) -> list[TextLine]:
    raw = aligned_lines(text, name)
    check_line_lengths(raw, name)
    lines: list[TextLine] = []
    paragraph = 1
    raw.reverse()
    while raw:  # Each raw line is freed as it is cleaned, so a large file is held only once.
        if line := clean(raw.pop()):
            lines.append(TextLine(line, guess_kind(line), paragraph))
        elif lines:
            paragraph = lines[-1].paragraph + 1
    return lines


def _extract(data: bytes, name: str, file_format: Format, progress: Progress | None) -> Extract:
    # Each format's library is slow to import, and a file needs only one.
    match file_format:
        case Format.PDF:
            from corpus_text.formats.pdf.reader import read_pdf

            return read_pdf(data, name, progress)
        case Format.DOCX:
            from corpus_text.formats.docx import read_docx

            return read_docx(data, name)
        case Format.ODT:
            from corpus_text.formats.odt import read_odt

            return read_odt(data, name)
        case Format.RTF:
            from corpus_text.formats.rtf import read_rtf

            return read_rtf(data, name)
        case Format.MAIL:
            from corpus_text.formats.mail import read_mail

            return read_mail(data, name)
        case Format.MARKDOWN:
            from corpus_text.formats.markdown import read_markdown

            return read_markdown(decode(data, name), name)
        case Format.HTML:
            from corpus_text.formats.html import read_web_page

            declared = _DECLARED_ENCODING.search(data, 0, 1024)
            return read_web_page(decode(data, name, declared and declared[1].decode()), name)
    return read_plain(raw_lines(decode(data, name), name))


def _why(found: Extract) -> str:
    omissions = [note.what for note in found.notes if isinstance(note.what, Omission)]
    if unread := [omission.text for omission in omissions if omission.reason == Reason.UNREAD]:
        return f" but for {unread[0][:100]}"
    return " that a reader can see" * any(omission.reason in WITHHELD for omission in omissions)


def _within_limits(found: Iterable[TextLine], name: str) -> list[TextLine]:
    lines = []
    for count, line in enumerate(found, 1):
        check_line_count(count, name)
        lines.append(line)
    check_line_lengths([line.text for line in lines], name)
    return lines


def _title(offered: Sequence[str], lines: list[TextLine], account: Account, name: str) -> str:
    """Return the first real title that the file offers, or its opening heading, or its name.

    A file that has been redacted may still give the covered name in the title that it states.
    """
    unseen = {word for one in account.left_out if one.reason in UNSEEN for word in words(one.text)}
    if unseen:
        unseen -= {word for line in lines for word in words(line.text)}
    titles = [
        title
        for title in map(clean, offered)
        if not (_LEFT_BY_SOFTWARE.search(title) or UNDECODED.search(title))
        and unseen.isdisjoint(words(title))
    ]
    titles += [line.text for line in lines[:1] if line.kind == Kind.HEADING]
    return next(filter(None, titles), clean(PurePath(name).stem))[:MAX_TITLE_CHARACTERS]
