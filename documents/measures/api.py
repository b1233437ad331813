"""Measures and their scores, by API."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import signed_in
from documents.api.moderation import IsModerator
from documents.api.requests import PublicationSerializer
from documents.api.serializers import StoredScoreSerializer
from documents.catalogue.queries import of_published
from documents.measures import registry
from documents.measures.forms import SIGNATURE_HELP
from documents.measures.score_tables import read_uploaded_scores
from documents.measures.scores import MAX_SCORES, NewScore, add_scores
from documents.models import Measure
from documents.publishing import moderation
from web.serializers import valid


class MeasureSerializer(serializers.ModelSerializer):
    name = serializers.CharField(
        max_length=60, required=False, help_text="Permanent. By default, made from the title."
    )

    class Meta:
        model = Measure
        fields = [
            "name",
            "title",
            "description",
            "references",
            "is_computed",
            "state",
            "added_at",
            "mark",
        ]
        read_only_fields = ["is_computed", "state"]
        extra_kwargs = {
            name: {"max_length": registry.MAX_TEXT_CHARACTERS}
            for name in ("description", "references")
        }


class NewScoreSerializer(serializers.Serializer):
    document = serializers.CharField(help_text="A published document's name.")
    version = serializers.CharField(
        default="", allow_blank=True, allow_null=True, help_text="Its slug. None for the original."
    )
    value = serializers.FloatField()
    signature = serializers.CharField(default="", allow_blank=True, help_text=SIGNATURE_HELP)


class NewScoresSerializer(serializers.Serializer):
    scores = serializers.ListField(child=NewScoreSerializer(), min_length=1, max_length=MAX_SCORES)
    signature = serializers.CharField(default="", help_text="For scores with none of their own.")


class ScoreTableSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="Columns: document, value, [version], [signature].")
    signature = serializers.CharField(default="", help_text="For rows with none of their own.")


class ScoresSavedSerializer(serializers.Serializer):
    saved = serializers.IntegerField()
    without_score = serializers.IntegerField(help_text="Rows of a table that were skipped.")


class MeasureDecisionSerializer(PublicationSerializer):
    reason = serializers.CharField(default="", help_text="For a rejection.")
    state = serializers.ChoiceField([Measure.State.PUBLISHED.value, Measure.State.REJECTED.value])


class Measures(mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    """Readability measures. Anyone sees the published ones, and can register one with a token.

    Its contributor or a moderator may delete one that is not published.
    """

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = MeasureSerializer
    queryset = Measure.objects.none()
    filterset_fields = ["state", "is_computed"]
    lookup_field = "name"
    lookup_value_converter = "slug"
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[Measure]:
        return registry.measures_visible_to(self.request.user)

    def perform_create(self, serializer: Any) -> None:
        user = signed_in(self.request)
        serializer.instance = registry.register_measure(user, **serializer.validated_data)

    def perform_destroy(self, instance: Measure) -> None:
        registry.delete_measure(signed_in(self.request), instance)

    def _given(self, shape: type[serializers.Serializer]) -> tuple[Measure, dict[str, Any]]:
        measure = self.get_object()
        registry.check_may_change(signed_in(self.request), measure)
        return measure, valid(shape, self.request.data).validated_data

    @extend_schema(request=MeasureDecisionSerializer)
    @action(["POST"], detail=True, permission_classes=[IsModerator])
    def decide(self, request: Request, name: str) -> Response:
        """Publish or reject a contributed measure. Moderators."""
        measure, given = self._given(MeasureDecisionSerializer)
        mark = given.get("mark", "")
        if given["state"] == Measure.State.PUBLISHED != measure.state:
            moderation.publish(
                measure, signed_in(request), accept_flags=given["accept_flags"], mark=mark
            )
        elif given["state"] != measure.state:
            moderation.reject(measure, signed_in(request), given["reason"], mark)
        return Response(self.get_serializer(measure).data)

    @extend_schema(responses=StoredScoreSerializer(many=True))
    @action(detail=True, filter_backends=[], parser_classes=[JSONParser])
    def scores(self, request: Request, name: str) -> Response:
        """A measure's scores. Anyone who may see the measure."""
        scores = of_published(self.get_object().scores.all()).select_related("document", "version")
        page = self.paginate_queryset(scores)
        return self.get_paginated_response(StoredScoreSerializer(page, many=True).data)

    @extend_schema(request=NewScoresSerializer, responses=ScoresSavedSerializer)
    @scores.mapping.post
    def add(self, request: Request, name: str) -> Response:
        """Add or replace scores: all of them, or none. The contributor, or a moderator."""
        measure, given = self._given(NewScoresSerializer)
        scores = [
            NewScore(f"Score {number}", **score | {"version": score["version"] or ""})
            for number, score in enumerate(given["scores"], 1)
        ]
        saved = add_scores(signed_in(request), measure, scores, given["signature"])
        return Response({"saved": saved, "without_score": 0})

    @extend_schema(request=ScoreTableSerializer, responses=ScoresSavedSerializer)
    @action(["POST"], detail=True, url_path="scores/table", parser_classes=[MultiPartParser])
    def table(self, request: Request, name: str) -> Response:
        """Add or replace scores from CSV, TSV or a workbook. The contributor, or a moderator."""
        measure, given = self._given(ScoreTableSerializer)
        scores, without_score = read_uploaded_scores(given["file"])
        saved = add_scores(signed_in(request), measure, scores, given["signature"])
        return Response({"saved": saved, "without_score": without_score})
