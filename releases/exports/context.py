"""What stands around a pair's line. Lines are read a few at a time, however long the document."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby, islice, pairwise, tee
from operator import itemgetter

from corpus_text.lines import Kind
from corpus_text.outline import AnyLine, Place, opens_section, places
from documents.models import Line, Version
from releases.tables import FACETS

LINES_AT_ONCE = 2000
LOOK_BACK_LINES = 1000  # For a lead-in, from where a page of pairs starts.
_FIELDS = ("text", "kind", "paragraph")
_NO_LINE = ("", "", 0)
OWN_FIELDS = (
    *("version", "line__number", "text", "action", "merged_into", "operation"),
    *("checked_by", "alignment"),
)
_VERSION_FIELDS = (
    *("pk", "document__name", "slug", "origin", "target_level", "is_sample"),
    *(f"document__{column.name}" for column in FACETS),
)

Context = tuple[str | None, ...]  # The heading, the lead-in, and the lines before and after.


def lines_of(document: str, first: int = 1, at_once: int = LINES_AT_ONCE) -> Iterator[AnyLine]:
    lines = Line.objects.filter(document__name=document).order_by("number").values_list(*_FIELDS)
    for start in count(first, at_once):
        yield from (some := list(lines.filter(number__range=(start, start + at_once - 1))))
        if len(some) < at_once:
            return


def as_pairs(batches: Iterable[list[tuple]]) -> Iterator[list[tuple]]:
    """Fill out rows of `OWN_FIELDS`, which are in the order of their documents and lines.

    To sort and fetch a line's and a version's columns with every rewrite takes half as long again.
    """
    versions: dict[int, tuple[str, str, tuple]] = {}
    document, number = "", 0
    for batch in batches:
        if not (ids := {row[0] for row in batch}) <= versions.keys():
            found = Version.objects.filter(pk__in=ids).values_list(*_VERSION_FIELDS)
            versions = {row[0]: (row[1], row[2], row[3:]) for row in found}
        pairs = []
        for version, line, text, action, into, operation, checked_by, alignment in batch:
            name, slug, about = versions[version]
            if name != document:
                document, number, contexts = name, 0, _contexts(lines_of(name), 1)
            while number < line:
                number, original, context = next(contexts)
            pair = (name, line, slug, original, text, action, into, operation)
            pairs.append(pair + about + (checked_by, alignment) + context)
        yield pairs


def with_context_in_any_order(rows: list[tuple]) -> list[tuple]:
    """For one page of rows, which reads no more of a document than the part around them."""
    found: dict[tuple[str, int], Context] = {}
    for document, own in groupby(sorted({row[:2] for row in rows}), itemgetter(0)):
        reached = -LOOK_BACK_LINES
        for _, number in own:
            if number - reached > LOOK_BACK_LINES:
                contexts = _contexts_from(document, max(number - LOOK_BACK_LINES, 1))
            reached, _, found[document, number] = next(one for one in contexts if one[0] == number)
    return [row + found[row[:2]] for row in rows]


def heading_of(line: AnyLine, place: Place) -> str | None:
    """Which heading a heading is under is only a guess, so exports do not say."""
    return None if line[1] == Kind.HEADING else place.heading


def _contexts_from(document: str, first: int) -> Iterator[tuple[int, str, Context]]:
    earlier = Line.objects.filter(document__name=document, number__lt=first, kind=Kind.HEADING)
    nearest = (
        earlier.order_by("-number").values_list(*_FIELDS)[:LOOK_BACK_LINES] if first > 1 else ()
    )
    heading = list(islice(filter(opens_section, nearest), 1))
    lines = lines_of(document, first, LOOK_BACK_LINES + LINES_AT_ONCE // 10)
    return _contexts(chain(heading, lines), first - len(heading))


def _contexts(lines: Iterator[AnyLine], first: int) -> Iterator[tuple[int, str, Context]]:
    lines, again = tee(lines)
    before = None
    followed = pairwise(chain(lines, [_NO_LINE]))
    for number, (line, following), place in zip(count(first), followed, places(again)):
        context = (heading_of(line, place), place.lead_in, before, following[0] or None)
        yield number, line[0], context
        before = line[0]
