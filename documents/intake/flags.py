"""What a person must see before a document is published."""

from collections.abc import Sequence
from typing import Any, TypedDict

from django.db import transaction

from accounts.models import Role
from accounts.roles import Visitor, has_role
from corpus_text.screening import screen
from documents.intake.duplicates import duplicates_of, identity, store_fingerprints
from documents.models import Document

DUPLICATE = "duplicate"
NEAR_DUPLICATE = "near_duplicate"
MAX_DUPLICATE_FLAGS = 5
# A draft is its contributor's own affair, and a rejected document is not in the corpus.
_COMPARED = [Document.State.SUBMITTED, Document.State.PUBLISHED, Document.State.WITHDRAWN]


class Flag(TypedDict):
    kind: str
    message: str  # Never quotes or names another document.
    line: int | None
    document: str | None  # The name of the document that it resembles.


def text_flags(texts: Sequence[str]) -> list[Flag]:
    return [
        Flag(kind=flag.kind, message=flag.message, line=flag.line_number, document=None)
        for flag in screen(texts)
    ]


def update_flags(document: Document) -> None:
    """Look for duplicates afresh, and screen the text if it has changed since it last was."""
    if document.flags is None:
        _screen(document)
    own = [flag for flag in document.flags or [] if not flag["document"]]
    _save(document, flags=own + _duplicate_flags(document))


def flags_for(document: Document, visitor: Visitor) -> list[Flag]:
    return flags_by_document([document], visitor)[document.pk]


def flags_by_document(documents: Sequence[Document], visitor: Visitor) -> dict[int, list[Flag]]:
    """Return the flags that the visitor may see. Others' unpublished documents stay unknown."""
    is_moderator = has_role(visitor, Role.MODERATOR)
    stored: dict[int, list[Flag]] = {
        document.pk: document.flags or []
        for document in documents
        if is_moderator or document.is_contributed_by(visitor)
    }
    names = {flag["document"] for flags in stored.values() for flag in flags if flag["document"]}
    resembled = Document.objects.visible_to(visitor).filter(name__in=names)
    hidden = names - set(resembled.values_list("name", flat=True))
    return {
        document.pk: [
            {**flag, "document": None} if flag["document"] in hidden else flag
            for flag in stored.get(document.pk, [])
            if is_moderator or flag["document"] not in hidden
        ]
        for document in documents
    }


def _screen(document: Document) -> None:
    texts = list(document.lines.order_by("number").values_list("text", flat=True))
    changes = {"flags": text_flags(texts), **identity(texts)}
    with transaction.atomic():
        if _save(document, **changes):
            document.fingerprints.all().delete()
            store_fingerprints(document)


def _save(document: Document, **changes: Any) -> bool:
    """Return False, and store nothing, if the lines have been edited meanwhile."""
    for name, value in changes.items():
        setattr(document, name, value)
    unedited = Document.objects.filter(pk=document.pk, revision=document.revision)
    return unedited.update(**changes) == 1


def _duplicate_flags(document: Document) -> list[Flag]:
    flags = []
    for other, share in duplicates_of(document, _COMPARED):
        is_corrected = other.pk == document.supersedes_id and other.state == other.State.PUBLISHED
        # A correction is meant to resemble its document, but not to open its restricted text.
        if is_corrected and (other.redistributable or not document.redistributable):
            continue
        if other.digest == document.digest:
            kind, how = DUPLICATE, "the same text as"
        else:
            kind = NEAR_DUPLICATE
            how = f"about {min(share, 0.99):.0%} of its wording in common with"
        message = f"It has {how} a {other.state} document."
        flags.append(Flag(kind=kind, message=message, line=None, document=other.name))
    return flags[:MAX_DUPLICATE_FLAGS]
