"""The endpoints of withdrawal."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from documents.views.lookups import visible_contribution
from operations.models import Withdrawal
from operations.withdrawal import service
from operations.withdrawal.consequences import consequences, copies_to_withdraw, needs_moderator
from operations.withdrawal.forms import READERS_OF_REASON
from web.serializers import valid

MODERATORS = [role_permission(Role.MODERATOR)]


def _flag(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=help_text)


def _names(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class ScopeSerializer(serializers.Serializer):
    keep_corrections = _flag("Withdraw this superseded copy and older ones, not its corrections.")


class NewWithdrawalSerializer(ScopeSerializer):
    reason = serializers.CharField(help_text=READERS_OF_REASON)
    keep_releases = _flag("For moderators: hide it from the live corpus, and erase nothing.")
    erase_answers = _flag("Of a crowd version: erase its answers, and do not only exclude them.")


class ConsequencesSerializer(serializers.Serializer):
    documents = _names("The published copies that go.")
    unpublished_documents = serializers.IntegerField()
    versions = serializers.IntegerField()
    answers = serializers.IntegerField(help_text="Excluded if `is_crowd`, and otherwise erased.")
    is_crowd = serializers.BooleanField()
    campaigns = serializers.IntegerField(help_text="Open campaigns that lose lines.")
    releases = _names("Those that are pulled.")
    entries = serializers.IntegerField(help_text="On those releases' leaderboards.")


class ForecastSerializer(ConsequencesSerializer):
    needs_moderator = serializers.BooleanField(help_text="Until one confirms, it is only hidden.")


class RecordedWithdrawalSerializer(serializers.ModelSerializer):
    title = serializers.CharField(source="subject.title")
    reason = serializers.CharField(source="subject.reason")
    still_to_go = serializers.SerializerMethodField(help_text="Null once it is settled.")

    class Meta:
        model = Withdrawal
        fields = ["id", "title", "reason", "state", "created_at", "decided_at", "still_to_go"]

    @extend_schema_field(ConsequencesSerializer(allow_null=True))
    def get_still_to_go(self, withdrawal: Withdrawal) -> dict[str, Any] | None:
        going = service.still_to_go(withdrawal)
        return ConsequencesSerializer(going).data if going else None


class WithdrawalDecisionSerializer(serializers.Serializer):
    decision = serializers.ChoiceField(list(service.DECISIONS))


class Withdraw(APIView):
    @extend_schema(parameters=[ScopeSerializer], responses=ForecastSerializer)
    def get(self, request: Request, **address: str) -> Response:
        """What would go if it were withdrawn. Its contributor, or a moderator."""
        subject, user = visible_contribution(request, **address), signed_in(request)
        service.check_may_withdraw(subject, user)
        scope = valid(ScopeSerializer, request.query_params).validated_data
        going = consequences(copies_to_withdraw(subject, **scope))
        waits = needs_moderator(subject, user, going.releases)
        return Response(ForecastSerializer(going._asdict() | {"needs_moderator": waits}).data)

    @extend_schema(request=NewWithdrawalSerializer, responses={204: None})
    def post(self, request: Request, **address: str) -> Response:
        """Hide it at once, in every copy, and have it erased. Its contributor, or a moderator.

        A contributor's withdrawal pulls no release until a moderator confirms it.
        """
        sent = valid(NewWithdrawalSerializer, request.data).validated_data
        service.withdraw(visible_contribution(request, **address), signed_in(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Withdrawals(ListAPIView):
    """The record of withdrawals. Those that are `waiting` need a decision. Moderators."""

    permission_classes = MODERATORS
    serializer_class = RecordedWithdrawalSerializer
    queryset = Withdrawal.objects.select_related("document", "version")
    filter_backends = ()


class DecideWithdrawal(APIView):
    """Pull its releases and erase it, keep its releases, or put it back. Moderators."""

    permission_classes = MODERATORS

    @extend_schema(request=WithdrawalDecisionSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        withdrawal = get_object_or_404(Withdrawal, pk=id)
        sent = valid(WithdrawalDecisionSerializer, request.data).validated_data
        service.decide(withdrawal, signed_in(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)
