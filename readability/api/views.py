"""The endpoint that scores a text."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from readability.levels import CEFR_BANDS
from readability.measures import MEASURES
from readability.pasted import MAX_CHARACTERS, score_pasted


class TextToScoreSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_CHARACTERS)
    one_per_line = serializers.BooleanField(default=False, help_text="Keep its lines as they are.")


class ScoredLineSerializer(serializers.Serializer):
    text = serializers.CharField()
    kind = serializers.CharField()
    level = serializers.FloatField(allow_null=True, help_text="Difficulty, on the grade scale.")
    band = serializers.ChoiceField(CEFR_BANDS, allow_null=True)
    advice = serializers.ListField(
        child=serializers.CharField(), help_text="Why the line is hard, and what to do."
    )


class ScoredTextSerializer(serializers.Serializer):
    sentences = serializers.IntegerField()
    words = serializers.IntegerField()
    too_short = serializers.BooleanField(help_text="If so, the formulas and levels are null.")
    signature = serializers.CharField(help_text="Scores with one signature can be compared.")
    lines = ScoredLineSerializer(many=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        measures: dict[str, serializers.Field] = {
            name: serializers.FloatField(allow_null=True, help_text=info.description)
            for name, info in MEASURES.items()
        }
        return measures | super().get_fields()


class ScoreText(APIView):
    """Score a text, and each of its lines. Nothing is stored. Anyone."""

    permission_classes = [AllowAny]
    rate_scope = "score"

    @extend_schema(request=TextToScoreSerializer, responses=ScoredTextSerializer)
    def post(self, request: Request) -> Response:
        given = TextToScoreSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        result = score_pasted(**given.validated_data)
        return Response(ScoredTextSerializer(result._asdict() | asdict(result.scores)).data)
