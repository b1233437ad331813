"""A draft's Word file, and that file with the rewrites as tracked changes."""

from pathlib import PurePath

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus_text.errors import InputError
from corpus_text.tracking.changes import Tracked
from corpus_text.writing import DOCX
from simplify.editor.api.serializers import sent
from simplify.editor.lookups import own_draft
from simplify.editor.word_files import attach, detach, tracked_file
from simplify.models import Draft, DraftFile
from web.downloads import FileView, download
from web.rates import caller, seconds_to_wait


class RemarkSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    message = serializers.CharField()
    is_placed = serializers.BooleanField(help_text="False: the file keeps the original line.")


class KeptFileSerializer(serializers.Serializer):
    file = serializers.FileField(write_only=True, help_text="The DOCX file of the original.")
    name = serializers.CharField(read_only=True)
    placed = serializers.IntegerField(read_only=True, help_text="Lines with tracked changes.")
    remarks = RemarkSerializer(many=True, read_only=True)


class KeptFile(APIView):
    """A draft's Word file, and which rewrites cannot be placed in it. The draft's owner."""

    rate_scope = "upload"
    serializer_class = KeptFileSerializer

    def get(self, request: Request, id: int) -> Response:
        draft = own_draft(request, id)
        return _report(draft, _tracked(request, draft))

    def post(self, request: Request, id: int) -> Response:
        draft = own_draft(request, id)
        return _report(draft, attach(draft, **sent(KeptFileSerializer, request)))

    def delete(self, request: Request, id: int) -> Response:
        detach(own_draft(request, id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class TrackedFile(FileView):
    """The Word file with tracked changes. The draft's owner.

    The header `Unplaced-Lines` counts the rewrites that are not in it, and `file/` names them.
    """

    @extend_schema(responses={(200, DOCX): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        draft = own_draft(request, id)
        tracked, kept = _tracked(request, draft), _kept(draft)
        response = download([tracked.file], f"{PurePath(kept.name).stem}-tracked.docx", DOCX)
        response["Unplaced-Lines"] = sum(not remark.is_placed for remark in tracked.remarks)
        return response


def _tracked(request: Request, draft: Draft) -> Tracked:
    if wait := seconds_to_wait("download", caller(request)):
        raise Throttled(wait)
    return tracked_file(draft, _kept(draft))


def _kept(draft: Draft) -> DraftFile:
    if kept := DraftFile.objects.filter(draft=draft).first():
        return kept
    raise InputError("This draft has no Word file. Add the one that the original came from.")


def _report(draft: Draft, tracked: Tracked) -> Response:
    return Response(KeptFileSerializer(tracked._asdict() | {"name": _kept(draft).name}).data)
