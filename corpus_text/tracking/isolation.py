"""Reading and revising a Word file while a request waits, within limits of time and memory."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from corpus_text import limits
from corpus_text.child_process import Caps, ParserStoppedError, Progress, run_capped
from corpus_text.errors import InputError
from corpus_text.lines import Kind, TextLine
from corpus_text.reading import Reading, read_document
from corpus_text.tracking.changes import Remark, Tracked, track_changes

MAX_SECONDS = 60


def read_word_file(data: bytes, name: str) -> Reading:
    title, lines = _run(partial(_read, data, name), name)
    return Reading(title, [TextLine(text, Kind(kind), place) for text, kind, place in lines])


def track_isolated(
    data: bytes, name: str, lines: Sequence[tuple[str, str]], author: str, when: datetime
) -> Tracked:
    file, found, placed, remarks = _run(partial(_track, data, name, lines, author, when), name)
    return Tracked(b64decode(file), found, placed, [Remark(*remark) for remark in remarks])


def _read(data: bytes, name: str, progress: Progress) -> list[Any]:
    return list(read_document(data, name))


def _track(*given: Any, progress: Progress) -> tuple[Any, ...]:
    tracked = track_changes(*given)
    return b64encode(tracked.file).decode(), *tracked[1:]


def _run(work: Callable[..., Any], name: str) -> Any:
    try:
        return run_capped(work, Caps(MAX_SECONDS, MAX_SECONDS, limits.MAX_PARSER_MEMORY_BYTES))
    except ParserStoppedError as stop:
        raise InputError(
            f"{name} could not be read: its parser {stop}. "
            "Save a fresh copy, or split it into smaller files."
        ) from None
