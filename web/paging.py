"""Paging for the API and for pages."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from rest_framework.pagination import CursorPagination


class CursorPages(CursorPagination):
    """Stable while rows are added, and as cheap at any depth as on the first page."""

    ordering = "pk"
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 1000


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    """Return the page that `?page=` names, for the `pager` tag."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
