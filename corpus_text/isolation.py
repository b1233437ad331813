"""Reading a document as a job does: within the limits on a parser's time and memory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from corpus_text import limits
from corpus_text.account import Account
from corpus_text.child_process import Caps, ParserStoppedError, Progress, run_capped
from corpus_text.errors import InputError
from corpus_text.files import read_file
from corpus_text.formats.detection import Format, detect_format
from corpus_text.lines import Kind, TextLine
from corpus_text.reading import Reading, read_document


def read_isolated(
    path: str | Path, name: str, *, one_per_line: bool = False, progress: Progress | None = None
) -> Reading:
    """Do what `read_document` does, in a child process unless the file is plain text."""
    data = read_file(path)
    if detect_format(data, name) == Format.TEXT:
        return read_document(data, name, one_per_line=one_per_line)
    title, lines, account = _run(partial(_read, data, name, one_per_line), name, progress)
    return Reading(
        title,
        [TextLine(text, Kind(kind), paragraph) for text, kind, paragraph in lines],
        Account.from_json(account),
    )


def page_pictures(path: str | Path, first: int) -> dict[int, str]:
    """Return the next few pages of a PDF from page `first`, by number, as WebP files in base64."""
    pictures = _run(partial(_draw, read_file(path), first), "The file")
    return {int(number): picture for number, picture in pictures.items()}


def _draw(data: bytes, first: int, progress: Progress) -> dict[int, str]:
    from corpus_text.formats.pdf.previews import draw_pages  # Only the child needs PDFium.

    return draw_pages(data, first, progress)


def _read(data: bytes, name: str, one_per_line: bool, progress: Progress) -> tuple[Any, ...]:
    reading = read_document(data, name, one_per_line=one_per_line, progress=progress)
    return reading.title, reading.lines, reading.account


def _run(parse: Callable[..., Any], name: str, progress: Progress | None = None) -> Any:
    caps = Caps(limits.MAX_PAGE_SECONDS, limits.MAX_FILE_SECONDS, limits.MAX_PARSER_MEMORY_BYTES)
    try:
        return run_capped(parse, caps, progress)
    except ParserStoppedError as stop:
        raise InputError(
            f"{name} could not be read: its parser {stop}. "
            "Save or print a fresh copy, or split it into smaller files."
        ) from None
