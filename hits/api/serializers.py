"""Campaigns and what belongs to them, as the API gives and takes them."""

from typing import Any

from django.core.validators import MinValueValidator
from rest_framework import serializers

from accounts.roles import signed_in
from documents.models import Document
from hits.campaigns import lifecycle
from hits.kinds.define import definition_items
from hits.marketplaces import MARKETPLACES
from hits.models import Assignment, Campaign, Enrolment, Listing, Payment, Payout, Visit
from hits.models.campaigns import MAX_ANSWERS_PER_LINE, MAX_BUDGET_CENTS, MAX_PAYMENT_CENTS
from hits.training.material import TEST_INSTRUCTIONS
from hits.work.enrolments import MAX_INVITATIONS_AT_ONCE, entry_link, invitation_link
from quality.judging import Rules
from quality.models import Pool
from quality.pools.authors import is_paused
from quality.review.reviews import MAX_ID


def _asked(source: str, help_text: str) -> serializers.IntegerField:
    """Replies share its description, so the least that may be sent is no part of that."""

    def at_least_one(value: int) -> None:
        MinValueValidator(1)(value)

    return serializers.IntegerField(
        source=source,
        required=False,
        max_value=MAX_ANSWERS_PER_LINE,
        validators=[at_least_one],
        help_text=f"{help_text} Send 1 or more. The demo's campaign of sample answers has 0.",
    )


def _answers(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ANSWERS_PER_LINE, **kwargs)


class DocumentNames(serializers.ListField):
    """Finds them all at once, where a related field would make a query for each."""

    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> list[Document]:
        names = super().to_internal_value(data)
        readable = Document.objects.readable_by(self.context["request"].user).published()
        found = readable.in_bulk(names, field_name="name")
        if missing := [name for name in names if name not in found]:
            raise serializers.ValidationError(
                f"No published document named “{missing[0]}” is open to you. Check the name in the "
                "catalogue. A restricted document needs the data licence."
            )
        return list(found.values())

    def to_representation(self, documents: Any) -> list[str]:
        return [document.name for document in documents.all()]


class CampaignSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="pool.name", max_length=200)
    kind = serializers.ChoiceField(Pool.Kind.values, source="pool.kind", required=False)
    target_level = serializers.IntegerField(
        source="pool.target_level", min_value=1, max_value=12, required=False, allow_null=True
    )
    wanted = _asked("pool.wanted", "Accepted answers per line.")
    cap = _asked("pool.cap", "Equal to wanted: a fixed number.")
    checking = serializers.BooleanField(
        source="pool.checking",
        default=True,
        help_text="Workers confirm each line. It gets more than `wanted` only if none passes.",
    )
    rules = serializers.DictField(source="pool.rules", required=False)
    documents = DocumentNames(required=False)
    definitions = serializers.CharField(
        write_only=True, required=False, help_text="CSV with the columns word and definition."
    )
    marketplace = serializers.ChoiceField(list(MARKETPLACES), required=False)
    marketplace_settings = serializers.DictField(
        required=False,
        help_text="prolific: project, countries, filter_set, devices. mturk: live. "
        "link: worker_parameter, visit_parameter, code, return_url, fee_percent.",
    )
    entry_link = serializers.SerializerMethodField()

    class Meta:
        model = Campaign
        read_only_fields = [
            *("id", "pool", "state", "plan", "launched_at", "is_frozen", "entry_link"),
            *("places", "places_taken", "top_up_cents"),
            *("budget_cents", "reserved_cents", "spent_cents"),
        ]
        fields = [
            *read_only_fields,
            *("name", "kind", "documents", "sample_size", "definitions", "skip_simple", "unit"),
            *(
                "target_level",
                "wanted",
                "cap",
                "checking",
                "rules",
                "lines_per_hit",
                "seat_minutes",
            ),
            *("block_paste", "show_suggestions", "splits_first", "marketplace"),
            *("marketplace_settings", "currency", "reward_cents", "hits_per_visit"),
            *("training_reward_cents", "approve_after_hours"),
        ]

    def get_entry_link(self, campaign: Campaign) -> str:
        return entry_link(self.context["request"], campaign)

    def validate_rules(self, rules: dict[str, Any]) -> Rules:
        if unknown := rules.keys() - Rules().to_json().keys():
            raise serializers.ValidationError(f"Unknown rules: {', '.join(sorted(unknown))}.")
        return Rules.from_json(rules)

    def create(self, validated_data: dict[str, Any]) -> Campaign:
        chosen = validated_data.pop("pool") | validated_data
        table = chosen.pop("definitions", "")
        if chosen.get("kind") == Pool.Kind.DEFINE:
            chosen["items"] = definition_items(table.encode(), "definitions")
        return lifecycle.create_campaign(signed_in(self.context["request"]), **chosen)


class ItemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    document = serializers.CharField(allow_null=True)
    line = serializers.IntegerField(source="number", allow_null=True, help_text="Its first.")
    lines = serializers.IntegerField(source="span", help_text="How many it has.")
    ticked = serializers.BooleanField(source="is_ticked")


class ItemFilterSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=200, default="", help_text="Words that it must hold.")
    document = serializers.CharField(max_length=200, default="", help_text="A document's name.")
    ticked = serializers.BooleanField(allow_null=True, default=None)


class TickSerializer(serializers.Serializer):
    items = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_ID), max_length=10_000
    )
    ticked = serializers.BooleanField()


class LaunchSerializer(serializers.Serializer):
    budget_cents = serializers.IntegerField(min_value=0, max_value=MAX_BUDGET_CENTS)


class ExtendSerializer(LaunchSerializer):
    wanted = _answers(required=False)
    cap = _answers(required=False)


class LessonSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=200)
    explanation = serializers.CharField(max_length=1000)
    original = serializers.CharField(max_length=1000)
    good = serializers.CharField(max_length=1000)
    bad = serializers.CharField(max_length=1000)
    why_bad = serializers.CharField(max_length=1000)


class TestSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(TEST_INSTRUCTIONS))
    sentence = serializers.CharField(max_length=1000)
    focus = serializers.CharField(max_length=1000, allow_blank=True, default="")


class MaterialSerializer(serializers.Serializer):
    consent = serializers.CharField(max_length=10_000)
    lessons = serializers.ListField(child=LessonSerializer(), max_length=30)
    tests = serializers.ListField(child=TestSerializer(), max_length=30)


class InviteSerializer(serializers.Serializer):
    names = serializers.ListField(child=serializers.CharField(max_length=200), default=list)
    count = serializers.IntegerField(min_value=0, max_value=MAX_INVITATIONS_AT_ONCE, default=0)


class WorkerSerializer(serializers.ModelSerializer):
    worker = serializers.CharField(source="worker.external_id")
    pseudonym = serializers.CharField(source="author.pseudonym")
    answers = serializers.IntegerField(source="author.judged")
    accepted = serializers.IntegerField(source="author.accepted")
    paused = serializers.SerializerMethodField()
    link = serializers.SerializerMethodField()

    class Meta:
        model = Enrolment
        fields = [
            *("id", "worker", "pseudonym", "link", "consented_at", "tests_passed", "trained_at"),
            *("answers", "accepted", "paused", "blocked_at"),
        ]

    def get_paused(self, enrolment: Enrolment) -> bool:
        return is_paused(enrolment.author)

    def get_link(self, enrolment: Enrolment) -> str | None:
        return invitation_link(self.context["request"], enrolment)


class BlockSerializer(serializers.Serializer):
    blocked = serializers.BooleanField()


class AssignmentSerializer(serializers.ModelSerializer):
    comment = serializers.CharField(source="shown_comment", allow_blank=True)

    class Meta:
        model = Assignment
        fields = ["hit", "state", "seconds", "comment"]


class VisitSerializer(serializers.ModelSerializer):
    worker = serializers.CharField(source="enrolment.worker.external_id")
    assignments = AssignmentSerializer(many=True)

    class Meta:
        model = Visit
        fields = [
            "id",
            "worker",
            "external_id",
            "state",
            "error",
            "started_at",
            "finished_at",
            "assignments",
        ]


class RefusalSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=1000)


class ResolveSerializer(serializers.Serializer):
    was_paid = serializers.BooleanField(help_text="Whether the money really went out.")


class BonusSerializer(RefusalSerializer):
    cents = serializers.IntegerField(min_value=1, max_value=MAX_PAYMENT_CENTS)
    key = serializers.SlugField(
        max_length=40, help_text="A repeat with this key pays nothing more."
    )


class PaymentSerializer(serializers.ModelSerializer):
    worker = serializers.CharField(source="visit.enrolment.worker.external_id")

    class Meta:
        model = Payment
        fields = [
            *("id", "token", "visit", "worker", "kind", "cents", "fee_cents", "currency"),
            *("reason", "state", "error", "payout", "created_at", "paid_at"),
        ]


class PayoutSerializer(serializers.ModelSerializer):
    class Meta:
        model = Payout
        fields = ["id", "created_at"]


class SettleSerializer(serializers.Serializer):
    action = serializers.ChoiceField(["paid", "send", "cancel"])


class ListingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Listing
        fields = ["id", "hit", "external_id", "state", "places", "error"]


class ExportSerializer(serializers.Serializer):
    file = serializers.FileField()


class MatchSerializer(serializers.Serializer):
    matched = serializers.IntegerField()
    only_there = serializers.IntegerField(help_text="In the export, and never seen here.")
    only_here = serializers.IntegerField(help_text="Finished here, and still not confirmed.")
    left_out = serializers.IntegerField(
        help_text="Of those only there: not added, because they may be an erased worker."
    )
    disputed = serializers.IntegerField(
        help_text="In a payout file, and not paid by the platform's account. Resolve each."
    )


class ReconcileSerializer(serializers.Serializer):
    files = serializers.ListField(
        child=serializers.FileField(),
        default=list,
        help_text="Where the organiser pays by hand: every payout file made since the backup.",
    )
    confirm = serializers.BooleanField(default=False, help_text="That no such file is missing.")
