"""Storing and publishing original documents."""

import hashlib
from collections.abc import Sequence
from itertools import count
from typing import Any

from django.db import transaction
from django.utils.text import slugify

from corpus_text.lines import TextLine
from documents.licences import LICENCES, RESTRICTED
from documents.models import Document, Line
from jobs.bulk import insert_rows
from jobs.models import due_in
from jobs.states import transition

PARTS = [Document.Part.TRAIN] * 8 + [Document.Part.DEV, Document.Part.TEST]


@transaction.atomic
def create_document(
    name: str, title: str, lines: Sequence[TextLine], licence: str = RESTRICTED, **fields: Any
) -> Document:
    """Store a draft. A name that is taken gets a number."""
    document = Document.objects.create(
        name=_free_name(name),
        title=title[:300],
        licence=licence,
        redistributable=LICENCES[licence].redistributable,
        line_count=len(lines),
        sentences=len(lines),
        **due_in(),
        **fields,
    )
    insert_rows(
        Line,
        ["document_id", "number", "paragraph", "kind", "text"],
        (
            (document.pk, number, line.paragraph, line.kind.value, line.text)
            for number, line in enumerate(lines, 1)
        ),
    )
    return document


def publish_document(document: Document) -> bool:
    """Return False if the document was no longer waiting."""
    part = document.part or PARTS[hashlib.sha256(document.name.encode()).digest()[0] % len(PARTS)]
    waiting = [Document.State.DRAFT, Document.State.SUBMITTED]
    return transition(document, waiting, Document.State.PUBLISHED, part=part)


def _free_name(wanted: str) -> str:
    stem = slugify(wanted.replace(".", "-"))[:90] or "document"
    taken = set(Document.objects.filter(name__startswith=stem).values_list("name", flat=True))
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)
