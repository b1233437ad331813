"""Finding what an address names. What the visitor may not see is not found."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from documents.models import Document, Version


def visible_document(request: HttpRequest | Request, name: str) -> Document:
    return get_object_or_404(Document.objects.visible_to(request.user), name=name)


def visible_version(request: HttpRequest | Request, name: str, slug: str) -> Version:
    versions = Version.objects.visible_to(request.user).select_related("document")
    return get_object_or_404(versions, document__name=name, slug=slug)


def visible_contribution(
    request: HttpRequest | Request, name: str, slug: str = ""
) -> Document | Version:
    return visible_version(request, name, slug) if slug else visible_document(request, name)


def can_read(request: HttpRequest | Request, document: Document) -> bool:
    return Document.objects.readable_by(request.user).filter(pk=document.pk).exists()


def check_readable(request: HttpRequest | Request, document: Document) -> None:
    if not can_read(request, document):
        raise PermissionDenied("This text is restricted. Accept the data licence to read it.")
