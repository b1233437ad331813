"""The page that researchers start from."""

from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.licence import has_accepted_licence
from documents.models import Document
from releases.access import access_of
from releases.api.streams import make_way_for_workers
from releases.counting import MOST_COUNTED, UNFILTERED_BY, count_rows, has_rows
from releases.exports.files import FILES, PARALLEL
from releases.exports.selection import Selection
from releases.forms import FilterForm
from releases.models import Release
from releases.tables import TABLES, Table
from web.links import public_url
from web.rates import caller, seconds_to_wait, too_many


@require_safe
def data(request: HttpRequest) -> HttpResponse:
    """Anyone. Those who have asked for access can `count` the rows, and download a `file`.

    The download buttons send the form, so a file always has the filters that were on show.
    """
    form, access = FilterForm(request.GET), access_of(request.user)
    is_valid = form.is_valid()
    filters = {name: value for name, value in form.cleaned_data.items() if value}
    query = f"?{urlencode(filters)}" if filters else ""
    listed: dict[str, Any] = {name: [value] for name, value in filters.items()}
    listed["samples"] = "samples" in filters
    selection = Selection(Document.objects.open_to(request.user), **listed)
    file = FILES.get(request.GET.get("file", "")) if is_valid else None
    if file and not access:
        return redirect(reverse("releases:access", query={"next": f"{request.path}{query}#live"}))
    counts = is_valid and access and (file or "count" in request.GET)
    if counts:
        if wait := seconds_to_wait("download", caller(request)):
            return too_many(request, wait)
        make_way_for_workers(request)
        if file and has_rows(file, selection):
            return redirect(reverse("api:export", args=[file.name]) + query)
    context = {
        "form": form,
        "query": query,
        "empty_file": file,
        "totals": _totals(),
        "tables": [_offer(table, form, selection if counts else None) for table in TABLES.values()],
        "most_counted": MOST_COUNTED,
        "releases": Release.objects.order_by("-pk").prefetch_related("editions"),
        "access": access,
        "accepted_licence": has_accepted_licence(request.user),
        "api": public_url(request, "/api/v1"),
    }
    return render(request, "releases/data.html", context)


def _offer(table: Table, form: FilterForm, selection: Selection | None) -> dict[str, Any]:
    files = [file for file in FILES.values() if file.table == table]
    rows = selection and count_rows(files[0], selection)
    unused = [name for name in UNFILTERED_BY.get(table, ()) if form.cleaned_data.get(name)]
    return {
        "table": table,
        "rows": rows,
        "is_uncounted": selection and rows is None,
        "files": [
            (file, count_rows(file, selection) if selection and file.format == PARALLEL else rows)
            for file in files
        ],
        "unused": [form[name].label for name in unused],
    }


def _totals() -> dict[str, int]:
    """Count what a download with no filter holds, for someone who has accepted the licence."""
    everything = Selection(Document.objects.published())
    current = everything.documents().current()
    totals = current.aggregate(
        documents=Count("pk"),
        restricted=Count("pk", filter=Q(redistributable=False)),
        lines=Sum("line_count", default=0),
    )
    totals |= everything.paired_versions().aggregate(
        versions=Count("pk"), pairs=Sum("covered", default=0)
    )
    # A job counts a version's `covered` lines, so for a moment it may be behind.
    doubtful = everything.doubtful_rewrites().filter(version__is_selection=False)
    left_out = everything.superseded_rewrites().count() + doubtful.count()
    totals["pairs"] = max(totals["pairs"] - left_out, 0)
    return totals
