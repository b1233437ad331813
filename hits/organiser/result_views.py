"""What a campaign found. Each page is for the campaign's own organiser."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from corpus_text.spreadsheet import csv_lines
from hits.kinds import kind_of
from hits.models import Campaign
from hits.organiser.access import campaign_page
from hits.reader_studies.views import results_page
from hits.training.statistics import campaign_report
from quality.models import Pool
from quality.review.reports import report_download
from web.downloads import download
from web.paging import page_of


@campaign_page("GET")
def report(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """Tables 5 to 9 of Pellow and Eskenazi (2014)."""
    if request.GET.get("format") == "csv":
        return report_download(campaign_report(campaign).tables, f"campaign-{campaign.pk}")
    found = campaign_report(campaign, may_lag=True)
    return render(request, "hits/report.html", {"campaign": campaign, **found._asdict()})


@campaign_page("GET")
def result_tables(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    """A campaign that simplifies lines has none of these."""
    is_csv = request.GET.get("format") == "csv"
    if campaign.pool.kind == Pool.Kind.READ and not is_csv:
        return results_page(request, campaign)
    if (found := kind_of(campaign).results(campaign)) is None:
        raise Http404
    if is_csv:
        is_summary = request.GET.get("table") == "summary"
        table, ending = (found.summary, "-summary") if is_summary else (found.details, "")
        lines = csv_lines(table.columns, table.rows)
        return download(lines, f"campaign-{campaign.pk}{ending}.csv", "text/csv")
    page = page_of(request, found.details.rows)
    tables = [found.summary, found.details._replace(rows=page)]
    return render(
        request, "hits/report.html", {"campaign": campaign, "tables": tables, "page": page}
    )
