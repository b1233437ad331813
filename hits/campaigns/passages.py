"""Cutting a document into what is asked at once, and fitting that into HITs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import TypeVar

from corpus_text.lines import Kind
from corpus_text.outline import Outline
from corpus_text.sentences import ends_with_stop
from quality.pools.passages import starts_row

MAX_PASSAGE_CHARACTERS = 1000  # In a longer one, the checks more easily miss a bad sentence.
MAX_LINES = 30
CHARACTERS_PER_LINE = 130  # Of a sentence of some 22 words, which is what the pay assumes.
Packed = TypeVar("Packed")


def size_of(texts: Sequence[str]) -> int:
    """Return how many lines a passage counts for in a HIT. Short ones add up to fewer."""
    return min(len(texts), ceil(sum(map(len, texts)) / CHARACTERS_PER_LINE))


def leads_into(outline: Outline, lines: range) -> bool:
    """Whether one of the lines leads a list that goes on after them."""
    return lines.stop < len(outline.lines) and any(
        at in lines for at in outline.lead_ins(lines.stop)
    )


def is_in_led_list(outline: Outline, index: int) -> bool:
    return bool(outline.lead_ins(index)) or leads_into(outline, range(index, index + 1))


def setting(outline: Outline, index: int) -> str:
    """Return what a line's meaning hangs on: its lead-in, or the heading of a list with none."""
    place = outline.places[index]
    return place.lead_in or (place.lists and place.heading) or ""


def passages(
    outline: Outline, indexes: Iterable[int], most: int, *, whole_paragraphs: bool
) -> Iterator[range]:
    """Group these lines, so that no passage counts for more than `most` lines.

    The sentences of one list item stay together, as do the halves of a broken sentence.
    """
    lines = outline.lines

    def joins(at: int) -> bool:
        is_aside = leads_into(outline, range(at - 1, at + 1)) and not is_in_led_list(outline, at)
        if outline.lead_ins(at) or is_aside:
            return True
        text, kind, paragraph = lines[at - 1]
        is_one_item = bool(outline.places[at].lists)
        runs_on = paragraph == lines[at][2] and kind != Kind.HEADING
        return runs_on and (whole_paragraphs or is_one_item or not ends_with_stop(text))

    def fits(part: range) -> bool:
        texts = [lines[at][0] for at in part]
        is_short = len(texts) <= MAX_LINES and sum(map(len, texts)) <= MAX_PASSAGE_CHARACTERS
        return is_short and size_of(texts) <= most

    def is_break(at: int) -> bool:
        """Between two items, and not straight after a lead-in."""
        return starts_row(lines[at - 1], lines[at]) and not leads_into(outline, range(at - 1, at))

    for run in _runs(indexes, joins):
        start = run.start
        while start < run.stop:
            stop = start + 1
            while stop < run.stop and fits(range(start, stop + 1)):
                stop += 1
            if stop < run.stop:
                stop = next(filter(is_break, range(stop, start, -1)), stop)
            yield range(start, stop)
            start = stop


def _runs(indexes: Iterable[int], joins: Callable[[int], bool]) -> Iterator[range]:
    run = range(0)
    for at in indexes:
        if run and at == run.stop and joins(at):
            run = range(run.start, at + 1)
            continue
        if run:
            yield run
        run = range(at, at + 1)
    if run:
        yield run


def pack(items: Iterable[Packed], size: Callable[[Packed], int], room: int) -> list[list[Packed]]:
    """Put each item, in turn, into the fullest HIT that has room for it."""
    hits: list[list[Packed]] = []
    with_room: defaultdict[int, list[list[Packed]]] = defaultdict(list)
    for item in items:
        needed = size(item)
        if left := next((n for n in range(needed, room) if with_room[n]), None):
            hit = with_room[left].pop()
        else:
            hit, left = [], room
            hits.append(hit)
        hit.append(item)
        with_room[left - needed].append(hit)
    return hits
