"""What the API answers with."""

from typing import Any

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.licence import has_accepted_licence
from accounts.models import Role
from accounts.roles import has_role
from documents.catalogue.queries import scores_by_measure
from documents.intake.checking import AccountSummary, Check
from documents.intake.drafts import may_edit_lines
from documents.intake.flags import Flag, flags_by_document, flags_for
from documents.models import Document, Line, Rewrite, Score, Sentence, Upload, UploadFile, Version
from documents.models.graded import HEADLINE_SCORES, Graded
from documents.versions.linking import unlinked_sentences
from readability.levels import cefr_band


def _name(source: str, **options: Any) -> serializers.CharField:
    return serializers.CharField(source=source, read_only=True, **options)


class GradedListSerializer(serializers.ListSerializer):
    """Fetches what a whole page needs at once."""

    def to_representation(self, data: Any) -> list[Any]:
        subjects = list(data)
        related = "document" if isinstance(self.child, VersionSerializer) else "supersedes"
        prefetch_related_objects(subjects, related)
        self.scores = scores_by_measure(subjects)
        return super().to_representation(subjects)


class GradedSerializer(serializers.ModelSerializer):
    scored = serializers.SerializerMethodField(help_text="False while its scores are on their way.")
    scores = serializers.SerializerMethodField(help_text="By measure, contributed ones included.")

    def get_scored(self, subject: Graded) -> bool:
        return bool(subject.signature)

    def get_scores(self, subject: Document | Version) -> dict[str, float]:
        if isinstance(self.parent, GradedListSerializer):
            return self.parent.scores[subject.pk]
        return scores_by_measure([subject])[subject.pk]


GRADED = [*HEADLINE_SCORES, "not_english", "scored", "scores", "signature"]


class DocumentSerializer(GradedSerializer):
    supersedes = serializers.SerializerMethodField(help_text="The document that this corrects.")
    part = serializers.CharField(help_text="train, dev or test. Empty until it is published.")

    class Meta:
        model = Document
        list_serializer_class = GradedListSerializer
        fields = [
            *("name", "title", "type", "domain", "source", "accessed_on", "added_at", "licence"),
            *("redistributable", "part", "is_held_back", "state", "supersedes", "line_count"),
            *GRADED,
        ]

    def get_supersedes(self, document: Document) -> str | None:
        old = document.supersedes
        return old.name if old and old.state == Document.State.PUBLISHED else None


class FullDocumentListSerializer(GradedListSerializer):
    def to_representation(self, data: Any) -> list[Any]:
        documents = list(data)
        self.flags = flags_by_document(documents, self.context["request"].user)
        return super().to_representation(documents)


class FullDocumentSerializer(DocumentSerializer):
    flags = serializers.SerializerMethodField(help_text="For its contributor and moderators.")
    account = serializers.SerializerMethodField(
        help_text="Of its file, for whoever may edit its lines. Null in a list."
    )

    class Meta(DocumentSerializer.Meta):
        list_serializer_class = FullDocumentListSerializer
        fields = [*DocumentSerializer.Meta.fields, "revision", "flags", "account", "reason", "mark"]

    def get_account(self, document: Document) -> AccountSummary | None:
        is_shown = self.parent is None and may_edit_lines(document, self.context["request"].user)
        return Check(document).summary() if is_shown else None

    def get_flags(self, document: Document) -> list[Flag]:
        if isinstance(self.parent, FullDocumentListSerializer):
            return self.parent.flags[document.pk]
        return flags_for(document, self.context["request"].user)


class LineSerializer(serializers.ModelSerializer):
    document = _name("document.name")
    band = serializers.SerializerMethodField(help_text="The CEFR band of its level.")

    class Meta:
        model = Line
        fields = ["document", "number", "paragraph", "kind", "text", "level", "band"]

    def get_band(self, line: Line) -> str | None:
        return None if line.level is None else cefr_band(line.level)


class VersionSerializer(GradedSerializer):
    document = _name("document.name")
    before = serializers.DictField(
        child=serializers.FloatField(allow_null=True),
        help_text="The original's scores on the lines that it covers.",
    )
    operations = serializers.DictField(child=serializers.IntegerField())
    flags = serializers.SerializerMethodField(help_text="For its contributor and moderators.")

    class Meta:
        model = Version
        list_serializer_class = GradedListSerializer
        fields = [
            *("document", "slug", "title", "origin", "target_level", "method", "references"),
            *("comments", "added_at", "state", "reason", "is_sample", "is_selection", "covered"),
            *("operations", "checked_at", "flags", "before", "mark", *GRADED),
        ]

    def get_flags(self, version: Version) -> list[Flag]:
        return flags_for(version, self.context["request"].user)

    def to_representation(self, version: Version) -> dict[str, Any]:
        """Its notes may quote the text, so they are restricted with it."""
        user = self.context["request"].user
        is_open = version.document.redistributable or has_accepted_licence(user)
        concerned = version.is_contributed_by(user) or has_role(user, Role.MODERATOR)
        hidden = () if is_open or concerned else ("method", "references", "comments")
        return super().to_representation(version) | dict.fromkeys(hidden, "")


class WaitingVersionSerializer(VersionSerializer):
    unlinked = serializers.SerializerMethodField(
        help_text="How many of its sentences are in no rewrite. Read them in its `links/`."
    )

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "unlinked"]

    def get_unlinked(self, version: Version) -> int:
        return unlinked_sentences(version).count()


class FindingOfRewriteSerializer(serializers.Serializer):
    check = serializers.CharField()
    message = serializers.CharField()
    words = serializers.ListField(child=serializers.CharField())


class RewriteSerializer(serializers.ModelSerializer):
    document = _name("version.document.name")
    version = _name("version.slug")
    line = serializers.IntegerField(source="line.number")
    original = _name("line.text")
    findings = serializers.SerializerMethodField(help_text="Null unless it has been checked.")

    class Meta:
        model = Rewrite
        fields = [
            *("document", "version", "line", "original", "action", "text", "merged_into"),
            *("operation", "alignment", "findings", "meaning"),
        ]

    @extend_schema_field(FindingOfRewriteSerializer(many=True, allow_null=True))
    def get_findings(self, rewrite: Rewrite) -> list[dict[str, Any]] | None:
        if rewrite.findings is None:
            return None
        return [
            {"check": check, "message": message, "words": words}
            for check, message, words in rewrite.findings
        ]


class SentenceSerializer(serializers.ModelSerializer):
    lines = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Sentence
        fields = ["number", "kind", "text", "lines", "confidence", "is_confirmed"]


class StoredScoreSerializer(serializers.ModelSerializer):
    measure = _name("measure.name")
    document = _name("document.name")
    version = _name("version.slug", allow_null=True)

    class Meta:
        model = Score
        fields = ["measure", "document", "version", "value", "signature", "added_at"]


class UploadFileSerializer(serializers.ModelSerializer):
    document = _name("present_document.name", allow_null=True)
    licence = _name("present_document.licence", allow_null=True)
    interrupted = serializers.BooleanField(
        source="is_restarting", help_text="Reading it stopped, and starts again by itself."
    )

    class Meta:
        model = UploadFile
        fields = [
            *("name", "state", "interrupted", "pages_done", "pages"),
            *("message", "document", "licence"),
        ]


class UploadSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:upload")
    finished = serializers.BooleanField(source="is_finished")
    files = UploadFileSerializer(many=True)

    class Meta:
        model = Upload
        fields = ["id", "url", "added_at", "finished", "files"]


class FiguresSerializer(serializers.Serializer):
    domain = serializers.CharField(required=False)
    documents = serializers.IntegerField()
    total_sentences = serializers.IntegerField()
    total_words = serializers.IntegerField()

    def get_fields(self) -> dict[str, serializers.Field]:
        means = {
            f"mean_{name}": serializers.FloatField(allow_null=True) for name in HEADLINE_SCORES
        }
        return super().get_fields() | means


class LevelFiguresSerializer(serializers.Serializer):
    level = serializers.IntegerField(allow_null=True)
    documents = serializers.IntegerField()
    sentences = serializers.IntegerField()


class OperationShareSerializer(serializers.Serializer):
    operation = serializers.CharField()
    lines = serializers.IntegerField()
    share = serializers.FloatField()


class OperationFiguresSerializer(serializers.Serializer):
    group = serializers.CharField()
    lines = serializers.IntegerField()
    operations = OperationShareSerializer(many=True)


class CorpusStatisticsSerializer(serializers.Serializer):
    all = FiguresSerializer()
    by_domain = FiguresSerializer(many=True)
    by_level = LevelFiguresSerializer(
        many=True, help_text="By lexical level, to the nearest grade."
    )
    operations_by_origin = OperationFiguresSerializer(many=True)
    operations_by_domain = OperationFiguresSerializer(many=True)
    operations_by_level = OperationFiguresSerializer(many=True)
    operations_by_target_level = OperationFiguresSerializer(many=True)
