"""What a campaign asks."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import signed_in
from corpus_text.errors import InputError
from hits.api import serializers as shapes
from hits.api.work import OfCampaign
from hits.campaigns.ticking import listed_items, tick, with_places
from quality.models import Item
from web.serializers import valid


@extend_schema_view(list=extend_schema(parameters=[shapes.ItemFilterSerializer]))
class Items(OfCampaign):
    """The lines and passages that the campaign asks. A launch drops those that are unticked."""

    queryset = Item.objects.none()
    serializer_class = shapes.ItemSerializer

    def get_queryset(self) -> QuerySet:
        user = signed_in(self.request)
        filters = valid(shapes.ItemFilterSerializer, self.request.query_params).validated_data
        return with_places(listed_items(self.campaign, user, **filters), user)

    @extend_schema(request=shapes.TickSerializer, responses={204: None})
    @action(["POST"], detail=False)
    def tick(self, request: Request, **kwargs: Any) -> Response:
        """Tick or untick some of a draft's items."""
        campaign, given = self.campaign, valid(shapes.TickSerializer, request.data).validated_data
        items = listed_items(campaign, signed_in(request)).filter(pk__in=given["items"])
        if unknown := set(given["items"]) - set(items.values_list("pk", flat=True)):
            raise InputError(f"This campaign has no item {min(unknown)}. Nothing was changed.")
        tick(campaign, items, ticked=given["ticked"])
        return Response(status=status.HTTP_204_NO_CONTENT)
