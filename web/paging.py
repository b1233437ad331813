"""Paging by key, for the API and for pages.

A page starts after the key of another page's row, so any depth costs the same, and rows that come
or go meanwhile shift nothing. The key travels in a cursor, which is signed for one list in one
order. So a query never meets a key of the wrong shape.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.core.paginator import Paginator
from django.core.signing import BadSignature, Signer
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

Key = tuple[Any, ...]
RowsAfter = Callable[[Any, int], Iterable[Any]]  # Given a key or None, and how many are wanted.


class KeyPage(list[Any]):
    """Some rows, with the cursors of the pages beside them."""

    next = previous = ""
    total: Callable[[], int]  # Of a queryset's rows. Nothing is counted until it is called.


class Position:
    """Where in its list a request asks to be. With no valid cursor, that is the start."""

    def __init__(self, request: HttpRequest | Request, parameter: str = "page") -> None:
        self.signer = Signer(salt=f"cursor {request.path} {request.GET.get('sort', '')}")
        self.key: Key | None = None
        self.backwards, self.is_valid = False, True
        if cursor := request.GET.get(parameter):
            try:
                self.backwards, *key = self.signer.unsign_object(cursor)
                self.key = tuple(key)
            except BadSignature:
                self.is_valid = False

    def walk(self, rows_after: RowsAfter, key_of: Callable[[Any], Key], size: int) -> KeyPage:
        """Page forwards through rows that no single query gives."""
        rows = list(rows_after(self.key, size + 1))
        page = KeyPage(rows[:size])
        if len(rows) > size:
            page.next = self._cursor(self.backwards, key_of(page[-1]))
        return page

    def among(self, rows: QuerySet, size: int) -> KeyPage:
        """Page either way in the rows' own order, which must have no nulls and no ties."""
        terms = {f"key_{n}": _term(term) for n, term in enumerate(rows.query.order_by)}
        keyed = rows.annotate(**{name: value for name, (value, _) in terms.items()})
        falling = {name: falls != self.backwards for name, (_, falls) in terms.items()}

        def rows_after(key: Key | None, count: int) -> QuerySet:
            rest = keyed.filter(_beyond(falling, key)) if key else keyed
            return (rest.reverse() if self.backwards else rest)[:count]

        def key_of(row: Any) -> Key:
            return tuple(getattr(row, name) for name in terms)

        page = self.walk(rows_after, key_of, size)
        if page and self.key:
            page.previous = self._cursor(not self.backwards, key_of(page[0]))
        if self.backwards:
            page.reverse()
            page.next, page.previous = page.previous, page.next
        page.total = rows.count
        return page

    def _cursor(self, backwards: bool, key: Key) -> str:
        plain = (value if isinstance(value, int | float) else str(value) for value in key)
        return self.signer.sign_object([backwards, *plain])


def _term(term: Any) -> tuple[Any, bool]:
    """Return what one term of an `order_by` sorts by, and whether that descends."""
    if isinstance(term, str):
        return F(term.lstrip("-")), term.startswith("-")
    return term.expression, term.descending


def _beyond(falling: dict[str, bool], key: Key) -> Q:
    """For two columns: a >= x and (a > x or b > y). An index can start from the first test."""
    condition = Q()
    for (name, falls), value in reversed(list(zip(falling.items(), key, strict=True))):
        past = f"{name}__{'lt' if falls else 'gt'}"
        further = Q(**{past: value})
        condition = Q(**{f"{past}e": value}) & (further | condition) if condition else further
    return condition


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Any:
    """Return the page that `?page=` names, for the `pager` tag. What is in memory has numbers."""
    if not isinstance(rows, QuerySet):
        return Paginator(rows, size).get_page(request.GET.get("page"))
    position = Position(request)
    if (page := position.among(rows, size)) or not position.key:
        return page
    position.key, position.backwards = None, False  # Its rows have gone, but others may be left.
    return position.among(rows, size)


class CursorPages(CursorPagination):
    ordering: Any = "pk"  # None keeps the queryset's own.
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 1000
    found: KeyPage

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> KeyPage:
        rows = queryset.order_by(self.ordering) if self.ordering else queryset
        self.found = self._position(request).among(rows, self.get_page_size(request) or 1)
        return self.found

    def walk(
        self, request: Request, rows_after: RowsAfter, key_of: Callable[[Any], Key]
    ) -> KeyPage:
        self.found = self._position(request).walk(
            rows_after, key_of, self.get_page_size(request) or 1
        )
        return self.found

    def get_next_link(self) -> str | None:
        return self._link(self.found.next)

    def get_previous_link(self) -> str | None:
        return self._link(self.found.previous)

    def _position(self, request: Request) -> Position:
        self.address = request.build_absolute_uri()
        if not (position := Position(request, "cursor")).is_valid:
            raise NotFound("This cursor is not valid. Follow `next` from the first page.")
        return position

    def _link(self, cursor: str) -> str | None:
        return replace_query_param(self.address, "cursor", cursor) if cursor else None


class PagesInOwnOrder(CursorPages):
    ordering = None
