"""Finding what an address names. What the visitor may not see is not found."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse
from rest_framework.request import Request

from accounts.models import Role, User
from documents.models import Document, Version, is_withdrawn
from documents.publishing.withdrawn import why_withdrawn, withdrawn_documents, withdrawn_versions
from web.error_pages import Gone


def visible_document(request: HttpRequest | Request, name: str) -> Document:
    if document := Document.objects.visible_to(request.user).filter(name=name).first():
        return document
    if isinstance(request.user, User):
        _explain(withdrawn_documents(request.user).filter(name=name).first())
        _tell_moderator(request.user, Document.objects.filter(is_withdrawn(), name=name))
    raise Http404("There is no such document, or it is not open to you.")


def visible_version(request: HttpRequest | Request, name: str, slug: str) -> Version:
    versions = Version.objects.visible_to(request.user).select_related("document")
    if version := versions.filter(document__name=name, slug=slug).first():
        return version
    if isinstance(request.user, User):
        own = withdrawn_versions(request.user).filter(document__name=name).order_by("pk")
        # Erasure takes a version's address away, so their latest is the likeliest.
        _explain(own.filter(slug=slug).first() or own.last())
        _tell_moderator(request.user, Document.objects.filter(is_withdrawn(), name=name))
        gone = Version.objects.filter(is_withdrawn(), document__name=name, slug=slug)
        _tell_moderator(request.user, gone)
    raise Http404("There is no such version, or it is not open to you.")


def _explain(withdrawn: Document | Version | None) -> None:
    if withdrawn:
        query = "?show=versions" if isinstance(withdrawn, Version) else ""
        onward = ("See your contributions", reverse("documents:contributions") + query)
        what = "a version of this document" if query else "this document"
        raise Gone(f"You contributed {what}. {why_withdrawn(withdrawn)}", onward)


def _tell_moderator(user: User, withdrawn: QuerySet) -> None:
    if user.has_role(Role.MODERATOR) and withdrawn.exists():
        raise Gone("It has been withdrawn.", ("Go to Moderation", reverse("documents:moderation")))


def visible_contribution(
    request: HttpRequest | Request, name: str, slug: str = ""
) -> Document | Version:
    return visible_version(request, name, slug) if slug else visible_document(request, name)


def can_read(request: HttpRequest | Request, document: Document) -> bool:
    return Document.objects.readable_by(request.user).filter(pk=document.pk).exists()


def check_readable(request: HttpRequest | Request, document: Document) -> None:
    if not can_read(request, document):
        raise PermissionDenied("This text is restricted. Accept the data licence to read it.")
