"""The endpoints of withdrawal."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.roles import signed_in
from documents.api.requests import ReasonSerializer
from documents.views.lookups import visible_contribution
from operations.withdrawal import service
from web.serializers import valid


class Withdraw(APIView):
    """Remove it everywhere, at once and for good. Its contributor, or a moderator."""

    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, **address: str) -> Response:
        sent = valid(ReasonSerializer, request.data).validated_data
        service.withdraw(visible_contribution(request, **address), signed_in(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)
