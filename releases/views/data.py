"""The page that researchers start from."""

from urllib.parse import urlencode

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.licence import has_accepted_licence
from documents.models import Document
from releases.access import access_of
from releases.exports.files import FILES
from releases.exports.selection import Selection
from releases.forms import FilterForm
from releases.models import Release
from releases.tables import TABLES
from web.links import public_url


@require_safe
def data(request: HttpRequest) -> HttpResponse:
    """Anyone. The links work for those who have asked for access."""
    form = FilterForm(request.GET)
    form.is_valid()
    filters = urlencode({name: value for name, value in form.cleaned_data.items() if value})
    context = {
        "form": form,
        "query": f"?{filters}" if filters else "",
        "totals": _totals(),
        "tables": [
            (table, [file for file in FILES.values() if file.table == table])
            for table in TABLES.values()
        ],
        "releases": Release.objects.order_by("-pk").prefetch_related("editions"),
        "access": access_of(request.user),
        "accepted_licence": has_accepted_licence(request.user),
        "api": public_url(request, "/api/v1"),
    }
    return render(request, "releases/data.html", context)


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
