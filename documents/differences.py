"""Word-level differences between two lines, as plain pieces for a template to render."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from corpus_text.words import WORD

# A word or a mark, with the space after it.
_TOKEN = re.compile(rf"(?:{WORD.pattern}|\S)\s*|\s+")
# The comparison is bit-parallel but quadratic. Longer lines are shown as replaced whole.
MAX_TOKENS = 10_000

Tag = Literal["same", "removed", "added"]


class Piece(NamedTuple):
    tag: Tag
    text: str


class Differences(NamedTuple):
    """The pieces of each side join up to its text exactly. They are not escaped."""

    before: list[Piece]
    after: list[Piece]


def differences(before: str, after: str) -> Differences:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    if before == after:
        shared = [(0, 0, len(old))]
    elif max(len(old), len(new)) > MAX_TOKENS:
        shared = []
    else:
        edits = Indel.editops([token.rstrip() for token in old], [token.rstrip() for token in new])
        shared = [(block.a, block.b, block.size) for block in edits.as_matching_blocks()]
    return Differences(
        _pieces(old, [(start, size) for start, _, size in shared], "removed"),
        _pieces(new, [(start, size) for _, start, size in shared], "added"),
    )


def _pieces(tokens: list[str], shared: list[tuple[int, int]], changed: Tag) -> list[Piece]:
    pieces: list[Piece] = []

    def add(tag: Tag, text: str) -> None:
        if pieces and pieces[-1].tag == tag:
            pieces[-1] = Piece(tag, pieces[-1].text + text)
        elif text:
            pieces.append(Piece(tag, text))

    done = 0
    for start, size in [*shared, (len(tokens), 0)]:
        gap = "".join(tokens[done:start])
        marked = gap.rstrip()
        if marked:
            add(changed, marked)
        done = start + size
        add("same", gap[len(marked) :] + "".join(tokens[start:done]))
    return pieces
