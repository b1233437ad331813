"""Starting drafts, and storing a writer's changes to them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from django.utils.timezone import now

from accounts.models import User
from corpus_text.briefs import SUGGESTION_LINES, Brief, suggest_brief
from corpus_text.english import require_english
from corpus_text.errors import InputError
from corpus_text.kinds import has_letters
from corpus_text.lines import Kind, TextLine
from corpus_text.normalise import clean
from corpus_text.reading import read_text
from db.bulk import insert_rows
from documents.briefs import brief_of
from documents.models import Document
from simplify.editor.counting import count_soon, current_totals, rewritten_lines, totals_after
from simplify.editor.figures import REACH_LINES
from simplify.models import Draft, DraftLine

MAX_LINES = 100_000
MAX_PASTED_CHARACTERS = 1_000_000
READERS = ("target_level", "vocabulary_id", "glossary_id", "max_difficulty")


class Change(NamedTuple):
    number: int
    revision: int  # Of the line, when the writer last saw it.
    work: dict[str, Any] | None


class Outcome(NamedTuple):
    draft: Draft
    saved: list[DraftLine]
    conflicts: list[DraftLine]  # As they are stored, having been changed from somewhere else.


def open_document(owner: User, document: Document) -> Draft:
    """Return the owner's draft of a document that they may read, starting it if need be."""
    drafts = owner.drafts.filter(document=document)
    if draft := drafts.first():
        return draft
    _check_length(document.line_count)
    stored = document.lines.order_by("number").values_list("text", "kind", "paragraph")
    lines = [TextLine(text, Kind(kind), paragraph) for text, kind, paragraph in stored]
    try:
        return _start(owner, document.title, lines, document)
    except IntegrityError:  # The button was pressed twice.
        return drafts.get()


def open_text(owner: User, text: str, title: str = "") -> Draft:
    if len(text) > MAX_PASTED_CHARACTERS:
        raise InputError(
            f"The text has more than {MAX_PASTED_CHARACTERS:,} characters. Paste it in parts."
        )
    return open_lines(owner, read_text(text), title)


def open_lines(owner: User, lines: Sequence[TextLine], title: str) -> Draft:
    if not any(has_letters(line.text) for line in lines):
        raise InputError("The text has no words in it. Paste the text that you want to simplify.")
    _check_length(len(lines))
    return _start(owner, clean(title) or Truncator(lines[0].text).chars(60), lines)


def brief_for(draft: Draft) -> Brief:
    """Pasted text and a writer's Word file have the brief that their words suggest."""
    if draft.corpus_document:
        return brief_of(draft.corpus_document)
    opening = draft.lines.order_by("number")[:SUGGESTION_LINES]
    return suggest_brief(list(opening.values_list("original", flat=True)))


def change_settings(draft: Draft, **settings: Any) -> Draft:
    """Change the title, or who the readers are. Have the draft counted, if it needs that."""
    vocabulary = settings.get("vocabulary")
    if "vocabulary" in settings and draft.vocabulary_id != (vocabulary and vocabulary.pk):
        settings |= {"totals": None, "revision": F("revision") + 1}
    Draft.objects.filter(pk=draft.pk).update(edited_at=now(), **settings)
    draft.refresh_from_db()
    if not current_totals(draft):
        count_soon(draft)
    return draft


def change_kind(draft: Draft, line: DraftLine, kind: str) -> None:
    """Only prose is counted, so the draft is counted again. Its document stays as it is."""
    with transaction.atomic():
        uncounted = {"totals": None, "revision": F("revision") + 1}
        Draft.objects.filter(pk=draft.pk).update(edited_at=now(), **uncounted)
        DraftLine.objects.filter(pk=line.pk).update(kind=kind)
    draft.refresh_from_db()
    count_soon(draft)


def change_lines(draft: Draft, changes: Sequence[Change]) -> Outcome:
    """Store each change whose line nobody has changed since. Sending one twice does no harm."""
    numbers = [change.number for change in changes]
    if len(set(numbers)) < len(numbers):
        raise InputError("A line is changed twice. Send one change for each line.")
    if (last := max(numbers)) > draft.line_count:
        raise InputError(f"There is no line {last:,}. The draft has {draft.line_count:,} lines.")
    # The counting is done before the write lock is taken, and again if another save came first.
    while not (outcome := _try_changes(draft, changes)):
        draft = get_object_or_404(Draft, pk=draft.pk)
    return outcome


def _try_changes(draft: Draft, changes: Sequence[Change]) -> Outcome | None:
    near = {c.number + step for c in changes for step in range(-REACH_LINES, REACH_LINES + 1)}
    lines = {line.number: line for line in draft.lines.filter(number__in=near).order_by("number")}
    if not lines:  # The draft has just been deleted.
        return None
    before = rewritten_lines(lines.values())
    outcome, changed, done = Outcome(draft, [], []), [], draft.lines_done
    for number, revision, work in changes:
        line = lines[number]
        if line.work != work and line.revision == revision:
            done += bool(work) - bool(line.work)
            line.work, line.revision = work, revision + 1
            changed.append(line)
        (outcome.saved if line.work == work else outcome.conflicts).append(line)
    if not changed:
        return outcome
    columns = totals_after(draft, before, rewritten_lines(lines.values()))
    columns |= {"revision": draft.revision + 1, "lines_done": done, "edited_at": now()}
    with transaction.atomic():
        if not Draft.objects.filter(pk=draft.pk, revision=draft.revision).update(**columns):
            return None
        for line in changed:
            line.save(update_fields=["work", "revision"])
    for column, value in columns.items():
        setattr(draft, column, value)
    return outcome


def _start(
    owner: User, title: str, lines: Sequence[TextLine], document: Document | None = None
) -> Draft:
    require_english([line.text for line in lines])
    # People mostly write for the same readers as last time.
    readers = owner.drafts.order_by("-edited_at").values(*READERS).first() or {}
    with transaction.atomic():
        draft = Draft.objects.create(
            owner=owner, title=title, document=document, line_count=len(lines), **readers
        )
        insert_rows(
            DraftLine,
            ["draft_id", "number", "paragraph", "kind", "original"],
            (
                (draft.pk, number, line.paragraph, line.kind.value, line.text)
                for number, line in enumerate(lines, 1)
            ),
        )
    count_soon(draft)
    return draft


def _check_length(line_count: int) -> None:
    if line_count > MAX_LINES:
        raise InputError(
            f"The editor opens up to {MAX_LINES:,} lines, and this has {line_count:,}. "
            "Paste one part of it at a time."
        )
