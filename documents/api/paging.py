"""Paging by the last row's key, so that pages are stable and any depth costs the same."""

import base64
import json
from collections.abc import Callable
from math import isfinite
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from documents.catalogue.walking import START, Position
from documents.search.index import SPAN
from web.paging import CursorPages

Key = tuple[Any, int]

MAX_ID = 2**63 // SPAN - 2  # A larger id would overflow a key of the search index.


class KeyPages(CursorPages):
    """Pages that go forwards only. The view calls `fetch` rather than `paginate_queryset`."""

    next_key: Key | None = None

    def fetch(
        self,
        request: Request,
        rows_after: Callable[[Any, int], list[Any]],
        key_of: Callable[[Any], Key],
    ) -> list[Any]:
        self.request = request
        size = self.get_page_size(request) or 1
        rows = rows_after(_decode(request.query_params.get("cursor")), size + 1)
        self.next_key = key_of(rows[size - 1]) if len(rows) > size else None
        return rows[:size]

    def get_paginated_response(self, data: Any) -> Response:
        following = None
        if self.next_key and self.request:
            cursor = base64.urlsafe_b64encode(json.dumps(self.next_key).encode()).decode()
            following = replace_query_param(self.request.build_absolute_uri(), "cursor", cursor)
        return Response({"next": following, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        described = super().get_paginated_response_schema(schema)
        del described["properties"]["previous"]
        return described


def position(key: Key | None) -> Position:
    """Return a cursor's key as a place among lines or rewrites."""
    if key is None:
        return START
    if not _is_id(key[0]):
        raise _invalid()
    return key


def sorted_after(rows: QuerySet, sort: str, key: Key | None) -> QuerySet:
    """Return the rows of `queries.sorted_by` that follow the key."""
    if key is None:
        return rows
    value, pk = key
    kind = {"title": str, "added": int}.get(sort.removeprefix("-"), float)
    if not isinstance(value, kind) or (kind is int and not _is_id(value)):
        raise _invalid()
    beyond = "sort_key__lt" if sort.startswith("-") else "sort_key__gt"
    return rows.filter(Q(**{beyond: value}) | Q(sort_key=value, pk__gt=pk))


def _decode(cursor: str | None) -> Key | None:
    if not cursor:
        return None
    try:
        value, pk = json.loads(base64.urlsafe_b64decode(cursor[:4000]))
        if isinstance(value, str):
            serializers.CharField(allow_blank=True).run_validation(value)
    except (ValueError, TypeError, RecursionError, serializers.ValidationError):
        raise _invalid() from None
    if not _is_id(pk) or (isinstance(value, float) and not isfinite(value)):
        raise _invalid()
    return value, pk


def _is_id(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_ID


def _invalid() -> NotFound:
    return NotFound("This cursor is not valid. Follow `next` from the first page.")
