"""A campaign's report: Tables 5 to 9 of Pellow and Eskenazi (2014)."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from hits.models import Campaign
from hits.organiser.access import campaign_page
from hits.training.statistics import campaign_report
from quality.reports import report_csv
from web.downloads import download


@campaign_page("GET")
def report(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """The campaign's organiser."""
    tables = campaign_report(campaign)
    if request.GET.get("format") == "csv":
        return download(report_csv(tables), f"campaign-{campaign.pk}-report.csv", "text/csv")
    return render(request, "hits/report.html", {"campaign": campaign, "tables": tables})
