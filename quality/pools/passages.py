"""Several lines as one question, and one answer as the rewrites of those lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from corpus_text.kinds import ENUMERATOR, is_marked
from corpus_text.lines import Kind, TextLine
from corpus_text.outline import AnyLine
from corpus_text.rewrites import without_bullet
from corpus_text.sentences import split_sentences
from corpus_text.writing import Written, as_rewrite
from documents.alignment import align

_LABEL = re.compile(f"(?:{ENUMERATOR.pattern} )+")


class Share(NamedTuple):
    """The part of an answer that stands for some lines, which are counted from the first."""

    lines: range
    text: str
    confidence: float = 1.0


class _Piece(NamedTuple):
    """A sentence of an answer, and the row that its writer typed it in."""

    text: str
    row: str
    starts_row: bool


def passage_text(lines: Sequence[AnyLine]) -> str:
    return lines[0][0] if len(lines) == 1 else as_rewrite(Written(*line) for line in lines)


def starts_row(before: AnyLine, line: AnyLine) -> bool:
    return line[2] != before[2] or line[1] != Kind.SENTENCE


def share_out(lines: Sequence[TextLine], answer: str) -> list[Share]:
    """Cut an answer between its lines. Read in order, the shares are the answer as it was typed.

    Lines share one rewrite where the writer reordered, joined or laid them out in a new way.
    """
    if len(lines) == 1:
        return [Share(range(1), _numbered(lines[0], answer))]
    if answer == passage_text(lines):
        return [Share(range(at, at + 1), line.text) for at, line in enumerate(lines)]
    pieces = [
        _Piece(text, row, not place)
        for row in answer.split("\n")
        for place, text in enumerate(split_sentences(row))
    ]
    links = align([line.text for line in lines], [without_bullet(piece.text) for piece in pieces])
    pairs = [(line, at) for link in links for line in link.original for at in link.simplified]
    cuts = [cut for cut in _cuts(pairs, lines, pieces) if _keeps_layout(lines, pieces, *cut)]
    shares = []
    for (first, start), (last, stop) in pairwise([(0, 0), *cuts, (len(lines), len(pieces))]):
        text = "".join(" \n"[piece.starts_row] + piece.text for piece in pieces[start:stop])[1:]
        if lines[first].kind == Kind.LIST_ITEM and "\n" not in text:
            text = without_bullet(text) or text  # The line's kind says that it is an item.
        text = _numbered(lines[first], text)
        own = (link for link in links if link.original and first <= link.original[0] < last)
        shares.append(Share(range(first, last), text, prod(link.confidence for link in own)))
    if not cuts:
        return [shares[0]._replace(confidence=1.0)]
    linked = {line for line, _ in pairs}
    # A line that is linked to nothing may have gone into any share that is in doubt.
    least = min(share.confidence for share in shares)
    return [one if linked >= set(one.lines) else one._replace(confidence=least) for one in shares]


def _numbered(line: TextLine, rewrite: str) -> str:
    """Put back an item's number or letter, by which other lines may refer to it."""
    label = _LABEL.match(line.text) if line.kind == Kind.LIST_ITEM else None
    text = without_bullet(rewrite)
    return label[0] + text if label and not ENUMERATOR.match(text) else rewrite


def _cuts(
    pairs: Sequence[tuple[int, int]], lines: Sequence[TextLine], pieces: Sequence[_Piece]
) -> Iterator[tuple[int, int]]:
    """Yield each (line, piece) at which both sides can be cut without parting a pair."""
    last = 0
    for line in range(1, len(lines)):
        before, after = [p for p in pairs if p[0] < line], [p for p in pairs if p[0] >= line]
        # The lines and pieces between these are in no pair.
        low, start = (max((pair[side] for pair in before), default=-1) + 1 for side in (0, 1))
        high = min((at for at, _ in after), default=len(lines))
        stop = min((at for _, at in after), default=len(pieces))
        rows = [at for at in range(start, stop) if pieces[at].starts_row]
        if start > stop:
            continue
        if low == high:  # What was added goes with the line before it, unless it leads in.
            cut = stop - (stop > start and pieces[stop - 1].text.endswith(":"))
        elif len(rows) == high - low:  # Lines that were put in wholly new words.
            cut = [*rows, stop][line - low]
        elif stop > start and line in (low, high):
            cut = start if line == low else stop
        else:  # Nothing says which neighbour took this line in.
            continue
        if last < cut < len(pieces):
            yield line, (last := cut)


def _keeps_layout(lines: Sequence[TextLine], pieces: Sequence[_Piece], at: int, cut: int) -> bool:
    """Between two rewrites, a version has the original's breaks and not the writer's."""
    line, piece = lines[at], pieces[cut]
    is_bulleted = without_bullet(piece.row) != piece.row
    if starts_row(lines[at - 1], line):
        return piece.starts_row
    if piece.starts_row:
        return is_bulleted
    in_item = any(one.kind == Kind.LIST_ITEM and one.paragraph == line.paragraph for one in lines)
    return in_item or not is_marked(piece.row)
