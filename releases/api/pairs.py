"""Sentence pairs, a page at a time."""

import re
from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from documents.models import Document, Rewrite
from releases.api.filters import Filters, read_filters
from releases.exports.rows import PAIR_FIELDS, columns
from releases.exports.selection import Selection
from releases.tables import PAIRS
from web.paging import CursorPages


class PairSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: serializers.IntegerField(help_text=meaning, allow_null=name != "line")
            if kind == "integer"
            else serializers.CharField(help_text=meaning)
            for name, kind, meaning in PAIRS.columns
        }


class PairPages(CursorPages):
    """Goes by version and line, as a rewrite's id changes when answers are ranked again."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        size = self.get_page_size(request) or 0
        if cursor := request.query_params.get(self.cursor_query_param):
            place = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15})", cursor)
            if not place:
                raise NotFound("This cursor is invalid. Follow the `next` address as it is.")
            version, line = map(int, place.groups())
            later = Q(version__gt=version) | Q(line__gt=line)
            queryset = queryset.filter(later, version__gte=version)
        keys = list(
            queryset.order_by("version_id", "line_id").values_list("version", "line", "pk")[
                : size + 1
            ]
        )
        self.next_url = None
        if len(keys) > size:
            version, line, _ = keys[size - 1]
            here = request.build_absolute_uri()
            self.next_url = replace_query_param(here, self.cursor_query_param, f"{version}-{line}")
        return [pk for _, _, pk in keys[:size]]

    def get_next_link(self) -> str | None:
        return self.next_url

    def get_previous_link(self) -> None:
        return None


class Pairs(generics.GenericAPIView):
    """Rewrites beside their original lines, by version and then by line. Anyone.

    Restricted documents are included only for those who have accepted the data licence. To get
    many pairs, an export is much faster.
    """

    permission_classes = [AllowAny]
    pagination_class = PairPages
    filter_backends = []

    def get_queryset(self) -> QuerySet[Rewrite]:
        filters = read_filters(self.request.query_params, also=["cursor", "page_size"])
        selection = Selection(Document.objects.open_to(self.request.user), **filters)
        selection.check()
        return selection.rewrites()

    @extend_schema(parameters=[Filters], responses=PairSerializer(many=True))
    def get(self, request: Request) -> Response:
        pages = PairPages()
        page = Rewrite.objects.filter(pk__in=pages.paginate_queryset(self.get_queryset(), request))
        rows = columns(page.order_by("version_id", "line_id"), PAIRS, **PAIR_FIELDS)
        return pages.get_paginated_response([dict(zip(PAIRS.names, r, strict=True)) for r in rows])
