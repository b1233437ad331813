"""Lines of a document beside what some versions make of them, ready to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from documents.differences import Piece, differences
from documents.models import Document, Line, Rewrite, Version
from readability.levels import cefr_band

PAGE_LINES = 50


class Cell(NamedTuple):
    version: Version
    rewrite: Rewrite | None  # None where the version does not cover the line.
    pieces: list[Piece]


class Row(NamedTuple):
    line: Line
    band: str
    pieces: list[Piece]
    cells: list[Cell]


class Stretch(NamedTuple):
    first: int
    last: int
    band: str


def page_of_line(number: int) -> int:
    return (number - 1) // PAGE_LINES + 1


def heat_map(document: Document) -> list[Stretch]:
    ends = [first - 1 for first, _ in document.stretches[1:]] + [document.line_count]
    return [
        Stretch(first, last, cefr_band(level))
        for (first, level), last in zip(document.stretches, ends, strict=False)
    ]


def side_by_side(lines: Sequence[Line], versions: Sequence[Version], compare: str) -> list[Row]:
    """`compare` is what the words are marked against: "original", "first" (version) or "none"."""
    stored = Rewrite.objects.filter(version__in=versions, line__in=lines)
    rewrites = {(rewrite.version_id, rewrite.line_id): rewrite for rewrite in stored}
    rows = []
    for line in lines:
        found = [rewrites.get((version.pk, line.pk)) for version in versions]
        texts = [line.text, *(rewrite.text if rewrite else "" for rewrite in found)]
        original, *others = _marked(texts, {"original": 0, "first": 1}.get(compare))
        cells = [Cell(*cell) for cell in zip(versions, found, others, strict=True)]
        rows.append(Row(line, "" if line.level is None else cefr_band(line.level), original, cells))
    return rows


def _marked(texts: list[str], base: int | None) -> list[list[Piece]]:
    """Mark what each later text adds to the base, and what it removes if there is only one."""
    pieces = [[Piece("same", text)] for text in texts]
    if base is None:
        return pieces
    later = range(base + 1, len(texts))
    for column in later:
        if texts[base] and texts[column]:
            before, pieces[column] = differences(texts[base], texts[column])
            if len(later) == 1:
                pieces[base] = before
    return pieces
