"""What a person must see before a document, a version or a measure is published."""

import re
from collections.abc import Sequence
from typing import Any, TypedDict

from django.db import transaction

from accounts.models import Role
from accounts.roles import Visitor, has_role
from corpus_text.screening import PERSONAL_DATA, personal_data, screen
from documents.intake.duplicates import duplicates_of, identity, store_fingerprints
from documents.intake.file_accounts import concerns_of
from documents.models import Document, Measure, Version

Contribution = Document | Version | Measure

FILE = "file"
DUPLICATE = "duplicate"
NEAR_DUPLICATE = "near_duplicate"
MAX_DUPLICATE_FLAGS = 5
# A draft is its contributor's own affair, and a rejected document is not in the corpus.
_COMPARED = [Document.State.SUBMITTED, Document.State.PUBLISHED, Document.State.WITHDRAWN]
_PUBLIC_DETAILS = {
    Document: ("name", "title", "type", "domain", "source"),
    Version: ("title", "method", "references", "comments"),
    Measure: ("name", "title", "description", "references"),
}
_LINK = re.compile(r"https?://\S+")  # An archive's timestamp can pass for a card number.


class Flag(TypedDict):
    kind: str
    message: str  # Never quotes or names another document.
    line: int | None
    document: str | None  # The name of the document that it resembles.


def text_flags(texts: Sequence[str]) -> list[Flag]:
    return [_flag(kind, message, line=number) for kind, number, message in screen(texts)]


def update_flags(subject: Contribution) -> None:
    """Screen all that would become public, unless that is done. Duplicates are sought afresh."""
    if isinstance(subject, Document):
        if subject.flags is None:
            _screen(subject)
        of_lines = [flag for flag in subject.flags or [] if flag["line"]]
        of_file = [_flag(FILE, concern) for concern in concerns_of(subject)]
        _save(
            subject, flags=of_lines + of_file + _detail_flags(subject) + _duplicate_flags(subject)
        )
    elif subject.flags is None:
        of_text = _version_flags(subject) if isinstance(subject, Version) else []
        subject.flags = of_text + _detail_flags(subject)
        type(subject).objects.filter(pk=subject.pk, flags__isnull=True).update(flags=subject.flags)


def flags_for(subject: Contribution, visitor: Visitor) -> list[Flag]:
    if isinstance(subject, Document):
        return flags_by_document([subject], visitor)[subject.pk]
    is_concerned = subject.is_contributed_by(visitor) or has_role(visitor, Role.MODERATOR)
    return (subject.flags or []) if is_concerned else []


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


def _flag(kind: str, message: str, line: int | None = None, document: str | None = None) -> Flag:
    return Flag(kind=kind, message=message, line=line, document=document)


def _detail_flags(subject: Contribution) -> list[Flag]:
    return [
        _flag(PERSONAL_DATA, f"The field “{name}” seems to hold a personal {kind}.")
        for name in _PUBLIC_DETAILS[type(subject)]
        for kind in personal_data(_LINK.sub("", getattr(subject, name)))
    ]


def _version_flags(version: Version) -> list[Flag]:
    """Its own sentences hold the text of all its rewrites, and those that link to no line."""
    if sentences := list(version.own_sentences.order_by("number").values_list("text", flat=True)):
        found = [_flag(kind, message) for kind, _, message in screen(sentences, "sentence")]
        if version.file_warning:
            found.append(_flag(FILE, f"Compare it with its file. {version.file_warning}"))
        return found
    texts = dict(version.rewrites.values_list("line__number", "text"))
    return text_flags([texts.get(number + 1, "") for number in range(max(texts, default=0))])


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
        flags.append(_flag(kind, message, document=other.name))
    return flags[:MAX_DUPLICATE_FLAGS]
