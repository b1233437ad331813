"""Reading a document as a job does: within the limits on a parser's time and memory."""

from functools import partial
from pathlib import Path

from corpus_text import limits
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
    read = partial(read_document, data, name, one_per_line=one_per_line)
    if detect_format(data, name) == Format.TEXT:
        return read()
    caps = Caps(limits.MAX_PAGE_SECONDS, limits.MAX_FILE_SECONDS, limits.MAX_PARSER_MEMORY_BYTES)
    try:
        title, lines = run_capped(read, caps, progress)
    except ParserStoppedError as stop:
        raise InputError(
            f"{name} could not be read: its parser {stop}. "
            "Save or print a fresh copy, or split it into smaller files."
        ) from None
    return Reading(
        title, [TextLine(text, Kind(kind), paragraph) for text, kind, paragraph in lines]
    )
