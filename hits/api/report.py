"""A campaign's report."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from hits.models import Campaign
from hits.training.statistics import campaign_report
from quality.api.serializers import PoolReportSerializer
from quality.reports import report_csv
from web.downloads import download


class CampaignReport(APIView):
    """Tables 5 to 9 of Pellow and Eskenazi (2014), verdicts and findings. The organiser."""

    permission_classes = [role_permission(Role.ORGANISER)]

    @extend_schema(
        parameters=[OpenApiParameter("as", enum=["json", "csv"], default="json")],
        responses={(200, "application/json"): PoolReportSerializer, (200, "text/csv"): str},
    )
    def get(self, request: Request, campaign_id: int) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign.objects.run_by(signed_in(request)), pk=campaign_id)
        tables = campaign_report(campaign)
        if request.query_params.get("as") == "csv":
            return download(report_csv(tables), f"campaign-{campaign_id}-report.csv", "text/csv")
        return Response(PoolReportSerializer({"tables": tables}).data)
