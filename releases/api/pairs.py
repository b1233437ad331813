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

FIELDS: dict[str, type[serializers.Field]] = {
    "text": serializers.CharField,
    "integer": serializers.IntegerField,
    "boolean": serializers.BooleanField,
}
MAY_BE_NULL = {"merged_into", "target_level"}


class PairSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: FIELDS[kind](help_text=meaning, allow_null=name in MAY_BE_NULL)
            for name, kind, meaning in PAIRS.columns
        }


class PairPages(CursorPages):
    """Goes by version and line, as a rewrite's id changes when answers are ranked again."""

    next_url: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        """Return the ids on the page. Reading their text afterwards spares sorting it."""
        size = self.get_page_size(request) or 0
        if cursor := request.query_params.get(self.cursor_query_param):
            queryset = queryset.filter(_after(cursor))
        in_order = queryset.order_by("version_id", "line_id").values_list("version", "line", "pk")
        keys = list(in_order[: size + 1])
        if len(keys) > size:
            version, line, _ = keys[size - 1]
            here = request.build_absolute_uri()
            self.next_url = replace_query_param(here, self.cursor_query_param, f"{version}-{line}")
        return [pk for _, _, pk in keys[:size]]

    def get_next_link(self) -> str | None:
        return self.next_url

    def get_previous_link(self) -> None:
        return None


def _after(cursor: str) -> Q:
    place = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15})", cursor)
    if not place:
        raise NotFound("This cursor is invalid. Follow the `next` address as it is.")
    version, line = map(int, place.groups())
    return (Q(version__gt=version) | Q(line__gt=line)) & Q(version__gte=version)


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
