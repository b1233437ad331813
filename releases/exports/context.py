"""What stands around a pair's line. Lines are read a few at a time, however long the document."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby, pairwise, tee
from operator import itemgetter

from corpus_text.lines import Kind
from corpus_text.outline import AnyLine, Place, places
from documents.models import Line

LINES_AT_ONCE = 2000
LOOK_BACK_LINES = 1000  # For a lead-in, from where a page of pairs starts.
_FIELDS = ("text", "kind", "paragraph")
_NO_LINE = ("", "", 0)

Context = tuple[str | None, ...]  # The heading, the lead-in, and the lines before and after.


def lines_of(document: str, first: int = 1, at_once: int = LINES_AT_ONCE) -> Iterator[AnyLine]:
    lines = Line.objects.filter(document__name=document).order_by("number").values_list(*_FIELDS)
    for start in count(first, at_once):
        yield from (some := list(lines.filter(number__range=(start, start + at_once - 1))))
        if len(some) < at_once:
            return


def with_context(batches: Iterable[list[tuple]]) -> Iterator[list[tuple]]:
    """Extend rows that begin with a document's name and a line's number, and are in that order."""
    document, number = "", 0
    context: Context = ()
    for batch in batches:
        extended = []
        for row in batch:
            if row[1] != number or row[0] != document:
                if row[0] != document:
                    document, contexts = row[0], _contexts(lines_of(row[0]), 1)
                number, context = next(each for each in contexts if each[0] == row[1])
            extended.append(row + context)
        yield extended


def with_context_in_any_order(rows: list[tuple]) -> list[tuple]:
    """For one page of rows, which reads no more of a document than the part around them."""
    found: dict[tuple[str, int], Context] = {}
    for document, own in groupby(sorted({row[:2] for row in rows}), itemgetter(0)):
        reached = -LOOK_BACK_LINES
        for _, number in own:
            if number - reached > LOOK_BACK_LINES:
                contexts = _contexts_from(document, max(number - LOOK_BACK_LINES, 1))
            reached, found[document, number] = next(each for each in contexts if each[0] == number)
    return [row + found[row[:2]] for row in rows]


def heading_of(line: AnyLine, place: Place) -> str | None:
    """Which heading a heading is under is only a guess, so exports do not say."""
    return None if line[1] == Kind.HEADING else place.heading


def _contexts_from(document: str, first: int) -> Iterator[tuple[int, Context]]:
    earlier = Line.objects.filter(document__name=document, number__lt=first, kind=Kind.HEADING)
    heading = list(earlier.order_by("-number").values_list(*_FIELDS)[:1]) if first > 1 else []
    lines = lines_of(document, first, LOOK_BACK_LINES + LINES_AT_ONCE // 10)
    return _contexts(chain(heading, lines), first - len(heading))


def _contexts(lines: Iterator[AnyLine], first: int) -> Iterator[tuple[int, Context]]:
    lines, again = tee(lines)
    before = None
    followed = pairwise(chain(lines, [_NO_LINE]))
    for number, (line, following), place in zip(count(first), followed, places(again)):
        yield number, (heading_of(line, place), place.lead_in, before, following[0] or None)
        before = line[0]
