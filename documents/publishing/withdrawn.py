"""What a contributor is told of their withdrawn work. It names no title, which may be the cause."""

from django.db.models import QuerySet
from django.template.defaultfilters import date

from accounts.models import User
from documents.models import Document, Version, is_withdrawn


def withdrawn_documents(contributor: User) -> QuerySet[Document]:
    return Document.objects.filter(is_withdrawn(), contributor=contributor)


def withdrawn_versions(contributor: User) -> QuerySet[Version]:
    own = Version.objects.filter(contributor=contributor).select_related("document")
    return own.filter(is_withdrawn() | is_withdrawn("document"))


def why_withdrawn(subject: Document | Version) -> str:
    """Return nothing if it is not. A document's reason is for its own contributor alone."""
    if subject.is_withdrawn:
        reason = f" The reason given: “{subject.reason}”" if subject.reason_is_shared else ""
        return f"It was withdrawn{_when(subject)}.{reason}"
    if isinstance(subject, Version) and subject.document.is_withdrawn:
        return f"Its original was withdrawn{_when(subject.document)}, with all its versions."
    return ""


def _when(subject: Document | Version) -> str:
    return f" on {date(subject.withdrawn_at)}" if subject.withdrawn_at else ""
