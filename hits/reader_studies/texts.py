"""A passage as one version has it."""

from collections.abc import Iterator

from django.db.models import Q

from corpus_text.errors import InputError
from corpus_text.lines import Kind
from corpus_text.outline import Outline
from documents.models import Document, Line, Version
from hits.models import ShownLine


def original_lines(lines: list[Line]) -> list[ShownLine]:
    return [_shown(line, line.text) for line in lines]


def version_lines(version: Version, lines: list[Line]) -> list[ShownLine]:
    """Return them unsaved. Where the version has no rewrite, the original's words stand in."""
    numbers = range(lines[0].number, lines[-1].number + 1)
    within = Q(line__in=lines)
    rows = version.rewrites.filter(within | Q(merged_into__range=(numbers[0], numbers[-1])))
    rewrites = {}
    for number, into, text, answer in rows.values_list(
        "line__number", "merged_into", "text", "placement__answer"
    ):
        if into and not (number in numbers and into in numbers):
            raise InputError(
                f"“{version}” joins line {number} to line {into}. Take both, or neither."
            )
        rewrites[number] = text, answer
    if not rewrites:
        raise InputError(f"“{version}” covers none of these lines. Choose lines that it rewrites.")
    kept = {
        line.number: _shown(line, line.text, is_original=True)
        for line in lines
        if line.number not in rewrites
    }
    if version.own_sentences.exists():
        shown = _in_own_order(version, numbers, kept)
    else:
        shown = [kept.get(line.number) or _shown(line, *rewrites[line.number]) for line in lines]
    if not (shown := [line for line in shown if line.text]):
        raise InputError(f"“{version}” deletes all of these lines, so there is nothing to read.")
    return shown


def _shown(
    line: Line, text: str, answer: int | None = None, is_original: bool = False
) -> ShownLine:
    return ShownLine(
        text=text,
        kind=line.kind,
        paragraph=line.paragraph,
        is_original=is_original,
        answer_id=answer,
    )


def _in_own_order(version: Version, numbers: range, kept: dict[int, ShownLine]) -> list[ShownLine]:
    """An inserted sentence belongs to the passage of the sentence before it."""
    shown, is_inside = [], numbers[0] == 1
    for one in version.own_sentences.order_by("number").iterator():
        if one.lines:
            inside = [number for number in one.lines if number in numbers]
            if 0 < len(inside) < len(one.lines):
                joined = ", ".join(map(str, one.lines))
                raise InputError(f"“{version}” joins lines {joined}. Take them all, or none.")
            is_inside = bool(inside)
            shown += [kept.pop(number) for number in list(kept) if number < min(inside, default=0)]
        if is_inside:
            paragraph = -(one.paragraph or 1)  # Apart from the original's paragraphs.
            shown.append(
                ShownLine(text=one.text, kind=one.kind, paragraph=paragraph, is_original=False)
            )
    return [*shown, *kept.values()]


def paragraphs(document: Document) -> Iterator[range]:
    """Yield line numbers: each paragraph, with its headings and the list that it begins."""
    lines = document.text_lines()
    outline, start, at = Outline(lines), 0, 0
    while at < len(lines):
        at = outline.paragraph(at).stop
        at = max(at, (outline.whole_list(at - 1) or range(0)).stop)
        if lines[at - 1].kind != Kind.HEADING or at == len(lines):
            yield range(start + 1, at + 1)
            start = at
