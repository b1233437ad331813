"""Setting up reader studies. A study's id is its campaign's, which is launched like any other."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Role
from accounts.roles import role_permission, signed_in
from corpus_text.errors import InputError
from hits.api.serializers import CampaignSerializer
from hits.models import Campaign, Passage, PassageText
from hits.models.campaigns import MAX_ANSWERS_PER_LINE
from hits.reader_studies import design, results
from hits.reader_studies.drafts import draft_questions
from hits.reader_studies.questions import LineRange, NewQuestion, checked_question, read_questions
from quality.models import Pool
from web.serializers import valid


class ArmSerializer(serializers.Serializer):
    document = serializers.CharField(source="version.document.name")
    version = serializers.CharField(source="version.slug")
    name = serializers.CharField(
        max_length=200,
        default="",
        help_text="Those that share one count as one. Default: its title.",
    )


class ReaderStudySerializer(CampaignSerializer):
    wanted = serializers.IntegerField(
        source="pool.wanted",
        min_value=2,
        max_value=MAX_ANSWERS_PER_LINE,
        required=False,
        help_text="Readers for each passage, over all its versions.",
    )
    versions = ArmSerializer(source="reader_study.arms", many=True)
    detectable_gain = serializers.SerializerMethodField(
        help_text="In the share right, with 80% power. Null if the study is too small for any."
    )

    class Meta:
        model = Campaign
        read_only_fields = ["id", "state"]
        fields = [
            *(*read_only_fields, "name", "versions", "wanted", "detectable_gain", "marketplace"),
            *("marketplace_settings", "currency", "reward_cents", "hits_per_visit"),
            *("seat_minutes", "approve_after_hours"),
        ]

    def get_detectable_gain(self, campaign: Campaign) -> float | None:
        return design.detectable_gain(campaign.reader_study)

    def create(self, validated_data: dict[str, Any]) -> Campaign:
        user, versions = signed_in(self.context["request"]), {}
        for arm in validated_data.pop("reader_study")["arms"]:
            name, slug = arm["version"]["document"]["name"], arm["version"]["slug"]
            version = design.testable_versions(user).filter(document__name=name, slug=slug).first()
            if version is None:
                raise InputError(f"No published version “{name}/{slug}” is open to you.")
            versions[version] = arm["name"]
        chosen = validated_data.pop("pool") | validated_data
        return design.create_study(user, versions=versions, **chosen).campaign


class PassageQuestionSerializer(serializers.Serializer):
    text = serializers.CharField()
    right = serializers.CharField()
    wrong = serializers.ListField(child=serializers.CharField(), max_length=10)


class PassageTextSerializer(serializers.Serializer):
    name = serializers.CharField()
    lines = serializers.SerializerMethodField()
    uncovered = serializers.IntegerField(help_text="Lines that stay in the original's words.")

    def get_lines(self, text: PassageText) -> list[str]:
        return [line.text for line in text.written()]


class StudyPassageSerializer(serializers.Serializer):
    document = serializers.CharField(source="document.name")
    first_line = serializers.IntegerField(source="first", min_value=1, max_value=10**8)
    last_line = serializers.IntegerField(source="last", min_value=1, max_value=10**8)
    questions = serializers.ListField(
        source="asked", child=PassageQuestionSerializer(), max_length=design.MAX_QUESTIONS
    )
    texts = serializers.SerializerMethodField()
    drafts = serializers.SerializerMethodField(help_text="Questions to edit and send back.")

    @extend_schema_field(PassageTextSerializer(many=True))
    def get_texts(self, passage: Any) -> Any:
        return PassageTextSerializer(passage.showable_texts, many=True).data

    @extend_schema_field(PassageQuestionSerializer(many=True))
    def get_drafts(self, passage: Passage) -> Any:
        return PassageQuestionSerializer(draft_questions(passage.original()), many=True).data


class StudyPassagesSerializer(serializers.Serializer):
    passages = serializers.ListField(
        child=StudyPassageSerializer(), required=False, max_length=design.MAX_PASSAGES
    )
    table = serializers.CharField(
        write_only=True, required=False, help_text="CSV of questions, in place of `passages`."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[LineRange, list[NewQuestion]]:
        if len(attrs) != 1:
            raise serializers.ValidationError("Give either passages or table.")
        if "table" in attrs:
            return read_questions(attrs["table"].encode(), "table")
        given: dict[LineRange, list[NewQuestion]] = {}
        for one in attrs["passages"]:
            lines = LineRange(one["document"]["name"], one["first"], one["last"])
            given.setdefault(lines, []).extend(checked_question(**asked) for asked in one["asked"])
        return given


class HarderQuestionSerializer(serializers.Serializer):
    document = serializers.CharField(source="question.passage.document.name")
    first_line = serializers.IntegerField(source="question.passage.first")
    question = serializers.CharField(source="question.text")
    version = serializers.CharField(source="counts.version")
    original_right = serializers.IntegerField(source="counts.original_right")
    original_readers = serializers.IntegerField(source="counts.original_readers")
    right = serializers.IntegerField(source="counts.right")
    readers = serializers.IntegerField(source="counts.readers")
    is_clear = serializers.BooleanField(source="counts.is_clear")
    mistake = serializers.CharField(help_text="The wrong option that was picked most.")


class ReaderStudies(mixins.CreateModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    """A new study is a draft. Give it passages, and then launch it as a campaign."""

    permission_classes = [role_permission(Role.ORGANISER)]
    serializer_class = ReaderStudySerializer
    queryset = Campaign.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Campaign]:
        own = Campaign.objects.run_by(signed_in(self.request))
        return own.filter(pool__kind=Pool.Kind.READ).select_related("pool")

    @action(["GET", "PUT"], detail=True, serializer_class=StudyPassagesSerializer)
    def passages(self, request: Request, pk: int) -> Response:
        """The passages with their questions. They can all be replaced until the launch."""
        study = self.get_object().reader_study
        if request.method == "PUT":
            given = valid(StudyPassagesSerializer, request.data).validated_data
            design.set_passages(study, given, only=True)
        texts = PassageText.objects.showable().select_related("arm").prefetch_related("lines")
        parts = "questions", Prefetch("texts", texts, "showable_texts")
        quotable = Passage.objects.quotable(study).select_related("document")
        passages = quotable.prefetch_related(*parts)
        return Response(StudyPassagesSerializer({"passages": passages}).data)

    @extend_schema(responses=HarderQuestionSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def harder(self, request: Request, pk: int) -> Response:
        """The questions that a version made harder. The campaign's `results` has the rest."""
        found = results.made_harder(self.get_object().reader_study)
        return Response(HarderQuestionSerializer(found, many=True).data)
