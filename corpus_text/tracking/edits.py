"""The fewest words to delete and insert, to turn a line into its rewrite."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

_WORD = r"[$£€]?\w+(?:[.,:/'’-]\w+)*%?"  # So that "$1,200.50" changes as one.
_TOKEN = re.compile(rf"\s*(?:{_WORD}|\S)|\s+")
PIECE = re.compile(rf"{_WORD}|\s+|\S")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edits(old: str, new: str, kept: Sequence[range] = ()) -> Iterator[Edit]:
    """`kept` are stretches of `old`, such as links, to leave in place if `new` has them too."""
    done = written = 0
    for span in kept:
        words = re.escape(old[span.start : span.stop])
        if found := re.compile(rf"(?<!\w){words}(?!\w)").search(new, written):
            yield from _edits(old[done : span.start], new[written : found.start()], done)
            done, written = span.stop, found.end()
    yield from _edits(old[done:], new[written:], done)


def _edits(old: str, new: str, offset: int) -> Iterator[Edit]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    i = j = 0
    for block in Indel.editops(before, after).as_matching_blocks():
        gone = PIECE.findall("".join(before[i : block.a]))
        added = PIECE.findall("".join(after[j : block.b]))
        start, end = offset, offset + sum(map(len, gone))
        offset = end + sum(map(len, before[block.a : block.a + block.size]))
        while gone and added and gone[-1] == added[-1]:
            end -= len(gone.pop())
            added.pop()
        while gone and added and gone[0] == added[0]:
            start += len(gone.pop(0))
            added.pop(0)
        if gone or added:
            yield Edit(start, end, "".join(added))
        i, j = block.a + block.size, block.b + block.size
