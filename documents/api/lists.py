"""Reading the corpus. Fields and statistics are public, and text in bulk needs an account."""

from collections.abc import Callable
from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from documents.api import requests, serializers
from documents.catalogue.queries import (
    CatalogueQuery,
    DocumentQuery,
    of_published,
    published_scores,
    sorted_by,
)
from documents.catalogue.statistics import corpus_statistics
from documents.catalogue.walking import START, Position, line_key, rows_after
from documents.models import Document, Line, Rewrite, Score, Version
from documents.models.documents import DocumentQuerySet
from documents.search.index import search
from documents.views.lookups import check_readable, visible_document
from web.paging import CursorPages, Key, PagesInOwnOrder
from web.serializers import valid


class SearchPages(CursorPages):
    max_page_size = 200


class KeyedList(GenericAPIView):
    pagination_class = CursorPages
    filter_backends = ()

    def page(
        self, after: Callable[[Position, int], list], key_of: Callable[[Any], Key]
    ) -> Response:
        pages = self.pagination_class()
        rows = pages.walk(self.request, lambda key, size: after(key or START, size), key_of)
        return pages.get_paginated_response(self.get_serializer(rows, many=True).data)


@extend_schema_view(get=extend_schema(operation_id="documents_list", parameters=[CatalogueQuery]))
class Documents(ListAPIView):
    """The published documents, with their fields and scores. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = serializers.DocumentSerializer
    pagination_class = PagesInOwnOrder
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Document]:
        query = valid(CatalogueQuery, self.request.query_params)
        documents = query.documents(Document.objects.published())
        return sorted_by(documents, query.validated_data["sort"])


class Lines(KeyedList):
    """Lines in order, of the documents that the caller may read. Anyone with an account.

    Name a `document` to read one that is not published yet, as its contributor or a moderator.
    """

    serializer_class = serializers.LineSerializer

    @extend_schema(parameters=[DocumentQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        query = valid(DocumentQuery, request.query_params)
        documents = query.documents(_with_text(request, query))
        lines = Line.objects.prefetch_related(Prefetch("document", Document.objects.only("name")))
        columns = ("document_id", "number")
        return self.page(
            lambda key, size: rows_after(key, size, lines, documents, columns), line_key
        )


class Search(KeyedList):
    """Lines that have all the words, in the order of the corpus. Anyone with an account."""

    pagination_class = SearchPages
    serializer_class = serializers.LineSerializer

    @extend_schema(parameters=[requests.SearchQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        query = valid(requests.SearchQuery, request.query_params)
        documents = query.documents(Document.objects.open_to(request.user))
        words = query.validated_data["q"]
        return self.page(lambda key, size: search(words, documents, key, size), line_key)


@extend_schema_view(get=extend_schema(parameters=[requests.VersionQuery]))
class Versions(ListAPIView):
    """The published versions, with their scores before and after. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = serializers.VersionSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Version]:
        query = valid(requests.VersionQuery, self.request.query_params)
        return query.versions(Version.objects.published(), Document.objects.all())


class Rewrites(KeyedList):
    """What versions do to each line, version by version. Anyone with an account.

    Name a `document` and a `version` to read one that is not published yet.
    """

    serializer_class = serializers.RewriteSerializer

    @extend_schema(parameters=[requests.RewriteQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        query = valid(requests.RewriteQuery, request.query_params)
        visible = Version.objects.visible_to(request.user)
        versions = query.versions(visible, _with_text(request, query))
        named = Version.objects.select_related("document").only("slug", "document__name")
        rewrites = Rewrite.objects.prefetch_related("line", Prefetch("version", named))
        if operation := query.validated_data.get("operation"):
            rewrites = rewrites.filter(operation=operation)
        columns = ("version_id", "line_id")
        return self.page(
            lambda key, size: rows_after(key, size, rewrites, versions, columns),
            lambda rewrite: (rewrite.version_id, rewrite.line_id),
        )


@extend_schema_view(get=extend_schema(parameters=[requests.ScoreQuery]))
class Scores(ListAPIView):
    """Every published score of an original or a version, with its signature. Anyone."""

    permission_classes = [AllowAny]
    serializer_class = serializers.StoredScoreSerializer
    filter_backends = ()

    def get_queryset(self) -> QuerySet[Score]:
        query = valid(requests.ScoreQuery, self.request.query_params)
        documents = query.documents(Document.objects.all())
        scores = of_published(published_scores()).filter(document__in=documents)
        if measure := query.validated_data.get("measure"):
            scores = scores.filter(measure__name=measure)
        return scores.prefetch_related("document", "version")


class Statistics(APIView):
    """The corpus by domain and by level, and what its versions do to lines. Anyone."""

    permission_classes = [AllowAny]

    @extend_schema(parameters=[DocumentQuery], responses=serializers.CorpusStatisticsSerializer)
    def get(self, request: Request) -> Response:
        query = valid(DocumentQuery, request.query_params)
        documents = query.documents(Document.objects.published())
        tables = corpus_statistics(documents, query.validated_data.get("origin"))
        return Response(serializers.CorpusStatisticsSerializer(tables).data)


def _with_text(request: Request, query: DocumentQuery) -> DocumentQuerySet:
    """Asking by name for a text that is closed to the caller is refused, not answered as empty."""
    if name := query.validated_data.get("document"):
        check_readable(request, visible_document(request, name))
        return Document.objects.all()
    return Document.objects.open_to(request.user)
