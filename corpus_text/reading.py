"""From a user's file to the lines of a document."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.lines import Kind, TextLine
from corpus_text.normalise import clean, split_lines
from corpus_text.sentences import split_sentences

Progress = Callable[[int, int], None]


class Reading(NamedTuple):
    title: str
    lines: list[TextLine]


def read_document(
    data: bytes, name: str, *, one_per_line: bool = False, progress: Progress | None = None
) -> Reading:
    if data.startswith(b"%PDF-"):
        import pypdfium2

        pages = pypdfium2.PdfDocument(data)
        text = "\n\n".join(page.get_textpage().get_text_range() for page in pages)
    else:
        text = decode(data, name)
    lines = read_text(text, one_per_line=one_per_line)
    if not lines:
        raise InputError(f"{name} has no text. Check that it is the right file.")
    return Reading(PurePath(name).stem, lines)


def read_text(text: str, *, one_per_line: bool = False) -> list[TextLine]:
    paragraphs = re.split(r"\n\s*\n", "\n".join(split_lines(text)))
    return [
        TextLine(line, Kind.SENTENCE, number)
        for number, paragraph in enumerate(paragraphs, 1)
        for line in (
            map(clean, split_lines(paragraph)) if one_per_line else split_sentences(paragraph)
        )
        if line
    ]
