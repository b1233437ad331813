"""A campaign's workers and their invitations. Each page is for the campaign's own organiser."""

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus_text.spreadsheet import csv_lines
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Enrolment
from hits.organiser.access import campaign_page
from hits.organiser.forms import InviteForm
from hits.work.enrolments import invitation_link, invite, set_blocked
from quality.pools.authors import is_paused, reliability_of
from web.downloads import download
from web.forms import errors_on
from web.paging import page_of


def _enrolments(campaign: Campaign) -> QuerySet[Enrolment]:
    related = campaign.enrolments.select_related("worker", "author", "invitation")
    return related.annotate(attempt_count=Count("attempts")).order_by("-pk")


@campaign_page("GET", "POST")
def workers(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """Posting makes invitations."""
    if request.GET.get("format") == "csv":
        current = _enrolments(campaign).filter(blocked_at=None)
        links = [(e.worker.external_id, invitation_link(request, e)) for e in current]
        return download(csv_lines(["worker", "link"], links), "invitations.csv", "text/csv")
    form = InviteForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            made = invite(campaign, form.cleaned_data["names"], form.cleaned_data["count"] or 0)
            messages.success(request, f"Links ready: {len(made):,}. Send each to one person.")
            return redirect("hits:workers", campaign.pk)
    page = page_of(request, _enrolments(campaign))
    rows = [
        {
            "enrolment": enrolment,
            "link": invitation_link(request, enrolment),
            "reliability": reliability_of(enrolment.author),
            "is_paused": is_paused(enrolment.author),
        }
        for enrolment in page
    ]
    context = {"campaign": campaign, "market": marketplace_of(campaign), "form": form}
    return render(request, "hits/workers.html", context | {"page": page, "rows": rows})


@campaign_page("POST")
def block(request: HttpRequest, campaign: Campaign, enrolment_id: int) -> HttpResponse:
    enrolment = get_object_or_404(campaign.enrolments, pk=enrolment_id)
    set_blocked(enrolment, "block" in request.POST)
    may = "gets no more work" if enrolment.blocked_at else "is no longer blocked"
    messages.success(request, f"{enrolment.worker.external_id} {may}.")
    return redirect("hits:workers", campaign.pk)
