"""Word differences, with the words that findings point at marked as well."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from documents.differences import Piece, differences


class Marked(NamedTuple):
    tag: str
    is_pointed_at: bool
    text: str


def marked_differences(
    original: str, answer: str, phrases: Iterable[str]
) -> tuple[list[Marked], list[Marked]]:
    longest_first = sorted(set(filter(None, phrases)), key=len, reverse=True)
    before, after = differences(original, answer)
    return _mark(before, longest_first), _mark(after, longest_first)


def _mark(pieces: Sequence[Piece], phrases: Sequence[str]) -> list[Marked]:
    text = "".join(piece.text for piece in pieces)
    tags = [piece.tag for piece in pieces for _ in piece.text]
    pointed = [False] * len(text)
    for phrase in phrases:
        spans = [m.span() for m in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I)]
        # Where a phrase occurs twice, the finding is about the one that changed.
        changed = [(start, end) for start, end in spans if set(tags[start:end]) != {"same"}]
        for start, end in changed or spans:
            pointed[start:end] = [True] * (end - start)
    runs = groupby(zip(tags, pointed, text, strict=True), key=lambda letter: letter[:2])
    return [Marked(tag, at, "".join(letter[2] for letter in run)) for (tag, at), run in runs]
