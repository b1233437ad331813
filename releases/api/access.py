"""Asking for access, and seeing who has."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.licence import DATA_LICENCE, has_accepted_licence
from accounts.models import Role
from accounts.roles import role_permission
from releases.access import grant_access, usage
from releases.models import AccessRequest, Download
from web.serializers import valid


class AccessSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200, help_text="Your name or affiliation")
    intended_use = serializers.CharField(max_length=2000)
    accept_licence = serializers.BooleanField(default=False, help_text=DATA_LICENCE)


class GrantSerializer(serializers.Serializer):
    token = serializers.CharField(allow_null=True, help_text="Shown once. Null if you have one.")
    accepted_licence = serializers.BooleanField()


class UsageSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="affiliation")
    accepted_licence_at = serializers.DateTimeField(
        source="user.accepted_licence_at", allow_null=True
    )
    download_count = serializers.IntegerField()
    last_download_at = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = AccessRequest
        fields = [
            *("id", "name", "intended_use", "created_at", "accepted_licence_at"),
            *("download_count", "last_download_at"),
        ]


class DownloadSerializer(serializers.ModelSerializer):
    class Meta:
        model = Download
        fields = ["access", "file", "filters", "created_at"]


class Access(APIView):
    """Say who you are and what the data is for, and get a token. Anyone."""

    permission_classes = [AllowAny]
    rate_scope = "sign_up"

    @extend_schema(request=AccessSerializer, responses={201: GrantSerializer})
    def post(self, request: Request) -> Response:
        given = valid(AccessSerializer, request.data)
        user, token = grant_access(request.user, **given.validated_data)
        body = {"token": token, "accepted_licence": has_accepted_licence(user)}
        return Response(body, status.HTTP_201_CREATED, headers={"Cache-Control": "no-store"})


class Usage(generics.ListAPIView):
    """Who uses the corpus, and for what. Administrators."""

    permission_classes = [role_permission(Role.ADMINISTRATOR)]
    serializer_class = UsageSerializer

    def get_queryset(self) -> QuerySet[AccessRequest]:
        return usage()


class Downloads(generics.ListAPIView):
    """Every download, with the id of the access request behind it. Administrators."""

    permission_classes = [role_permission(Role.ADMINISTRATOR)]
    serializer_class = DownloadSerializer
    queryset = Download.objects.all()
