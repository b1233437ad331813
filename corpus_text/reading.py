"""From a user's file to the lines of a document."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from corpus_text.blocks import Extract, to_lines
from corpus_text.child_process import Progress
from corpus_text.errors import InputError
from corpus_text.files import check_line_count, check_line_lengths, check_size, decode, raw_lines
from corpus_text.formats.detection import Format, detect_format
from corpus_text.formats.plain import plain_blocks
from corpus_text.kinds import guess_kind, has_letters
from corpus_text.lines import Kind, TextLine
from corpus_text.normalise import clean

MAX_TITLE_CHARACTERS = 200
_LEFT_BY_SOFTWARE = re.compile(
    r"^(?:untitled|microsoft word|document\d*$|about:blank|\(?anonymous|\(?unspecified)"
    r"|\.(?:docx?|pdf|indd|qxd|qxp|rtf|txt|html?|dvi)$|^\S*[_\d]\S*$",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    title: str
    lines: list[TextLine]


def read_document(
    data: bytes, name: str, *, one_per_line: bool = False, progress: Progress | None = None
) -> Reading:
    """Read a PDF, DOCX, HTML, Markdown or text file. `progress` hears pages done and in all.

    With `one_per_line`, each line of a text file that is not blank becomes one line, as it is.
    PDFium is not thread-safe, so a threaded process calls `isolation.read_isolated` instead.
    """
    check_size(len(data), name)
    file_format = detect_format(data, name)
    titles: Sequence[str] = ()
    if file_format == Format.TEXT or (one_per_line and file_format == Format.MARKDOWN):
        lines = _text_lines(decode(data, name), name, one_per_line)
    else:
        blocks, titles = _extract(data, name, file_format, progress)
        lines = _within_limits(to_lines(blocks), name)
    if not any(has_letters(line.text) for line in lines):
        raise InputError(f"{name} has no words in it. Check that it is the right file.")
    return Reading(_title(titles, lines, name), lines)


def read_text(text: str, *, one_per_line: bool = False) -> list[TextLine]:
    """Read pasted text."""
    return _text_lines(text, "The text", one_per_line)


def _text_lines(text: str, name: str, one_per_line: bool) -> list[TextLine]:
    raw = raw_lines(text, name)
    if not one_per_line:
        return _within_limits(to_lines(plain_blocks(raw)), name)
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
    if file_format == Format.PDF:
        from corpus_text.formats.pdf.reader import read_pdf

        return read_pdf(data, name, progress)
    if file_format == Format.DOCX:
        from corpus_text.formats.docx import read_docx

        return read_docx(data, name)
    if file_format == Format.MARKDOWN:
        from corpus_text.formats.markdown import read_markdown

        return read_markdown(decode(data, name), name)
    from corpus_text.formats.html import read_web_page

    return read_web_page(decode(data, name), name)


def _within_limits(found: Iterable[TextLine], name: str) -> list[TextLine]:
    lines = []
    for count, line in enumerate(found, 1):
        check_line_count(count, name)
        lines.append(line)
    check_line_lengths([line.text for line in lines], name)
    return lines


def _title(offered: Sequence[str], lines: list[TextLine], name: str) -> str:
    """Return the first real title that the file offers, or its opening heading, or its name."""
    titles = [title for title in map(clean, offered) if not _LEFT_BY_SOFTWARE.search(title)]
    titles += [line.text for line in lines[:1] if line.kind == Kind.HEADING]
    return next(filter(None, titles), clean(PurePath(name).stem))[:MAX_TITLE_CHARACTERS]
