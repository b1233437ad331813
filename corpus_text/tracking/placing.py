"""Finding each line of a document in the printed text of a file, by its words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Indel

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_ENDS_A_LINE = re.compile(r"[\n.!?:;]")


def _words(text: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFKC", word) for word in _WORD.findall(text))


def place_lines(text: str, lines: Sequence[str]) -> list[range | None]:
    """Return where each line's words stand, or None if they are not there or may be in two places.

    Long lines are placed first, so that a heading is not found inside a sentence.
    """
    spans, words = [word.span() for word in _WORD.finditer(text)], _words(text)
    at, copies = defaultdict(list), defaultdict(list)
    for position, word in enumerate(words):
        at[word].append(position)
    keys = list(map(_words, lines))
    for index, key in enumerate(keys):
        copies[key].append(index)
    taken = bytearray(len(words))
    starts: list[int | None] = [None] * len(lines)

    def candidates(key: tuple[str, ...]) -> list[int]:
        rarest = min(range(len(key)), key=lambda place: len(at[key[place]]))
        found: list[int] = []
        for start in (position - rarest for position in at[key[rarest]] if position >= rarest):
            end = start + len(key)
            is_apart = not found or start >= found[-1] + len(key)
            if is_apart and words[start:end] == key and not any(taken[start:end]):
                found.append(start)
        return found

    def take(index: int, start: int) -> None:
        starts[index] = start
        taken[start : start + len(keys[index])] = b"\1" * len(keys[index])

    def is_edge(position: int) -> bool:
        """A line does not end in the middle of a sentence that no other line accounts for."""
        if position in (0, len(words)) or (taken[position - 1] and taken[position]):
            return True
        return bool(_ENDS_A_LINE.search(text, spans[position - 1][1], spans[position][0]))

    unsure: dict[int, list[int]] = {}
    for key in sorted(filter(None, copies), key=len, reverse=True):
        found = candidates(key)
        if len(found) == len(copies[key]):
            for index, start in zip(copies[key], found, strict=True):
                take(index, start)
        else:
            unsure |= dict.fromkeys(copies[key], found)
    for index, found in sorted(unsure.items()):  # One that adjoins a neighbour is the one.
        before = starts[index - 1] if index else None
        after = starts[index + 1] if index + 1 < len(lines) else None
        size = len(keys[index])
        near = {None if before is None else before + len(keys[index - 1]), after and after - size}
        fitting = [s for s in near if s is not None and s in found and not any(taken[s : s + size])]
        if len(fitting) == 1:
            take(index, fitting[0])
    return [
        range(spans[start][0], spans[start + len(key) - 1][1])
        if start is not None and is_edge(start) and is_edge(start + len(key))
        else None
        for start, key in zip(starts, keys, strict=True)
    ]


def positions_of(line: str, text: str, place: range) -> list[list[int]]:
    """Return, for each character of a placed line, those of the text that it stands for.

    The reader adds some, such as the bar between cells, and makes one of several spaces.
    """
    words = list(_WORD.finditer(line))
    first, last = words[0].start(), words[-1].end()
    found: list[list[int]] = [[] for _ in line]
    inner = text[place.start : place.stop].replace("\n", " ")
    for edit in Indel.opcodes(line[first:last], inner):
        source = range(place.start + edit.dest_start, place.start + edit.dest_end)
        if edit.tag == "equal":
            for index, position in enumerate(source, first + edit.src_start):
                found[index].append(position)
        elif edit.tag == "insert":
            found[max(first, first + edit.src_start - 1)] += source
    for step, indexes, position in (
        (-1, range(first - 1, -1, -1), place.start - 1),
        (1, range(last, len(line)), place.stop),
    ):
        for index in indexes:
            while 0 <= position < len(text) and text[position] == line[index]:
                found[index].append(position)
                position += step
                if line[index] not in "_ ":
                    break
    return found
