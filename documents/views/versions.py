"""Contributing a version: sending it, and a table to write it in."""

from itertools import chain

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.roles import signed_in
from corpus_text.spreadsheet import csv_lines
from documents.forms import VersionForm
from documents.versions.uploads import check_may_simplify, upload_version
from documents.views.lookups import visible_document
from web.downloads import download
from web.forms import errors_on
from web.rates import rate_limited


@login_required
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def add_version(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone with an account who may read the document."""
    document, user = visible_document(request, name), signed_in(request)
    check_may_simplify(document, user)
    form = VersionForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form, "file" if request.FILES else "text"):
            return redirect(upload_version(document, user, **form.cleaned_data))
    return render(request, "documents/add_version.html", {"document": document, "form": form})


@login_required
@require_safe
def blank_table(request: HttpRequest, name: str) -> StreamingHttpResponse:
    """Anyone with an account who may read the document."""
    document = visible_document(request, name)
    check_may_simplify(document, signed_in(request))
    lines = document.lines.order_by("number").values_list("number", "text").iterator()
    rows = csv_lines(["line", "original", "rewrite"], ((*line, "") for line in lines))
    # Without the byte-order mark, Excel garbles curly quotation marks.
    return download(chain(["\ufeff"], rows), f"{name}.csv", "text/csv; charset=utf-8")
