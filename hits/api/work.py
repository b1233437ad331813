"""A campaign's workers, their visits and the payments for them. For its own organiser."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from hits.api import serializers as shapes
from hits.campaigns.comments import with_shown_comments
from hits.marketplaces.matching import match_export
from hits.marketplaces.syncing import dismiss
from hits.models import Campaign, Enrolment, Listing, Payment, Payout, Visit
from hits.money import approval, disputes
from hits.money.payouts import LISTS, create_payout, payout_download
from hits.money.sending import retry_failed, settle
from hits.work.enrolments import invite, set_blocked
from web.downloads import download
from web.serializers import valid


class OfCampaign(mixins.ListModelMixin, viewsets.GenericViewSet):
    permission_classes = [role_permission(Role.ORGANISER)]
    lookup_value_converter = "int"

    @property
    def campaign(self) -> Campaign:
        own = Campaign.objects.run_by(signed_in(self.request))
        return get_object_or_404(own, pk=self.kwargs["campaign_id"])

    def get_queryset(self) -> QuerySet:
        return super().get_queryset().filter(campaign=self.campaign)


class Workers(OfCampaign):
    """Everyone who was invited to the campaign, or has arrived."""

    queryset = Enrolment.objects.select_related("worker", "author", "invitation")
    serializer_class = shapes.WorkerSerializer

    @extend_schema(
        request=shapes.InviteSerializer, responses={201: shapes.WorkerSerializer(many=True)}
    )
    @action(["POST"], detail=False, pagination_class=None, filter_backends=[])
    def invite(self, request: Request, **kwargs: Any) -> Response:
        """Make invitation links, each for one person."""
        made = invite(self.campaign, **valid(shapes.InviteSerializer, request.data).validated_data)
        invited = self.get_queryset().filter(invitation__in=made).order_by("pk")
        return Response(self.get_serializer(invited, many=True).data, status.HTTP_201_CREATED)

    @extend_schema(request=shapes.BlockSerializer)
    @action(["POST"], detail=True)
    def block(self, request: Request, **kwargs: Any) -> Response:
        """Revoke or restore a worker's access."""
        enrolment = self.get_object()
        set_blocked(enrolment, **valid(shapes.BlockSerializer, request.data).validated_data)
        return Response(self.get_serializer(enrolment).data)


class Visits(OfCampaign):
    """Units of paid work, with their times and comments."""

    queryset = Visit.objects.select_related("enrolment__worker").prefetch_related(
        Prefetch("assignments", with_shown_comments())
    )
    serializer_class = shapes.VisitSerializer
    filterset_fields = ["state"]

    @extend_schema(request=None, responses={202: None})
    @action(["POST"], detail=False, url_path="approve-all")
    def approve_all(self, request: Request, **kwargs: Any) -> Response:
        """Approve all submitted work, in the next few seconds."""
        approval.approve_all_soon(self.campaign)
        return Response(status=status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def approve(self, request: Request, **kwargs: Any) -> Response:
        """Approve submitted work now. A repeat changes nothing."""
        approval.approve_now(self.get_object())
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=shapes.RefusalSerializer)
    @action(["POST"], detail=True)
    def refuse(self, request: Request, **kwargs: Any) -> Response:
        """Refuse to pay, with a reason that the worker will read."""
        approval.refuse(
            self.get_object(), **valid(shapes.RefusalSerializer, request.data).validated_data
        )
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def dismiss(self, request: Request, **kwargs: Any) -> Response:
        """Give up on finished work that its marketplace has not confirmed, and free its place."""
        dismiss(self.get_object())
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=shapes.RefusalSerializer)
    @action(["POST"], detail=True, url_path="ask-to-return")
    def ask_to_return(self, request: Request, **kwargs: Any) -> Response:
        """On Prolific, ask the worker to return the submission, and take it off the timer."""
        visit = self.get_object()
        disputes.ask_to_return(
            visit, **valid(shapes.RefusalSerializer, request.data).validated_data
        )
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=shapes.ResolveSerializer)
    @action(["POST"], detail=True)
    def resolve(self, request: Request, **kwargs: Any) -> Response:
        """Say whether a reward in a payout file was paid, when the platform says not."""
        visit = self.get_object()
        disputes.resolve(visit, **valid(shapes.ResolveSerializer, request.data).validated_data)
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=shapes.ExportSerializer, responses=shapes.MatchSerializer)
    @action(["POST"], detail=False, parser_classes=[MultiPartParser])
    def match(self, request: Request, **kwargs: Any) -> Response:
        """Confirm the visits that a link-based platform's export lists."""
        campaign = self.campaign
        file = valid(shapes.ExportSerializer, request.data).validated_data["file"]
        return Response(match_export(campaign, file.read(), file.name)._asdict())

    @extend_schema(request=shapes.BonusSerializer, responses={201: shapes.PaymentSerializer})
    @action(["POST"], detail=True)
    def bonus(self, request: Request, **kwargs: Any) -> Response:
        """Grant a bonus."""
        payment = approval.grant_bonus(
            self.get_object(), **valid(shapes.BonusSerializer, request.data).validated_data
        )
        return Response(shapes.PaymentSerializer(payment).data, status.HTTP_201_CREATED)


class Payments(OfCampaign):
    """The campaign's ledger, row by row."""

    queryset = Payment.objects.select_related("visit__enrolment__worker")
    serializer_class = shapes.PaymentSerializer
    filterset_fields = ["state", "kind"]

    @extend_schema(request=shapes.SettleSerializer)
    @action(["POST"], detail=True)
    def settle(self, request: Request, **kwargs: Any) -> Response:
        """Mark paid, send again or cancel a payment that failed or is in doubt."""
        settle(self.get_object(), **valid(shapes.SettleSerializer, request.data).validated_data)
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None, responses={202: None})
    @action(["POST"], detail=False, url_path="retry-failed")
    def retry_failed(self, request: Request, **kwargs: Any) -> Response:
        """Send every failed payment again, in the next few seconds."""
        retry_failed(self.campaign)
        return Response(status=status.HTTP_202_ACCEPTED)


class Listings(OfCampaign):
    """What is on offer at the marketplace: HITs on Mechanical Turk, or a study on Prolific."""

    queryset = Listing.objects.all()
    serializer_class = shapes.ListingSerializer
    filterset_fields = ["state"]


class Payouts(OfCampaign):
    """Files of payments that the organiser makes by hand."""

    queryset = Payout.objects.all()
    serializer_class = shapes.PayoutSerializer

    @extend_schema(request=None)
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Move every waiting payment into a new payout."""
        payout = create_payout(self.campaign)
        return Response(self.get_serializer(payout).data, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[OpenApiParameter("list", enum=list(LISTS))], responses={(200, "text/csv"): str}
    )
    def retrieve(self, request: Request, **kwargs: Any) -> HttpResponseBase:
        """The payout as CSV, or one of its lists for a platform's or a bank's bulk form."""
        chosen = payout_download(self.get_object(), request.query_params.get("list"))
        return download(*chosen, "text/csv")
