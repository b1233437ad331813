"""Sentence pairs, a page at a time."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from documents.models import Document, Rewrite
from releases.api.filters import Filters, read_filters
from releases.exports.context import with_context_in_any_order
from releases.exports.rows import stored_pairs
from releases.exports.selection import Selection
from releases.tables import CONTEXT, PAIRS
from web.paging import PagesInOwnOrder

FIELDS: dict[str, type[serializers.Field]] = {
    "text": serializers.CharField,
    "integer": serializers.IntegerField,
    "boolean": serializers.BooleanField,
}
MAY_BE_NULL = {"merged_into", "target_level", "checked_by", *(column.name for column in CONTEXT)}


class PairSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: FIELDS[kind](help_text=meaning, allow_null=name in MAY_BE_NULL)
            for name, kind, meaning, _ in PAIRS.columns
        }


class Pairs(generics.GenericAPIView):
    """Rewrites beside their original lines, by version and then by line. Anyone.

    Restricted documents are included only for those who have accepted the data licence. To get
    many pairs, an export is much faster.
    """

    permission_classes = [AllowAny]
    pagination_class = PagesInOwnOrder
    filter_backends = []

    def get_queryset(self) -> QuerySet[Rewrite]:
        filters = read_filters(self.request.query_params, also=["cursor", "page_size"])
        selection = Selection(Document.objects.open_to(self.request.user), **filters)
        selection.check()
        return selection.rewrites()

    @extend_schema(parameters=[Filters], responses=PairSerializer(many=True))
    def get(self, request: Request) -> Response:
        # Not by id, which changes when answers are ranked again. Reading the text afterwards
        # spares sorting it.
        order = ("version_id", "line_id")
        keys = self.paginate_queryset(self.get_queryset().only("pk").order_by(*order)) or []
        page = Rewrite.objects.filter(pk__in=[key.pk for key in keys]).order_by(*order)
        rows = with_context_in_any_order(list(stored_pairs(page)))
        return self.get_paginated_response([dict(zip(PAIRS.names, r, strict=True)) for r in rows])
