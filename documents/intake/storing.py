"""From the lines of a file to a screened document, for uploads and imports alike."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction

from corpus_text.reading import Reading
from documents.intake.details import OPENING_LINES, UNTITLED, is_quoted
from documents.intake.file_accounts import keep_account
from documents.intake.flags import Flag, update_flags
from documents.licences import LICENCES, RESTRICTED
from documents.models import Document
from documents.publishing.originals import create_document, free_slug, publish_document


@transaction.atomic
def take_in(
    reading: Reading,
    flags: list[Flag],
    file_name: str,
    details: Mapping[str, str],
    *,
    submit: bool,
    publish: bool,
    **fields: Any,
) -> Document:
    """Store a draft, or submit it, or publish it. A flagged one always waits for a person.

    The caller finds the text's `flags` first, so that the write lock is held only for writing.
    """
    path = PurePosixPath(file_name)
    name, title = path.stem, reading.title
    if not LICENCES[details.get("licence", RESTRICTED)].redistributable:
        # These are public, and a heading may name a person.
        is_heading = _is_heading(name, (line.text for line in reading.lines))
        name = title = UNTITLED if is_heading or not name else name
    fields |= {"name": name, "title": title, **details}
    state = Document.State.SUBMITTED if submit or publish else Document.State.DRAFT
    document = create_document(
        lines=reading.lines, file_name=path.name, flags=flags, state=state, **fields
    )
    keep_account(document, reading)
    update_flags(document)
    if publish and not document.flags:
        publish_document(document)
    return document


def hide_quoted_labels(document: Document) -> None:
    """Take its text out of the title and name of a document that has become restricted."""
    opening = document.lines.order_by("number").values_list("text", flat=True)[:OPENING_LINES]
    if is_quoted(document.title, opening):
        document.title = UNTITLED
    # An address that has been public stays.
    if not document.part and _is_heading(PurePosixPath(document.file_name).stem, opening):
        document.name = free_slug(Document.objects.all(), "name", UNTITLED, "document")
    document.save(update_fields=["title", "name"])


def _is_heading(file_stem: str, texts: Iterable[str]) -> bool:
    """Word names a file after its first line."""
    return " " in file_stem and is_quoted(file_stem, texts)
