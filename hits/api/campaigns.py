"""Creating and steering campaigns. Organisers reach only their own."""

from typing import Any, get_type_hints

from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from corpus_text.errors import InputError
from hits.api import serializers as shapes
from hits.campaigns import lifecycle
from hits.campaigns.progress import Progress, progress
from hits.kinds import kind_of
from hits.models import Campaign
from hits.money.estimates import Estimate, estimate
from hits.money.ledger import Ledger, ledger
from hits.money.restoring import reconcile
from hits.training.material import CONSENT, Training, training_of
from hits.training.statistics import campaign_report
from quality.api.serializers import PoolReportSerializer
from quality.review.reports import report_download
from web.serializers import valid


def _returns(report: type) -> Any:
    """Describe a named tuple that is sent as a JSON object."""
    fields = {name: resolve_type_hint(hint) for name, hint in get_type_hints(report).items()}
    return extend_schema(responses={200: {"type": "object", "properties": fields}})


class Campaigns(
    mixins.CreateModelMixin,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    viewsets.GenericViewSet,
):
    """A new campaign is `preparing` for a moment, and then a `draft` that can be launched."""

    permission_classes = [role_permission(Role.ORGANISER)]
    serializer_class = shapes.CampaignSerializer
    queryset = Campaign.objects.none()
    filterset_fields = ["state"]
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Campaign]:
        own = Campaign.objects.run_by(signed_in(self.request))
        return own.select_related("pool").prefetch_related("documents")

    @extend_schema(request=shapes.LaunchSerializer)
    @action(["POST"], detail=True)
    def launch(self, request: Request, pk: int) -> Response:
        """Publish a draft, with a hard budget."""
        campaign = self.get_object()
        given = valid(shapes.LaunchSerializer, request.data).validated_data
        lifecycle.launch(campaign, **given)
        return self.retrieve(request)

    @extend_schema(request=shapes.ExtendSerializer)
    @action(["POST"], detail=True)
    def extend(self, request: Request, pk: int) -> Response:
        """Change the budget, and how many answers each line should get."""
        campaign = self.get_object()
        given = valid(shapes.ExtendSerializer, request.data).validated_data
        unchanged = {"wanted": campaign.pool.wanted, "cap": campaign.pool.cap}
        lifecycle.extend(campaign, **unchanged | given)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def pause(self, request: Request, pk: int) -> Response:
        """Hand out no more work for now."""
        lifecycle.pause(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def resume(self, request: Request, pk: int) -> Response:
        """Go on after a pause."""
        lifecycle.resume(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def close(self, request: Request, pk: int) -> Response:
        """End the campaign. People in progress may finish."""
        lifecycle.close(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=shapes.ReconcileSerializer)
    @action(["POST"], detail=True)
    def reconcile(self, request: Request, pk: int) -> Response:
        """Learn what was paid and published since a backup, and let the campaign go on."""
        campaign = self.get_object()
        given = valid(shapes.ReconcileSerializer, request.data).validated_data
        files = [(file.read(), file.name) for file in given["files"]]
        reconcile(campaign, files, confirm=given["confirm"])
        return self.retrieve(request)

    @action(["GET", "PUT"], detail=True, serializer_class=shapes.MaterialSerializer)
    def material(self, request: Request, pk: int) -> Response:
        """The consent text, lessons and tests. They can be replaced until the launch."""
        campaign = self.get_object()
        if request.method == "PUT":
            new = valid(shapes.MaterialSerializer, request.data).validated_data
            lifecycle.edit_material(campaign, new["consent"], Training.from_json(new))
        return Response({"consent": campaign.consent or CONSENT} | training_of(campaign).to_json())

    @_returns(Estimate)
    @action(detail=True)
    def estimate(self, request: Request, pk: int) -> Response:
        """The cost in cents with fees, and the expected hourly pay."""
        campaign = self.get_object()
        if campaign.state == Campaign.State.PREPARING:
            raise InputError(lifecycle.NOT_READY)
        return Response(estimate(campaign)._asdict())

    @_returns(Progress)
    @action(detail=True)
    def progress(self, request: Request, pk: int) -> Response:
        """Counts, the training funnel, measured pay, and anything that is stuck."""
        return Response(progress(self.get_object())._asdict())

    @_returns(Ledger)
    @action(detail=True)
    def ledger(self, request: Request, pk: int) -> Response:
        """Totals of rewards, bonuses and fees."""
        return Response(ledger(self.get_object().payments.all())._asdict())

    @extend_schema(
        parameters=[OpenApiParameter("as", enum=["json", "csv"], default="json")],
        responses={(200, "application/json"): PoolReportSerializer, (200, "text/csv"): str},
    )
    @action(detail=True)
    def report(self, request: Request, pk: int) -> HttpResponseBase:
        """Figures on the training, verdicts, findings, confidence, outliers and judgements."""
        tables = campaign_report(self.get_object()).tables
        if request.query_params.get("as") == "csv":
            return report_download(tables, f"campaign-{pk}")
        return Response(PoolReportSerializer({"tables": tables}).data)

    @extend_schema(responses={200: dict})
    @action(detail=True)
    def results(self, request: Request, pk: int) -> Response:
        """The `summary` and `details` of a campaign of ratings, simpler words or definitions."""
        campaign = self.get_object()
        if (found := kind_of(campaign).results(campaign)) is None:
            raise Http404("This campaign's results are the crowd versions of its documents.")
        return Response(
            {
                name: [dict(zip(table.columns, row, strict=True)) for row in table.rows]
                for name, table in found._asdict().items()
            }
        )
