"""The shapes of the review endpoints."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from documents.models import CheckedBy
from quality.audits.drawing import MAX_SIZE, USUAL_SIZE
from quality.checking.waiting import WAITING_LABELS
from quality.checks.catalogue import CHECKS
from quality.judging import Rules
from quality.models import Appraisal, Author, Pass, Pool, Review, Study, Verdict
from quality.pools.authors import is_paused, reliability_of
from quality.review.reviews import CHOICES, MAX_DECISIONS, MAX_ID
from quality.verdicts.passes import why_pool_waits
from quality.verdicts.settling import pool_rules


class RulesSerializer(serializers.Serializer):
    """A threshold that is left out keeps its value."""

    def get_fields(self) -> dict[str, serializers.Field]:
        made: dict[str, serializers.Field] = {}
        for rule in Rules.thresholds():
            about = rule.metadata
            shared = {"required": False, "help_text": about["help"]}
            if rule.type is bool:
                made[rule.name] = serializers.BooleanField(**shared)
            else:
                number = serializers.IntegerField if rule.type is int else serializers.FloatField
                made[rule.name] = number(min_value=about["min"], max_value=about["max"], **shared)
        return made

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if unknown := self.initial_data.keys() - self.fields.keys():
            raise serializers.ValidationError(f"Unknown rules: {sorted(unknown)!a}.")
        return attrs


class PassSerializer(serializers.ModelSerializer):
    class Meta:
        model = Pass
        fields = ["done", "total"]


class PoolSerializer(serializers.ModelSerializer):
    held = serializers.IntegerField(help_text="Answers that wait for a person.")
    rules = serializers.SerializerMethodField()
    judging = PassSerializer(
        source="current_pass", allow_null=True, help_text="Lines judged so far, while a job runs."
    )
    waiting = serializers.SerializerMethodField(help_text="Why answers cannot be judged just now.")
    learned_from = serializers.IntegerField(
        source="fit_in_use.decisions",
        allow_null=True,
        help_text="How many decisions its own fit rests on. Null while it uses the shipped fit.",
    )

    class Meta:
        model = Pool
        fields = [
            *("id", "name", "kind", "checking", "is_sample", "created_at", "held", "rules"),
            *("judging", "waiting", "learned_from"),
        ]

    def get_waiting(self, pool: Pool) -> str | None:
        return why_pool_waits(pool) or None

    @extend_schema_field(RulesSerializer)
    def get_rules(self, pool: Pool) -> dict[str, Any]:
        return pool_rules(pool).to_json()


class AuthorSerializer(serializers.ModelSerializer):
    reliability = serializers.SerializerMethodField(
        help_text="The accepted share (`rate`) and its 95% interval (`low`, `high`)."
    )
    is_paused = serializers.SerializerMethodField()

    class Meta:
        model = Author
        fields = ["pseudonym", "judged", "accepted", "reliability", "paused", "is_paused"]
        read_only_fields = ["pseudonym", "judged", "accepted"]
        extra_kwargs = {
            "paused": {"help_text": "A person's choice. Null leaves it to reliability."}
        }

    def get_reliability(self, author: Author) -> dict[str, float]:
        return reliability_of(author)._asdict()

    def get_is_paused(self, author: Author) -> bool:
        return is_paused(author)


class AppraisalSerializer(serializers.ModelSerializer):
    class Meta:
        model = Appraisal
        fields = ["validity", "vocabulary", "grammar", "length", "is_sampled"]
        read_only_fields = ["is_sampled"]


class AnswerFindingSerializer(serializers.Serializer):
    check = serializers.CharField()
    message = serializers.CharField()
    words = serializers.ListField(child=serializers.CharField())


class JudgedAnswerSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk")
    item = serializers.IntegerField(source="answer.item_id", help_text="Peers share an item.")
    original = serializers.CharField(source="answer.item.text")
    answer = serializers.CharField(source="answer.text")
    ratings = serializers.JSONField(source="answer.ratings", allow_null=True)
    author = serializers.SerializerMethodField()
    confidence = serializers.IntegerField(source="answer.confidence", allow_null=True)
    seconds = serializers.FloatField(source="answer.seconds", allow_null=True)
    first_key_seconds = serializers.FloatField(source="answer.first_key_seconds", allow_null=True)
    corrections = serializers.IntegerField(source="answer.corrections", allow_null=True)
    away_seconds = serializers.FloatField(source="answer.away_seconds", allow_null=True)
    verdict = serializers.ChoiceField(Verdict.State.choices, source="state")
    verdict_of_checks = serializers.ChoiceField(Verdict.State.choices, source="checked")
    checked_by = serializers.ChoiceField(CheckedBy.values, help_text="Whose word the verdict is.")
    decision = serializers.ChoiceField(
        Review.Decision.choices, allow_null=True, help_text="A person's latest."
    )
    findings = serializers.SerializerMethodField()
    meaning = serializers.FloatField(allow_null=True)
    signature = serializers.CharField(allow_null=True, help_text="What examined it.")
    is_best = serializers.BooleanField(help_text="Of the accepted answers to its item.")
    fixes = serializers.IntegerField(
        source="answer.mends_id", allow_null=True, help_text="The answer that it is a fix of."
    )
    fixed_by = serializers.CharField(source="answer.author.user", allow_null=True)
    appraisal = AppraisalSerializer(source="answer.appraisal", allow_null=True)

    def get_author(self, verdict: Verdict) -> str | None:
        author = verdict.answer.author
        return None if author.is_unknown else author.pseudonym

    @extend_schema_field(AnswerFindingSerializer(many=True))
    def get_findings(self, verdict: Verdict) -> list[dict[str, Any]]:
        return [{"check": c, "message": m, "words": words} for c, m, words in verdict.findings]


class AnswerFilterSerializer(serializers.Serializer):
    verdict = serializers.ChoiceField(Verdict.State.choices, required=False)
    check = serializers.ChoiceField(list(CHECKS), required=False)
    waiting = serializers.ChoiceField(list(WAITING_LABELS.items()), required=False)
    author = serializers.CharField(required=False, help_text="A pseudonym.")


class ReviewSerializer(serializers.Serializer):
    answers = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID),
        min_length=1,
        max_length=MAX_DECISIONS,
    )
    decision = serializers.ChoiceField(
        [choice.value for choice in CHOICES],
        help_text="`best` puts an accepted answer first on its line. `undone` takes back that or a "
        "fix, and otherwise hands the answers back to the checks.",
    )


class AuditSerializer(serializers.Serializer):
    size = serializers.IntegerField(min_value=1, max_value=MAX_SIZE, default=USUAL_SIZE)


class FixSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="The answer as it should read.")


class MoveSerializer(serializers.Serializer):
    before = serializers.ChoiceField(Verdict.State.choices)
    after = serializers.ChoiceField(Verdict.State.choices)
    answers = serializers.IntegerField()


class RulesPreviewSerializer(serializers.Serializer):
    total = serializers.IntegerField()
    tried = serializers.IntegerField(help_text="In a large pool, a random sample of the total.")
    decided_by_people = serializers.IntegerField()
    moves = MoveSerializer(many=True)
    examples = serializers.ListField(child=serializers.IntegerField(), help_text="Answers' ids.")


class ReportFigureSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.FloatField(allow_null=True)


class ReportTableSerializer(serializers.Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField()
    rows = ReportFigureSerializer(many=True)


class PoolReportSerializer(serializers.Serializer):
    tables = ReportTableSerializer(many=True)


class StudySerializer(serializers.ModelSerializer):
    file = serializers.FileField(write_only=True)

    class Meta:
        model = Study
        fields = [
            *("id", "file", "name", "original_column", "answer_column"),
            *("state", "problem", "pool"),
        ]
        read_only_fields = ["state", "problem", "pool"]
        extra_kwargs = {"name": {"required": False}}
