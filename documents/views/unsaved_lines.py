"""What was typed into a preview whose lines have changed since, by Back or in another tab."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import QueryDict

from corpus_text.normalise import clean, split_lines
from documents.forms import LineForm
from documents.intake.file_accounts import checksum
from documents.models import Document, Line


class Unsaved(NamedTuple):
    placed: dict[int, dict[str, Any]]  # A form's values, by the number that its line has now.
    homeless: list[dict[str, Any]]  # Their lines are changed, gone or on another page.


def line_mark(kind: str, text: str) -> str:
    return str(checksum(f"{kind} {clean(text)}"))


def unsaved_lines(sent: QueryDict, document: Document, shown: Sequence[Line] = ()) -> Unsaved:
    """Nothing is applied, since a line that moved may only look like the one that was meant."""
    found, marks = Unsaved({}, []), [line_mark(line.kind, line.text) for line in shown]
    for typed in _changes(sent):
        if marks.count(typed["was"]) == 1:
            found.placed[shown[marks.index(typed["was"])].number] = typed
        elif not _is_saved(typed, document):
            found.homeless.append(typed)
    return found


def _changes(sent: QueryDict) -> Iterator[dict[str, Any]]:
    for name in sent:
        if key := re.fullmatch(r"(\d+)-kind", name):
            form = LineForm(sent, prefix=key[1])
            if not form.is_valid():
                continue
            typed = form.cleaned_data
            is_same = line_mark(typed["kind"], typed["text"]) == typed["was"]
            if typed["join"] or typed["drop"] or not is_same or "\n" in typed["text"]:
                yield typed


def _is_saved(typed: dict[str, Any], document: Document) -> bool:
    pieces = {clean(text) for text in split_lines(typed["text"])} - {""}
    stored = document.lines.filter(text__in=pieces)
    if typed["drop"] or typed["join"]:  # Then it no longer stands as a line.
        return not stored.exists()
    return set(stored.filter(kind=typed["kind"]).values_list("text", flat=True)) == pieces
