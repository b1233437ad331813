"""Failed jobs and personal data."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from jobs.sweeps import stalled_lanes
from operations import queues
from operations.personal_data import erase, find_person
from operations.personal_data.export import export_response
from web.serializers import valid

ADMINISTRATORS = [role_permission(Role.ADMINISTRATOR)]


class FailureSerializer(serializers.Serializer):
    queue = serializers.CharField()
    id = serializers.IntegerField()
    error = serializers.CharField()
    tries = serializers.IntegerField()
    due_at = serializers.DateTimeField()


class BacklogSerializer(serializers.Serializer):
    queue = serializers.CharField()
    rows = serializers.IntegerField()
    since = serializers.DateTimeField()


class JobsSerializer(serializers.Serializer):
    stalled = serializers.ListField(child=serializers.CharField())
    failures = FailureSerializer(many=True)
    backlogs = BacklogSerializer(many=True)


class RetrySerializer(serializers.Serializer):
    queue = serializers.CharField(required=False)
    id = serializers.IntegerField(required=False)


class RetriedSerializer(serializers.Serializer):
    retried = serializers.IntegerField()


class EraseOwnSerializer(serializers.Serializer):
    confirm = serializers.ChoiceField(["erase"])


class PersonSerializer(serializers.Serializer):
    email = serializers.EmailField(required=False)
    account = serializers.IntegerField(required=False, help_text="An account's number.")
    name = serializers.CharField(required=False, help_text="Of a researcher with no address.")
    worker = serializers.CharField(required=False, help_text="An id, or an invited person's name.")
    marketplace = serializers.CharField(required=False)


class ErasePersonSerializer(PersonSerializer):
    with_answers = serializers.BooleanField(default=False)
    keep_releases = serializers.BooleanField(
        default=False, help_text="Leave those answers in the releases that hold them."
    )


class Jobs(APIView):
    """Stalled lanes, the first failed rows of each queue, and what is waiting. Administrators."""

    permission_classes = ADMINISTRATORS

    @extend_schema(responses=JobsSerializer)
    def get(self, request: Request) -> Response:
        state = {
            "stalled": stalled_lanes(),
            "failures": queues.failures(),
            "backlogs": queues.backlogs(),
        }
        return Response(JobsSerializer(state).data)


class Retry(APIView):
    """Run failed rows again now: all, one queue's, or one. Administrators."""

    permission_classes = ADMINISTRATORS

    @extend_schema(request=RetrySerializer, responses=RetriedSerializer)
    def post(self, request: Request) -> Response:
        which = valid(RetrySerializer, request.data).validated_data
        return Response({"retried": queues.retry(**which)})


class OwnData(APIView):
    """The caller's account, and every record that is linked to it. Anyone with a token."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> StreamingHttpResponse:
        return export_response(signed_in(request))


class EraseOwn(APIView):
    """Erase the caller's account for good. Published work stays. Anyone with a token."""

    @extend_schema(request=EraseOwnSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        valid(EraseOwnSerializer, request.data)
        erase(signed_in(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ExportPerson(APIView):
    """A worker's or contributor's data. A POST keeps their name out of logs. Administrators."""

    permission_classes = ADMINISTRATORS

    @extend_schema(request=PersonSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> StreamingHttpResponse:
        who = valid(PersonSerializer, request.data).validated_data
        return export_response(find_person(**who))


class ErasePerson(APIView):
    """Erase a worker's or contributor's data for good. The ledger stays. Administrators."""

    permission_classes = ADMINISTRATORS

    @extend_schema(request=ErasePersonSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        who = valid(ErasePersonSerializer, request.data).validated_data
        how = {name: who.pop(name) for name in ("with_answers", "keep_releases")}
        erase(find_person(**who), **how)
        return Response(status=status.HTTP_204_NO_CONTENT)
