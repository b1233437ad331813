"""A document's brief: the one that a person gave it, or else the one that its text suggests."""

from collections.abc import Collection

from accounts.models import Role
from accounts.roles import Visitor, has_role
from corpus_text.briefs import SUGGESTION_LINES, Brief, absent, names, suggest_brief
from documents.models import Document


def brief_of(document: Document) -> Brief:
    """Show it only to those who may read the document. Publishing stores it."""
    if document.brief is not None:
        reader, sender, terms = document.brief
        return Brief(reader, sender, tuple(terms))
    if corrected := _heeded(document):
        return _inherited(corrected, document)
    return suggestion_for(document)


def briefs_of(document_ids: Collection[int | None]) -> dict[int | None, Brief]:
    documents = Document.objects.filter(pk__in=[pk for pk in document_ids if pk])
    return {document.pk: brief_of(document) for document in documents}


def stored_brief(document: Document) -> dict[str, object]:
    """Return the columns that fix a document's brief as it is published."""
    current = Document.objects.select_for_update(no_key=True).get(pk=document.pk)
    is_edited = current.brief_is_edited or bool(_heeded(current))
    return {"brief": brief_of(current), "brief_is_edited": is_edited}


def suggestion_for(document: Document) -> Brief:
    opening = document.lines.order_by("number")[:SUGGESTION_LINES]
    return suggest_brief(list(opening.values_list("text", flat=True)))


def may_edit_brief(document: Document, visitor: Visitor) -> bool:
    is_staff = has_role(visitor, Role.ORGANISER) or has_role(visitor, Role.MODERATOR)
    readable = Document.objects.readable_by(visitor).filter(pk=document.pk)
    return (is_staff or document.is_contributed_by(visitor)) and readable.exists()


def not_in(document: Document, phrases: Collection[str]) -> list[str]:
    return absent(phrases, document.lines.values_list("text", flat=True).iterator())


def _heeded(document: Document) -> Document | None:
    """The document that this one corrects, if a person gave it a brief."""
    corrected = document.supersedes
    return corrected if corrected and corrected.brief_is_edited else None


def _inherited(corrected: Document, correction: Document) -> Brief:
    """What the correction took out of the text, such as a person's name, leaves the brief too."""
    reader, sender, terms = brief_of(corrected)
    phrases = [*names(reader), *names(sender), *terms]
    missing = not_in(correction, phrases)
    gone = set(missing) - set(not_in(corrected, missing))
    parties = (party if gone.isdisjoint(names(party)) else "" for party in (reader, sender))
    return Brief(next(parties), next(parties), tuple(term for term in terms if term not in missing))
