"""What a contributor does to a document before it is published."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.errors import InputError
from corpus_text.files import check_line_count, check_line_lengths
from corpus_text.lines import Kind, TextLine
from corpus_text.normalise import clean, split_lines
from db.bulk import update_rows
from documents.intake.details import clean_details
from documents.intake.flags import update_flags
from documents.intake.storing import hide_quoted_labels
from documents.licences import LICENCES, RESTRICTED
from documents.models import Document, Line
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.publishing.facets import settle_spelling
from documents.publishing.lineage import newest_copy, share_restriction
from documents.publishing.originals import append_lines, create_document
from jobs.models import due_in
from jobs.removals import note_removals

_CLEARED = {"type": "Other", "domain": "Other", "source": "", "accessed_on": None}


class Edit(NamedTuple):
    """A change to one line. A line break in `text` splits the line, and no text drops it."""

    number: int
    text: str | None = None
    kind: str | None = None
    join: bool = False  # To the line before.


def may_edit_lines(document: Document, visitor: Visitor) -> bool:
    if document.state == Document.State.SUBMITTED:
        return has_role(visitor, Role.MODERATOR)
    return document.state in WITH_CONTRIBUTOR and document.is_contributed_by(visitor)


def may_edit_details(document: Document, visitor: Visitor) -> bool:
    if document.state == Document.State.PUBLISHED:
        return has_role(visitor, Role.MODERATOR)
    return may_edit_lines(document, visitor)


@transaction.atomic
def edit_details(document: Document, user: User, typed: Mapping[str, object]) -> None:
    """Change the details that are given. The name is not one of them."""
    if not may_edit_details(document, user):
        raise PermissionDenied("Once a document is submitted, only a moderator can change it.")
    given = clean_details({name: value for name, value in typed.items() if name != "name"})
    changes: dict[str, object] = {name: _CLEARED[name] for name in _CLEARED.keys() & typed.keys()}
    changes |= given
    if "licence" in given:
        changes["redistributable"] = LICENCES[given["licence"]].redistributable
    was_open, before = document.redistributable, document.details()
    unmoved = Document.objects.filter(pk=document.pk, state=document.state)
    if changes and not unmoved.update(**changes):
        raise InputError(f"Nothing was saved: “{document}” is no longer {document.state}.")
    document.refresh_from_db()
    if document.state == Document.State.PUBLISHED:
        settle_spelling(document, before)
    if was_open and not document.redistributable:
        restrict(document)
    elif document.redistributable and not was_open:
        note_removals("opened_licence", Document.objects.filter(pk=document.pk))
    if document.flags is not None and document.state != Document.State.PUBLISHED:
        update_flags(document)


def restrict(document: Document) -> None:
    """Restrict a document with all its copies, in a way that a restore repeats."""
    document.licence, document.redistributable = RESTRICTED, False
    document.save(update_fields=["licence", "redistributable"])
    copies = [document, *share_restriction(document)]
    for copy in copies:
        hide_quoted_labels(copy)
    note_removals("restricted_licence", Document.objects.filter(pk__in=[c.pk for c in copies]))


@transaction.atomic
def edit_lines(document: Document, user: User, revision: int, edits: Sequence[Edit]) -> None:
    """Apply edits that number the lines as they stood at `revision`."""
    if not may_edit_lines(document, user):
        raise PermissionDenied(
            "A contributor edits lines until they are submitted, and a moderator until they are "
            "published. After that, start a correction."
        )
    if not edits:
        return
    unchanged = Document.objects.filter(pk=document.pk, state=document.state, revision=revision)
    unassessed = {"flags": None, "signature": "", "stretches": [], **due_in()}
    if not unchanged.update(revision=F("revision") + 1, **unassessed):
        raise InputError("The lines have changed since you loaded them. Load them again.")
    document.refresh_from_db()
    by_number = _by_number(edits, document.line_count)
    first = max(min(by_number) - 1, 1)
    tail = document.lines.filter(number__gte=first).order_by("number")
    rows = list(tail.values_list("pk", "text", "kind", "paragraph"))
    old = [TextLine(text, Kind(kind), paragraph) for _, text, kind, paragraph in rows]
    new = _edited(old, first, by_number)
    count = first - 1 + len(new)
    if not count:
        raise InputError("That would drop every line. Keep one, or discard the draft.")
    check_line_count(count, document.title)
    # Text moves through the rows, so that numbers stay gapless and in the order of ids.
    changed = [
        (line.text, str(line.kind), line.paragraph, None, pk)
        for line, before, (pk, *_) in zip(new, old, rows, strict=False)
        if line != before
    ]
    update_rows(Line, ["text", "kind", "paragraph", "level"], changed)
    append_lines(document, new[len(old) :], first_number=first + len(old))
    document.lines.filter(number__gt=count).delete()
    document.line_count = document.sentences = count
    document.save(update_fields=["line_count", "sentences"])


def start_correction(document: Document, user: User) -> Document:
    """Return a draft copy that will supersede the document. Published lines never change."""
    document = newest_copy(document)
    if not Document.objects.published().readable_by(user).filter(pk=document.pk).exists():
        raise PermissionDenied("You can correct only a published document whose text you may read.")
    started = Document.objects.filter(supersedes=document, contributor=user)
    if draft := started.filter(state=Document.State.DRAFT).first():
        return draft
    return create_document(
        lines=document.text_lines(), contributor=user, supersedes=document, **document.details()
    )


def _by_number(edits: Sequence[Edit], line_count: int) -> dict[int, Edit]:
    by_number: dict[int, Edit] = {}
    for edit in edits:
        if not 1 <= edit.number <= line_count:
            raise InputError(f"There is no line {edit.number}. The last is line {line_count}.")
        if edit.number in by_number:
            raise InputError(f"Line {edit.number} has two edits. Make them one.")
        by_number[edit.number] = edit
    return by_number


def _edited(lines: list[TextLine], first: int, edits: Mapping[int, Edit]) -> list[TextLine]:
    result: list[TextLine] = []
    for number, line in enumerate(lines, first):
        if (edit := edits.get(number)) is None:
            result.append(line)
            continue
        typed = line.text if edit.text is None else edit.text
        texts = [text for text in map(clean, split_lines(typed)) if text]
        pieces = [TextLine(text, Kind(edit.kind or line.kind), line.paragraph) for text in texts]
        if edit.join and pieces:
            if not result:
                raise InputError(f"Line {number} has no line before it to join.")
            before = result.pop()
            pieces[0] = before._replace(text=f"{before.text} {pieces[0].text}")
        check_line_lengths([piece.text for piece in pieces], f"The edit of line {number}")
        result += pieces
    return result
