"""The caller's own account."""

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role, User
from accounts.roles import signed_in
from accounts.tokens import issue_token


class AccountSerializer(serializers.ModelSerializer):
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values))

    class Meta:
        model = User
        fields = ["name", "email", "roles", "accepted_licence_at"]


class TokenSerializer(serializers.Serializer):
    token = serializers.CharField()


class Account(generics.RetrieveAPIView):
    """Who the token belongs to. Anyone with a token."""

    serializer_class = AccountSerializer

    def get_object(self) -> User:
        return signed_in(self.request)


class RotateToken(APIView):
    """Replace the token; the old one stops working at once. Anyone with a token."""

    @extend_schema(request=None, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        return Response({"token": issue_token(signed_in(request))}, status.HTTP_201_CREATED)
