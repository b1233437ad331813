"""A document's lines, a page at a time, for reading and for editing."""

import re

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from documents.catalogue.side_by_side import PAGE_LINES, page_of_line
from documents.models import Document, Line
from web.paging import page_of


def page_of_lines(request: HttpRequest, document: Document) -> tuple[Page, list[Line]]:
    """Lines are found by number, so the last page costs no more than the first."""
    page = page_of(request, range(document.line_count), PAGE_LINES)
    lines = document.lines.filter(number__range=(page.start_index(), page.end_index()))
    return page, list(lines.order_by("number"))


def number_asked(request: HttpRequest, name: str) -> int:
    """Return a parameter of the address, or 0 unless it is a whole number."""
    typed = request.GET.get(name, "")
    return int(typed) if re.fullmatch(r"[0-9]{1,9}", typed) else 0


def go_to_line(request: HttpRequest, document: Document, number: int) -> HttpResponse:
    number = min(number, document.line_count)
    query = request.GET.copy()
    for name in ("line", "operation"):
        query.pop(name, None)
    query["page"] = str(page_of_line(number))
    return redirect(f"{request.path}?{query.urlencode()}#line-{number}")


def turn_page(request: HttpRequest) -> HttpResponse:
    """After a form is saved, go to the page that its button named, or stay on this one."""
    query = request.GET.copy()
    if "page" in request.POST:
        query["page"] = request.POST["page"]
    return redirect(f"{request.path}?{query.urlencode()}")
