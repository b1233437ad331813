"""Drafts. Each belongs to one person, and is not found by anyone else."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.roles import signed_in
from corpus_text.writing import DOCX, TEXT, Written, as_docx, as_text
from documents.models import Document
from simplify.editor import drafts, proposals
from simplify.editor.api import serializers
from simplify.editor.api.serializers import sent
from simplify.editor.contributing import contribute_original, save_version
from simplify.editor.lookups import own_draft
from simplify.editor.warnings import open_warnings
from simplify.editor.word_files import open_word_file
from simplify.models import Draft, DraftLine
from web.downloads import FileView, download
from web.paging import CursorPages
from web.serializers import valid

# A process answers four requests at once, and those that wait for the model must not fill it.
_MODEL_TURNS = BoundedSemaphore(2)


@contextmanager
def _turn_with_model() -> Iterator[None]:
    if not _MODEL_TURNS.acquire(blocking=False):
        raise Throttled(5, "The language model is busy with other writers.")
    try:
        yield
    finally:
        _MODEL_TURNS.release()


class Drafts(generics.ListAPIView):
    """Your drafts. Anyone with an account."""

    serializer_class = serializers.DraftSerializer
    queryset = Draft.objects.none()
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[Draft]:
        own = Draft.objects.of(signed_in(self.request))
        return own.select_related("document", "contributed_as", "file")

    @extend_schema(request=serializers.NewDraftSerializer, responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        """Start a draft of a text, a Word file or a document. A document has only one."""
        user, given = signed_in(request), sent(serializers.NewDraftSerializer, request)
        if "text" in given:
            draft = drafts.open_text(user, given["text"], given["title"])
        elif "file" in given:
            draft = open_word_file(user, given["file"], given["title"])
        else:
            document = get_object_or_404(Document.objects.readable_by(user), name=given["document"])
            draft = drafts.open_document(user, document)
        return Response(self.get_serializer(draft).data, status.HTTP_201_CREATED)


class OneDraft(generics.RetrieveUpdateDestroyAPIView):
    """A draft's settings and live figures. Its owner."""

    serializer_class = serializers.DraftSerializer
    http_method_names = ["get", "head", "patch", "delete", "options"]

    def get_object(self) -> Draft:
        return own_draft(self.request, self.kwargs["id"])

    def perform_update(self, serializer: Any) -> None:
        drafts.change_settings(serializer.instance, **serializer.validated_data)


class ByNumber(CursorPages):
    ordering = "number"


class Lines(generics.ListAPIView):
    """A draft's lines. Its owner."""

    serializer_class = serializers.DraftLineSerializer
    pagination_class = ByNumber
    queryset = DraftLine.objects.none()

    def get_queryset(self) -> QuerySet[DraftLine]:
        wanted = valid(serializers.LineRangeSerializer, self.request.query_params)
        lines = own_draft(self.request, self.kwargs["id"]).lines
        return lines.filter(number__gte=wanted.validated_data["first"])

    @extend_schema(parameters=[serializers.LineRangeSerializer])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.list(request)

    @extend_schema(
        request=serializers.LineChangesSerializer, responses=serializers.ChangeOutcomeSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        """Change lines. One that has changed since you read it is left alone, as a conflict."""
        draft = own_draft(request, id)
        changes = sent(serializers.LineChangesSerializer, request)["changes"]
        outcome = drafts.change_lines(draft, [drafts.Change(**change) for change in changes])
        return Response(serializers.ChangeOutcomeSerializer(outcome).data)


class OneLine(APIView):
    """Say that a line is of another kind, such as a label. The draft's owner."""

    @extend_schema(request=serializers.LineKindSerializer, responses=serializers.DraftSerializer)
    def patch(self, request: Request, id: int, number: int) -> Response:
        draft = own_draft(request, id)
        line = get_object_or_404(draft.lines, number=number)
        drafts.change_kind(draft, line, **sent(serializers.LineKindSerializer, request))
        return Response(serializers.DraftSerializer(draft).data)


class Versions(APIView):
    """Submit the rewrite to the moderators as a line-aligned version. The draft's owner."""

    rate_scope = "upload"

    @extend_schema(
        request=serializers.DraftVersionSerializer,
        responses={201: serializers.DraftVersionSerializer},
    )
    def post(self, request: Request, id: int) -> Response:
        draft = own_draft(request, id)
        version, warnings = save_version(draft, **sent(serializers.DraftVersionSerializer, request))
        saved = serializers.DraftVersionSerializer(version, context={"warnings": warnings})
        return Response(saved.data, status.HTTP_201_CREATED)


class Original(APIView):
    """Make pasted text a draft document, for you to describe and submit. The draft's owner."""

    rate_scope = "upload"

    @extend_schema(request=None, responses={201: serializers.DraftDocumentSerializer})
    def post(self, request: Request, id: int) -> Response:
        document = contribute_original(own_draft(request, id))
        return Response(serializers.DraftDocumentSerializer(document).data, status.HTTP_201_CREATED)


class LlmRewrites(APIView):
    """Rewrites of one line by the operator's language model, if there is one. The draft's owner."""

    rate_scope = "score"
    serializer_class = serializers.LineToRewriteSerializer

    def post(self, request: Request, id: int) -> Response:
        draft = own_draft(request, id)
        line = get_object_or_404(draft.lines, **sent(self.serializer_class, request))
        with _turn_with_model():
            return Response({"rewrites": proposals.rewrites_of(draft, line)})


class Proposals(APIView):
    """Have the language model draft the next few untouched lines. The draft's owner."""

    rate_scope = "score"

    @extend_schema(
        request=serializers.LinesToDraftSerializer, responses=serializers.ProposalsSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        draft, asked = own_draft(request, id), sent(serializers.LinesToDraftSerializer, request)
        first, last = asked["first"], asked.get("last", draft.line_count)
        if asked["section"]:
            first, last = proposals.section_of(draft, first)
        with _turn_with_model():
            found = proposals.propose(draft, first, last)
        return Response(serializers.ProposalsSerializer(found._asdict() | {"last": last}).data)


class OneProposal(APIView):
    """Refuse the language model's draft of a line. The draft's owner."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, number: int) -> Response:
        line = get_object_or_404(own_draft(request, id).lines, number=number)
        DraftLine.objects.filter(pk=line.pk).update(proposal="")
        return Response(status=status.HTTP_204_NO_CONTENT)


class Warnings(APIView):
    """Find the lines whose rewrite may have changed or lost a fact. The draft's owner."""

    rate_scope = "score"

    @extend_schema(request=None, responses=serializers.OpenWarningsSerializer)
    def post(self, request: Request, id: int) -> Response:
        found = open_warnings(own_draft(request, id))
        return Response(serializers.OpenWarningsSerializer({"warnings": found}).data)


class TextFile(FileView):
    """The rewrite as plain text. The draft's owner."""

    @extend_schema(responses={(200, TEXT): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        draft = own_draft(request, id)
        return download([as_text(_lines(draft))], _file_name(draft, "txt"), TEXT)


class WordFile(FileView):
    """The rewrite as a Word document. The draft's owner."""

    @extend_schema(responses={(200, DOCX): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        draft = own_draft(request, id)
        return download([as_docx(_lines(draft), draft.title)], _file_name(draft, "docx"), DOCX)


def _lines(draft: Draft) -> list[Written]:
    lines = draft.lines.order_by("number")
    return [Written(line.text, line.kind, line.paragraph) for line in lines]


def _file_name(draft: Draft, extension: str) -> str:
    return f"{slugify(draft.title)[:80] or 'text'}-simplified.{extension}"
