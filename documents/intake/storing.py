"""From the lines of a file to a screened document, for uploads and imports alike."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction

from corpus_text.reading import Reading
from documents.intake.flags import Flag, update_flags
from documents.models import Document
from documents.publishing.originals import create_document, publish_document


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
    fields |= {"name": path.stem, "title": reading.title, **details}
    state = Document.State.SUBMITTED if submit or publish else Document.State.DRAFT
    document = create_document(
        lines=reading.lines, file_name=path.name, flags=flags, state=state, **fields
    )
    update_flags(document)
    if publish and not document.flags:
        publish_document(document)
    return document
