"""What a campaign found. Each page is for the campaign's own organiser."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from corpus_text.spreadsheet import csv_lines
from hits.kinds import kind_of
from hits.models import Campaign
from hits.organiser.access import campaign_page
from hits.training.statistics import campaign_report
from quality.reports import report_download
from web.downloads import download
from web.paging import page_of


@campaign_page("GET")
def report(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """Tables 5 to 9 of Pellow and Eskenazi (2014)."""
    tables = campaign_report(campaign)
    if request.GET.get("format") == "csv":
        return report_download(tables, f"campaign-{campaign.pk}")
    return render(request, "hits/report.html", {"campaign": campaign, "tables": tables})


@campaign_page("GET")
def result_tables(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """Only a campaign of ratings, simpler words or definitions has these."""
    if (found := kind_of(campaign).results(campaign)) is None:
        raise Http404
    if request.GET.get("format") == "csv":
        lines = csv_lines(found.details.columns, found.details.rows)
        return download(lines, f"campaign-{campaign.pk}.csv", "text/csv")
    page = page_of(request, found.details.rows)
    tables = [found.summary, found.details._replace(rows=page)]
    return render(
        request, "hits/report.html", {"campaign": campaign, "tables": tables, "page": page}
    )
