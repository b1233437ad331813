"""A document's brief."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.roles import signed_in
from corpus_text.briefs import MAX_CHARACTERS, MAX_TERMS, clean_brief
from documents.briefs import brief_of
from documents.models import Document
from documents.views.lookups import check_readable, visible_document
from quality.pools.briefs import edit_brief
from web.serializers import valid


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_CHARACTERS, allow_blank=True, **options)


class BriefSerializer(serializers.Serializer):
    reader = _text(required=False, help_text="Who “you” is, such as “the tenant”.")
    sender = _text(required=False, help_text="Who “we” is.")
    terms = serializers.ListField(
        child=_text(), required=False, max_length=MAX_TERMS, help_text="What a rewrite must keep."
    )
    is_suggested = serializers.BooleanField(read_only=True, help_text="Nobody has saved it yet.")


class DocumentBrief(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=BriefSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Whoever may read the document."""
        document = visible_document(request, name)
        check_readable(request, document)
        return _response(document)

    @extend_schema(request=BriefSerializer, responses=BriefSerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Change it, and judge rewrites again. Its contributor, an organiser or a moderator."""
        document = visible_document(request, name)
        check_readable(request, document)
        sent = valid(BriefSerializer, request.data).validated_data
        edit_brief(document, signed_in(request), clean_brief(**brief_of(document)._asdict() | sent))
        return _response(document)


def _response(document: Document) -> Response:
    return Response(brief_of(document)._asdict() | {"is_suggested": not document.brief_is_edited})
