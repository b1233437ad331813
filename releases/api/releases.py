"""Frozen releases."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission
from corpus_text.errors import InputError
from releases import editions
from releases.access import require_access
from releases.api.streams import send_file
from releases.building import MAX_NAME_LENGTH, NAME, NAME_RULE, WITH_ANSWERS, start_release
from releases.citing import AUTHOR_RULE
from releases.exports.files import JSON_LINES
from releases.models import Edition, Release
from releases.withdrawal import withdraw_release
from web.downloads import FileView
from web.links import public_url
from web.serializers import valid

IsAdministrator = role_permission(Role.ADMINISTRATOR)
KIND = OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=Edition.Kind.values)


class EditionSerializer(serializers.ModelSerializer):
    hash = serializers.CharField(source="manifest.hash", help_text="Of the data. Cite this one.")
    sha256 = serializers.CharField(help_text="Of the zip file")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Edition
        fields = ["kind", "hash", "url", "size_bytes", "sha256", "manifest"]

    def get_url(self, edition: Edition) -> str:
        path = reverse("api:edition", args=[edition.release.name, edition.kind])
        return public_url(self.context["request"], path)


class ReleaseSerializer(serializers.ModelSerializer):
    # A replacement's name may be longer than that, so the description states no maximum.
    name = serializers.RegexField(
        f"^{NAME.pattern}$",
        help_text=f"A new name has at most {MAX_NAME_LENGTH} characters",
        error_messages={"invalid": NAME_RULE},
    )
    notes = serializers.CharField(max_length=2000, allow_blank=True, default="")
    authors = serializers.ListField(
        child=serializers.CharField(), default=list, help_text=AUTHOR_RULE
    )
    with_answers = serializers.BooleanField(
        default=False, help_text=f"Include answers and votes. {WITH_ANSWERS}"
    )
    is_sample = serializers.BooleanField(
        read_only=True, help_text="Of the demo's model-written text"
    )
    replaces = serializers.CharField(read_only=True, allow_null=True)
    editions = EditionSerializer(many=True, read_only=True)

    class Meta:
        model = Release
        fields = [
            *("name", "notes", "authors", "homepage", "doi", "with_answers"),
            *("is_sample", "state", "reason", "replaces", "created_at", "editions"),
        ]
        read_only_fields = ["state", "reason"]


class WithdrawalSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=500, help_text="Everyone can read it")


class Releases(generics.ListCreateAPIView):
    """Anyone may list releases. Administrators may start one, which a job then builds."""

    serializer_class = ReleaseSerializer
    queryset = Release.objects.select_related("replaces").prefetch_related("editions")

    def get_permissions(self) -> list[BasePermission]:
        return [] if self.request.method in SAFE_METHODS else [IsAdministrator()]

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = start_release(**serializer.validated_data)


class OneRelease(generics.RetrieveAPIView):
    """A release, with the manifest of each edition. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = ReleaseSerializer
    queryset = Release.objects.all()
    lookup_field = "name"


class Withdraw(APIView):
    """Withdraw a release and start its replacement, which is returned. Administrators."""

    permission_classes = [IsAdministrator]

    @extend_schema(request=WithdrawalSerializer, responses={201: ReleaseSerializer})
    def post(self, request: Request, name: str) -> Response:
        release = get_object_or_404(Release, name=name)
        given = valid(WithdrawalSerializer, request.data)
        replacement = withdraw_release(release, given.validated_data["reason"])
        if replacement is None:
            raise InputError(editions.why_unavailable(release))
        return Response(ReleaseSerializer(replacement).data, status.HTTP_201_CREATED)


class Archive(FileView):
    """An edition's zip file. Anyone who has asked for access; `full` needs the data licence."""

    @extend_schema(parameters=[KIND], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str, kind: str) -> HttpResponseBase:
        edition = _edition(request, name, kind)
        content = editions.read_archive(edition)
        send = partial(send_file, request, content, edition.file_name, "application/zip")
        return _frozen(request, send, edition.sha256, edition.size_bytes)


class DataFile(FileView):
    """One data file of an edition, such as pairs-train.jsonl. As for the zip file."""

    @extend_schema(
        parameters=[KIND], responses={(200, JSON_LINES.content_type): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, name: str, kind: str, file: str) -> HttpResponseBase:
        edition = _edition(request, name, kind)
        files = {entry["path"].removeprefix("data/"): entry for entry in edition.manifest["files"]}
        if file not in files:
            raise NotFound(f"This edition has no such file. It has: {', '.join(files)}.")
        content = editions.read_member(edition, files[file]["path"])
        path = f"{edition.file_name}/{file}"
        send = partial(send_file, request, content, file, JSON_LINES.content_type, recorded_as=path)
        return _frozen(request, send, files[file]["sha256"], files[file]["bytes"])


def available_release(name: str) -> Release:
    release = get_object_or_404(Release, name=name)
    if not editions.is_available(release):
        raise NotFound(editions.why_unavailable(release), "unavailable")
    return release


def _edition(request: Request, name: str, kind: str) -> Edition:
    require_access(request.user)
    offered = {edition.kind: edition for edition in available_release(name).editions.all()}
    if kind not in offered:
        raise NotFound(f"Release {name} has no such edition. It has: {', '.join(offered)}.")
    editions.require_licence(offered[kind], request.user)
    return offered[kind]


def _frozen(
    request: Request, send: Callable[[], HttpResponseBase], sha256: str, size: int
) -> HttpResponseBase:
    """A file that the caller already has is not sent, and so is not counted as a download."""
    etag = f'"{sha256}"'
    response: HttpResponseBase | None = get_conditional_response(request, etag)
    if response is None:
        response = send()
        response["Content-Length"] = size
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"  # A takedown must reach every cache.
    return response
