"""A version as one text, with the original's words wherever it does not cover them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from corpus_text import writing
from corpus_text.writing import Written
from documents.models import Version

SENTENCE_FIELDS = ("text", "kind", "paragraph", "lines")


class WholeFormat(NamedTuple):
    title: str
    content_type: str
    write: Callable[[Sequence[Written], str], str | bytes]


FORMATS = {
    "docx": WholeFormat("Word", writing.DOCX, writing.as_docx),
    "txt": WholeFormat("Text", writing.TEXT, lambda lines, _: writing.as_text(lines)),
    "md": WholeFormat(
        "Markdown", "text/markdown; charset=utf-8", lambda lines, _: writing.as_markdown(lines)
    ),
    "html": WholeFormat("HTML", "text/html; charset=utf-8", writing.as_html),
}


def whole_text(version: Version) -> list[Written]:
    lines = version.document.lines.order_by("number").values_list("text", "kind", "paragraph")
    rewrites = dict(version.rewrites.values_list("line__number", "text"))
    sentences = version.own_sentences.order_by("number").values_list(*SENTENCE_FIELDS)
    return put_together(list(lines), rewrites, list(sentences))


def put_together(
    lines: Sequence[tuple[str, str, int]], rewrites: Mapping[int, str], sentences: Sequence[tuple]
) -> list[Written]:
    """`rewrites` go by line number. One that came unaligned is read in its own order."""
    if sentences:
        return list(_in_own_order(lines, rewrites, sentences))
    return [
        Written(rewrites.get(number, text), kind, paragraph, number not in rewrites)
        for number, (text, kind, paragraph) in enumerate(lines, 1)
    ]


def _in_own_order(
    lines: Sequence[tuple[str, str, int]], covered: Container[int], sentences: Sequence[tuple]
) -> Iterator[Written]:
    """A line that is not covered follows the last sentence of the nearest line before it."""
    last_of = {number: place for place, (*_, linked) in enumerate(sentences) for number in linked}
    following, place = defaultdict(list), -1
    for number, (text, kind, paragraph) in enumerate(lines, 1):
        place = last_of.get(number, place)
        if number not in covered:
            following[place].append(Written(text, kind, -paragraph, is_original=True))
    yield from following[-1]
    for place, (text, kind, paragraph, _) in enumerate(sentences):
        yield Written(text, kind, paragraph or place + 1)
        yield from following.get(place, ())
