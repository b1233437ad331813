"""Contributing an original."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.api import requests
from documents.api.serializers import FullDocumentSerializer, UploadSerializer
from documents.intake import drafts
from documents.intake.checking import Check
from documents.intake.uploads import start_upload
from documents.models import Document, Upload, UploadFile
from documents.publishing import moderation
from documents.publishing.parts import choose_part
from documents.views.lookups import visible_document
from web.serializers import valid


def document_response(request: Request, document: Document, code: int = 200) -> Response:
    return Response(FullDocumentSerializer(document, context={"request": request}).data, code)


def _own_uploads(request: Request) -> QuerySet[Upload]:
    files = UploadFile.objects.select_related("document").order_by("pk")
    return signed_in(request).uploads.prefetch_related(Prefetch("files", files))


class Uploads(ListAPIView):
    """The caller's uploads. Anyone with an account."""

    serializer_class = UploadSerializer
    filter_backends = ()
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[Upload]:
        return _own_uploads(self.request)

    @extend_schema(request=requests.NewUploadSerializer, responses={202: UploadSerializer})
    def post(self, request: Request) -> Response:
        """Send files or text. A job reads them: poll `url` until it is `finished`."""
        sent = valid(requests.NewUploadSerializer, request.data).validated_data
        if name := sent.get("supersedes"):
            sent["supersedes"] = Document.objects.published().filter(name=name).first()
            if not sent["supersedes"]:
                raise InputError(f"No published document is named “{name}”.")
        upload = start_upload(signed_in(request), sent.pop("file", []), **sent)
        return Response(self.get_serializer(upload).data, status.HTTP_202_ACCEPTED)


class UploadProgress(RetrieveAPIView):
    """How far each file has got, and the document that it became. Its contributor."""

    serializer_class = UploadSerializer
    filter_backends = ()
    queryset = Upload.objects.none()

    def get_queryset(self) -> QuerySet[Upload]:
        return _own_uploads(self.request)


class OneDocument(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=FullDocumentSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Anyone, once it is published. Before that, its contributor and moderators."""
        return document_response(request, visible_document(request, name))

    @extend_schema(request=requests.DocumentChangesSerializer, responses=FullDocumentSerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Change its details. Its contributor until it is submitted, and then a moderator."""
        document = visible_document(request, name)
        sent = valid(requests.DocumentChangesSerializer, request.data).validated_data
        user, part, held_back = signed_in(request), sent.pop("part", ""), sent.pop("is_held_back")
        with transaction.atomic():
            drafts.edit_details(document, user, sent)
            if (
                user.has_role(Role.ADMINISTRATOR)
                and document.part
                and (part or held_back is not None)
            ):
                choose_part(document, part, held_back)
            elif part not in ("", document.part) or held_back not in (None, document.is_held_back):
                raise PermissionDenied("An administrator chooses the part, after publication.")
        return document_response(request, document)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Discard a draft or a rejected document. Its contributor."""
        moderation.discard(visible_document(request, name), signed_in(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Edits(APIView):
    """Join, split, fix or drop lines. Its contributor until it is submitted, then a moderator."""

    @extend_schema(request=requests.LineEditsSerializer, responses=FullDocumentSerializer)
    def post(self, request: Request, name: str) -> Response:
        document = visible_document(request, name)
        sent = valid(requests.LineEditsSerializer, request.data).validated_data
        edits = [drafts.Edit(**edit) for edit in sent["edits"]]
        keys = set(map(str, sent["put_back"]))
        Check(document).save(signed_in(request), sent["revision"], edits, keys)
        return document_response(request, document)


class Submit(APIView):
    """Submit a draft or a rejected document for moderation. Its contributor."""

    @extend_schema(request=None, responses=FullDocumentSerializer)
    def post(self, request: Request, name: str) -> Response:
        document = visible_document(request, name)
        moderation.submit(document, signed_in(request))
        return document_response(request, document)


class Correct(APIView):
    """Start a draft copy that will supersede it. Anyone with an account who may read it."""

    rate_scope = "upload"

    @extend_schema(request=None, responses={201: FullDocumentSerializer})
    def post(self, request: Request, name: str) -> Response:
        draft = drafts.start_correction(visible_document(request, name), signed_in(request))
        return document_response(request, draft, status.HTTP_201_CREATED)


class OwnDocuments(ListAPIView):
    """The caller's documents, in every state but withdrawn. Anyone with an account."""

    serializer_class = FullDocumentSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Document]:
        user = signed_in(self.request)
        return Document.objects.readable_by(user).filter(contributor=user)
