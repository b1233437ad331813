"""Storing and publishing original documents. `moderation` says who may."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from corpus_text.errors import InputError
from corpus_text.lines import TextLine
from db.bulk import insert_rows
from db.states import transition
from documents.briefs import stored_brief
from documents.intake.duplicates import identity, store_fingerprints
from documents.licences import LICENCES, RESTRICTED
from documents.models import CarryOver, Document, FileAccount, Indexing, Line
from documents.publishing.facets import as_spelt_already
from documents.publishing.lineage import lock_lineage, newest_copy
from documents.publishing.parts import fill_parts, place
from jobs.models import due_in


def create_document(
    name: str, title: str, lines: Sequence[TextLine], licence: str = RESTRICTED, **fields: Any
) -> Document:
    """Store a draft. A name that is taken gets a number."""
    recognised_by = identity([line.text for line in lines])
    with transaction.atomic():
        document = Document.objects.create(
            name=free_slug(Document.objects.all(), "name", name, "document"),
            title=title[:300],
            licence=licence,
            redistributable=LICENCES[licence].redistributable,
            line_count=len(lines),
            sentences=len(lines),
            **recognised_by,
            **due_in(),
            **fields,
        )
        append_lines(document, lines, first_number=1)
        store_fingerprints(document)
    return document


def append_lines(document: Document, lines: Iterable[TextLine], first_number: int) -> None:
    document_id = document.pk
    insert_rows(
        Line,
        ["document_id", "number", "paragraph", "kind", "text"],
        (
            (document_id, number, paragraph, str(kind), text)
            for number, (text, kind, paragraph) in enumerate(lines, first_number)
        ),
    )


@transaction.atomic
def publish_document(document: Document, **decision: Any) -> bool:
    """Return False if the document was no longer waiting."""
    waiting = [Document.State.DRAFT, Document.State.SUBMITTED]
    if corrected := document.supersedes:
        _check_correctable(corrected, document)
        decision["is_sample"] = corrected.is_sample
    placed, was_free = place(document)
    decision |= placed | stored_brief(document) | as_spelt_already(document)
    if not transition(document, waiting, Document.State.PUBLISHED, **decision):
        return False
    FileAccount.objects.filter(document=document).delete()
    if corrected:
        CarryOver.objects.create(correction=document, **due_in())
    if was_free:
        fill_parts()
        document.refresh_from_db(fields=["part"])
    Indexing.objects.create(document=document, **due_in())
    return True


def _check_correctable(corrected: Document, correction: Document) -> None:
    lock_lineage(corrected)
    if not Document.objects.published().filter(pk=corrected.pk).exists():
        raise InputError(f"“{correction}” corrects a document that has been withdrawn.")
    rivals = Document.objects.published().filter(supersedes=corrected).exclude(pk=correction.pk)
    if rival := rivals.first():
        raise InputError(
            f"Another correction of “{corrected}” was published first, and this one would undo "
            f"it. Reject it, and make its changes in a correction of {newest_copy(rival).name}."
        )


def free_slug(rows: QuerySet, column: str, wanted: str, fallback: str) -> str:
    """Return `wanted` as a slug, with a number after it if one of the rows has that already."""
    stem = slugify(wanted.replace(".", "-"))[:90] or fallback
    if not rows.filter(**{column: stem}).exists():
        return stem
    taken = set(rows.filter(**{f"{column}__startswith": stem}).values_list(column, flat=True))
    return next(slug for number in count(2) if (slug := f"{stem}-{number}") not in taken)
