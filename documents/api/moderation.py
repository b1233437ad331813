"""Decisions on documents and versions. Each serves both, since a version's address has a slug."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from documents.api.requests import PublicationSerializer, ReasonSerializer
from documents.api.serializers import FullDocumentSerializer, WaitingVersionSerializer
from documents.models import Document, Version
from documents.publishing import moderation
from documents.views.lookups import visible_contribution
from web.serializers import valid

IsModerator = role_permission(Role.MODERATOR)


class WaitingDocuments(ListAPIView):
    """Documents that wait for a decision, with their flags. Moderators."""

    permission_classes = [IsModerator]
    serializer_class = FullDocumentSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Document]:
        return moderation.waiting_documents()


class WaitingVersions(ListAPIView):
    """Versions that wait for a decision, with their flags. Moderators."""

    permission_classes = [IsModerator]
    serializer_class = WaitingVersionSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Version]:
        return moderation.waiting_versions()


class Publish(APIView):
    """Publish what was submitted. Moderators."""

    permission_classes = [IsModerator]

    @extend_schema(request=PublicationSerializer, responses={204: None})
    def post(self, request: Request, **address: str) -> Response:
        sent = valid(PublicationSerializer, request.data).validated_data
        moderation.publish(visible_contribution(request, **address), signed_in(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Reject(APIView):
    """Hand it back to its contributor, with a reason. Moderators."""

    permission_classes = [IsModerator]

    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, **address: str) -> Response:
        sent = valid(ReasonSerializer, request.data).validated_data
        moderation.reject(visible_contribution(request, **address), signed_in(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)
