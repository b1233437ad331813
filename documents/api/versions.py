"""Contributing a version."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.alignment import LineRewrite
from documents.api import requests
from documents.api.serializers import SentenceSerializer, VersionSerializer
from documents.models import Sentence, Version
from documents.publishing import moderation
from documents.versions import contributions
from documents.versions.linking import correct_links
from documents.versions.mending import DESCRIPTION, mend_version
from documents.versions.uploads import check_may_simplify, upload_version
from documents.versions.whole import FORMATS, whole_text
from documents.views.lookups import check_readable, visible_document, visible_version
from web.downloads import FileView, download
from web.serializers import valid


def version_response(request: Request, version: Version, code: int = 200) -> Response:
    return Response(VersionSerializer(version, context={"request": request}).data, code)


class AddVersion(APIView):
    """Contribute a version as `rewrites`, a `file` or `text`. Anyone who may read the document.

    Ordinary text and large files are read by a job, while the version's state is `reading`.
    If that fails, it becomes `rejected`, with a `reason`.
    """

    rate_scope = "upload"

    @extend_schema(request=requests.NewVersionSerializer, responses={201: VersionSerializer})
    def post(self, request: Request, name: str) -> Response:
        document, user = visible_document(request, name), signed_in(request)
        check_may_simplify(document, user)
        sent = valid(requests.NewVersionSerializer, request.data).validated_data
        if not (rewrites := sent.pop("rewrites", None)):
            return version_response(
                request, upload_version(document, user, **sent), status.HTTP_201_CREATED
            )
        if sent.keys() & {"file", "text"}:
            raise InputError("Send rewrites, a file or text, but only one of them.")
        version = contributions.create_version(
            document,
            [_counted_from_zero(**rewrite) for rewrite in rewrites],
            contributor=user,
            state=Version.State.SUBMITTED if sent["submit"] else Version.State.DRAFT,
            **{name: sent[name] for name in DESCRIPTION if name in sent},
        )
        return version_response(request, version, status.HTTP_201_CREATED)


def _counted_from_zero(line: int, action: Any, text: str, merged_into: int | None) -> LineRewrite:
    return LineRewrite(line - 1, action, text, None if merged_into is None else merged_into - 1)


class OneVersion(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=VersionSerializer)
    def get(self, request: Request, name: str, slug: str) -> Response:
        """Anyone, once it is published. Before that, its contributor and moderators."""
        return version_response(request, visible_version(request, name, slug))

    @extend_schema(request=requests.VersionChangesSerializer, responses=VersionSerializer)
    def patch(self, request: Request, name: str, slug: str) -> Response:
        """Change a draft or a rejected version's texts or description. Its contributor."""
        version = visible_version(request, name, slug)
        check_readable(request, version.document)
        sent = valid(requests.VersionChangesSerializer, request.data).validated_data
        texts = {change["number"]: change["text"] for change in sent.pop("texts", [])}
        mend_version(version, signed_in(request), texts, **sent)
        return version_response(request, version)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str, slug: str) -> Response:
        """Discard a draft or a rejected version. Its contributor."""
        moderation.discard(visible_version(request, name, slug), signed_in(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Links(ListAPIView):
    """The sentences of a version that came unaligned, with their links. Whoever may read it."""

    serializer_class = SentenceSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Sentence]:
        version = visible_version(self.request, **self.kwargs)
        check_readable(self.request, version.document)
        return version.own_sentences.all()

    @extend_schema(request=requests.LinkCorrectionsSerializer, responses=VersionSerializer)
    def post(self, request: Request, name: str, slug: str) -> Response:
        """Correct links, and so the rewrites. Its contributor, until it is submitted."""
        version = visible_version(request, name, slug)
        sent = valid(requests.LinkCorrectionsSerializer, request.data).validated_data
        corrections = {link["sentence"]: link["lines"] for link in sent["links"]}
        correct_links(version, signed_in(request), corrections, sent["is_partial"])
        return version_response(request, version)


class WholeFile(FileView):
    """The version as one document. Whoever may read it.

    Where it does not cover a line, the original's text stands in, and is marked.
    """

    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        parameters=[OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(FORMATS))],
        responses={(200, each.content_type): OpenApiTypes.BINARY for each in FORMATS.values()},
    )
    def get(self, request: Request, name: str, slug: str, extension: str) -> StreamingHttpResponse:
        version = visible_version(request, name, slug)
        check_readable(request, version.document)
        if not (wanted := FORMATS.get(extension)):
            raise NotFound(f"There is no such format. Choose one of: {', '.join(FORMATS)}.")
        content = wanted.write(whole_text(version), version.document.title)
        return download([content], f"{name}-{slug}.{extension}", wanted.content_type)


class Submit(APIView):
    """Submit a draft or a rejected version for moderation. Its contributor."""

    @extend_schema(request=None, responses=VersionSerializer)
    def post(self, request: Request, name: str, slug: str) -> Response:
        version = visible_version(request, name, slug)
        moderation.submit(version, signed_in(request))
        return version_response(request, version)


class OwnVersions(ListAPIView):
    """The caller's versions, in every state but withdrawn. Anyone with an account."""

    serializer_class = VersionSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Version]:
        user = signed_in(self.request)
        return Version.objects.visible_to(user).filter(contributor=user)
