"""Pairs of whole paragraphs, and of whole documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, tee
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from corpus_text.lines import Kind
from corpus_text.outline import places
from corpus_text.writing import Written, as_rewrite, as_text
from documents.models import Alignment, CheckedBy, Rewrite, Version
from documents.versions.whole import SENTENCE_FIELDS, put_together
from releases import tables
from releases.exports.context import heading_of, lines_of

_PLACE = tables.PAIRS.names.index
_VERSION, _TEXT, _INTO = map(_PLACE, ("version", "simplified", "merged_into"))
_CHECKED, _ALIGNMENT = map(_PLACE, ("checked_by", "alignment"))
_ABOUT = itemgetter(*(_PLACE(column.name) for column in tables.OF_VERSION))
_WEAKEST_FIRST = [None, *CheckedBy.values, *reversed(Alignment.values)]


class Paragraph(NamedTuple):
    first: int
    heading: str | None
    lines: list[Written]

    @property
    def last(self) -> int:
        return self.first + len(self.lines) - 1


def paragraph_pairs(pairs: Iterable[tuple]) -> Iterator[tuple]:
    """From pairs in order, each ending with the first and last lines that are merged into it."""
    for document, rows in groupby(pairs, itemgetter(0)):
        for paragraph, own in groupby(_placed(rows, _paragraphs(document)), itemgetter(0)):
            by_version = defaultdict(list)
            for _, row in own:
                by_version[row[_VERSION]].append(row)
            original = as_rewrite(paragraph.lines)
            for version, rewrites in by_version.items():
                if _is_whole(paragraph, rewrites):
                    lines = zip(rewrites, paragraph.lines, strict=True)
                    yield (
                        *(document, paragraph.first, paragraph.last, version, original),
                        as_rewrite(Written(row[_TEXT], *line[1:]) for row, line in lines),
                        paragraph.heading,
                        *_ABOUT(rewrites[0]),
                        _weakest(row[_CHECKED] for row in rewrites),
                        _weakest(row[_ALIGNMENT] for row in rewrites),
                    )


def document_pairs(versions: QuerySet[Version], rewrites: QuerySet[Rewrite]) -> Iterator[tuple]:
    """`versions` come in the order of their documents."""
    for document, own in groupby(versions.iterator(), lambda version: version.document):
        lines = list(lines_of(document.name))
        original = as_text(Written(*line) for line in lines).rstrip()
        for version in own:
            texts = dict(rewrites.filter(version=version).values_list("line__number", "text"))
            sentences = version.own_sentences.order_by("number").values_list(*SENTENCE_FIELDS)
            whole = put_together(lines, texts, list(sentences))
            yield (
                *(document.name, version.slug, document.title, original),
                as_text(Written(*line[:3]) for line in whole).rstrip(),
                [number for number in range(1, len(lines) + 1) if number not in texts],
                len(texts) / len(lines),
                *(version.origin, version.target_level, version.is_sample),
                *(getattr(document, column.name) for column in tables.FACETS),
            )


def _paragraphs(document: str) -> Iterator[Paragraph]:
    """A list belongs to the paragraph that leads into it, and a heading stands alone."""
    lines, again = tee(lines_of(document))
    current = None
    for index, (line, place) in enumerate(zip(lines, places(again), strict=True)):
        if current:
            _, kind, paragraph, _ = current.lines[-1]
            is_listed = place.lists and place.lists[0].at < index
            if is_listed or (paragraph == line[2] and Kind.HEADING not in (kind, line[1])):
                current.lines.append(Written(*line))
                continue
            yield current
        current = Paragraph(index + 1, heading_of(line, place), [Written(*line)])
    if current:
        yield current


def _placed(rows: Iterable[tuple], paragraphs: Iterator[Paragraph]) -> Iterator[tuple]:
    paragraph = next(paragraphs)
    for row in rows:
        while row[1] > paragraph.last:
            paragraph = next(paragraphs)
        yield paragraph, row


def _is_whole(paragraph: Paragraph, rewrites: list[tuple]) -> bool:
    """Every line is covered, and none shares its rewrite with another paragraph."""
    return len(rewrites) == len(paragraph.lines) and all(
        paragraph.first <= (number or paragraph.first) <= paragraph.last
        for row in rewrites
        for number in (row[_INTO], *row[-2:])
    )


def _weakest(values: Iterable[str | None]) -> str | None:
    return min(set(values), key=_WEAKEST_FIRST.index)
