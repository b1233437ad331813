"""The leaderboard's requests and replies."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from corpus_text.limits import MAX_LINE_CHARACTERS
from evaluation.leaderboard.ratings import DEFAULT_LINES, MAX_LINES, human_scores
from evaluation.metrics import METRICS
from evaluation.models import Board, BoardLine, Entry, Output
from hits.kinds.rate import ASPECTS


class BoardSerializer(serializers.ModelSerializer):
    release = serializers.CharField()
    also_in_train = serializers.IntegerField(help_text="Lines left out, as train has them too")

    class Meta:
        model = Board
        fields = ["release", "part", "line_count", "also_in_train", "is_held_back"]


class ScoresSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            name: serializers.FloatField(allow_null=True, help_text=title)
            for name, title in METRICS.items()
        }


def _intervals(help_text: str) -> serializers.DictField:
    interval = serializers.ListField(child=serializers.FloatField())
    return serializers.DictField(child=interval, help_text=help_text)


class ReportSerializer(ScoresSerializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            "intervals": _intervals("95%, by the bootstrap. A single line has none"),
            "signature": serializers.CharField(),
        }


class GroupSerializer(serializers.Serializer):
    name = serializers.CharField()
    lines = serializers.IntegerField()
    scores = ScoresSerializer()
    intervals = _intervals("95%, by the bootstrap. A single line has none")


class RatingsSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        means = {name: serializers.FloatField(help_text=asked) for name, asked in ASPECTS.items()}
        intervals = _intervals("95%, by the bootstrap. A single line has none")
        return {**means, "lines": serializers.IntegerField(), "intervals": intervals}


class EntrySerializer(serializers.ModelSerializer):
    scores = ReportSerializer(source="report", allow_null=True, help_text="Null until scored")
    by_domain = GroupSerializer(source="breakdown.domain", many=True, default=list)
    by_level = GroupSerializer(source="breakdown.level", many=True, default=list)
    ratings = serializers.SerializerMethodField(help_text="People's mean ratings, from 1 to 5")

    class Meta:
        model = Entry
        fields = [
            *("id", "name", "description", "kind", "created_at"),
            *("scores", "by_domain", "by_level", "ratings"),
        ]

    @extend_schema_field(RatingsSerializer(allow_null=True))
    def get_ratings(self, entry: Entry) -> dict[str, Any] | None:
        return human_scores([entry]).get(entry.pk)


class NewEntrySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=80)
    description = serializers.CharField(max_length=2000, allow_blank=True, default="")
    file = serializers.FileField(required=False, help_text="One output on each line")
    outputs = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=MAX_LINE_CHARACTERS),
        required=False,
        help_text="In place of a file",
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("file" in given) == ("outputs" in given):
            raise serializers.ValidationError("Give either a file or a list of outputs.")
        return given


class OutputSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="entry.name")
    harms = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Output
        fields = ["entry", "name", "text", "is_erased", "sari", "harms", "fails"]


class BoardLineSerializer(serializers.ModelSerializer):
    document = serializers.CharField(source="line.document.name")
    line = serializers.IntegerField(source="line.number")
    references = serializers.ListField(source="shown_references", child=serializers.CharField())
    systems = OutputSerializer(source="shown_outputs", many=True)

    class Meta:
        model = BoardLine
        fields = [
            *("position", "document", "line", "domain", "level"),
            *("original", "references", "systems"),
        ]


class LineFilters(serializers.Serializer):
    failed = serializers.BooleanField(default=False, help_text="Only lines that all systems fail")


class DifferenceSerializer(serializers.Serializer):
    metric = serializers.ChoiceField(list(METRICS))
    difference = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()
    p_value = serializers.FloatField()


class EntryRatingSerializer(serializers.Serializer):
    entries = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=100)
    lines = serializers.IntegerField(min_value=1, max_value=MAX_LINES, default=DEFAULT_LINES)


class RatingCampaignSerializer(serializers.Serializer):
    campaign = serializers.IntegerField(help_text="The id of a draft, to be published")
