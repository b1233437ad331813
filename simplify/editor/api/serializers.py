"""Drafts, their lines and word lists, as the API sends and takes them."""

import math
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from corpus_text.limits import MAX_LINE_CHARACTERS
from simplify.editor.counting import draft_figures
from simplify.editor.drafts import MAX_LINES
from simplify.editor.method import Use
from simplify.models import Draft, DraftLine, WordList
from simplify.sentences.constructions import Construction
from web.serializers import valid

MAX_CHANGES = 50
MAX_PARTS = 50
MAX_USES = 200
MAX_ID = 2**31 - 1


def sent(serializer: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    """Return a request's validated body."""
    return valid(serializer, request.data, request=request).validated_data


def text_field(**options: Any) -> serializers.CharField:
    """Spaces are kept, since positions count them."""
    options = {"max_length": MAX_LINE_CHARACTERS, "allow_blank": True} | options
    return serializers.CharField(trim_whitespace=False, **options)


class DifficultyField(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, allow_null=True, required=False, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(value := super().to_internal_value(data)):
            self.fail("invalid")
        return value


@extend_schema_field(serializers.IntegerField(allow_null=True))
class OwnList(serializers.PrimaryKeyRelatedField):
    def __init__(self, kind: str, **options: Any) -> None:
        self.kind = kind
        id_field = serializers.IntegerField(min_value=1, max_value=MAX_ID)
        super().__init__(
            pk_field=id_field,
            allow_null=True,
            required=False,
            help_text=f"The id of a {kind} of yours. Null means the built-in one.",
            error_messages={"does_not_exist": f"You have no such {kind}. Choose another."},
            **options,
        )

    def get_queryset(self) -> QuerySet[WordList]:
        return self.context["request"].user.word_lists.filter(kind=self.kind).defer("entries")


class WordListSerializer(serializers.ModelSerializer):
    file = serializers.FileField(write_only=True, help_text="Text, CSV or a workbook.")

    class Meta:
        model = WordList
        fields = ["id", "kind", "name", "size", "added_at", "file"]
        extra_kwargs = {"name": {"required": False}, "size": {"read_only": True}}


class TextFiguresSerializer(serializers.Serializer):
    level = serializers.FloatField(allow_null=True, help_text="Null if too short to grade.")
    words = serializers.IntegerField()
    coverage = serializers.FloatField(allow_null=True, help_text="Share of words on the list.")
    line_scale = serializers.FloatField(
        help_text="In this text, a line of level L by itself has level 1 + line_scale × (L − 1)."
    )


class DraftFiguresSerializer(serializers.Serializer):
    original = TextFiguresSerializer()
    rewrite = TextFiguresSerializer()


class DraftSerializer(serializers.ModelSerializer):
    document = serializers.CharField(source="corpus_document.name", read_only=True, allow_null=True)
    file = serializers.CharField(
        source="file.name", read_only=True, allow_null=True, help_text="The name of its Word file."
    )
    vocabulary = OwnList(WordList.Kind.VOCABULARY)
    glossary = OwnList(WordList.Kind.GLOSSARY)
    max_difficulty = DifficultyField(help_text="Null: the page marks the words off the list.")
    figures = serializers.SerializerMethodField(help_text="Null while they are being counted.")

    class Meta:
        model = Draft
        read_only_fields = ["id", "line_count", "lines_done", "revision", "added_at", "edited_at"]
        fields = [
            *read_only_fields,
            *["title", "document", "target_level", "vocabulary", "glossary", "max_difficulty"],
            *["file", "figures"],
        ]

    @extend_schema_field(DraftFiguresSerializer(allow_null=True))
    def get_figures(self, draft: Draft) -> dict | None:
        figures = draft_figures(draft)
        return figures and DraftFiguresSerializer(figures).data


class NewDraftSerializer(serializers.Serializer):
    document = serializers.SlugField(required=False, help_text="The name of a corpus document.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or any text.")
    file = serializers.FileField(required=False, help_text="Or a DOCX file, which is kept.")
    title = serializers.CharField(default="", allow_blank=True, max_length=300)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if len(data.keys() & {"document", "text", "file"}) != 1:
            raise serializers.ValidationError("Give either a document, a text or a file.")
        return data


class SplitSerializer(serializers.Serializer):
    """The parts from `start` up to `end`, counted from 0, came from one sentence."""

    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField(min_value=0)
    construction = serializers.ChoiceField([construction.value for construction in Construction])
    before = text_field(help_text="The sentence.")
    after = text_field(help_text="The parts as they were suggested.")


class UsedSuggestionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField([use.value for use in Use])
    before = text_field(max_length=200, default="", help_text="The words that were replaced.")
    after = text_field(default="", help_text="It counts as used while the line has these words.")


class LineWorkSerializer(serializers.Serializer):
    parts = serializers.ListField(
        child=text_field(),
        min_length=1,
        max_length=MAX_PARTS,
        help_text="The rewrite, in pieces if it is split. With no text, the line is left out.",
    )
    splits = serializers.ListField(child=SplitSerializer(), default=list, max_length=MAX_PARTS)
    used = serializers.ListField(
        child=UsedSuggestionSerializer(), default=list, max_length=MAX_USES
    )

    def validate(self, work: dict[str, Any]) -> dict[str, Any]:
        if len(" ".join(work["parts"])) > MAX_LINE_CHARACTERS:
            raise serializers.ValidationError(
                f"A rewrite can have up to {MAX_LINE_CHARACTERS:,} characters. Shorten it."
            )
        if not all(s["start"] + 2 <= s["end"] <= len(work["parts"]) for s in work["splits"]):
            raise serializers.ValidationError("A split must span two or more of the parts.")
        return work


class DraftLineSerializer(serializers.ModelSerializer):
    work = LineWorkSerializer(allow_null=True, help_text="Null while the line is untouched.")
    revision = serializers.IntegerField()

    class Meta:
        model = DraftLine
        fields = ["number", "kind", "paragraph", "original", "revision", "work", "proposal"]


class LineKindSerializer(serializers.ModelSerializer):
    class Meta:
        model = DraftLine
        fields = ["kind"]


class LineRangeSerializer(serializers.Serializer):
    first = serializers.IntegerField(default=1, min_value=1, max_value=MAX_LINES)


class LineChangeSerializer(serializers.Serializer):
    number = serializers.IntegerField(min_value=1)
    revision = serializers.IntegerField(min_value=0, help_text="The line's, as you last read it.")
    work = LineWorkSerializer(allow_null=True, help_text="Null restores the original.")


class LineChangesSerializer(serializers.Serializer):
    changes = serializers.ListField(
        child=LineChangeSerializer(), min_length=1, max_length=MAX_CHANGES
    )


class ChangeOutcomeSerializer(serializers.Serializer):
    draft = DraftSerializer()
    saved = DraftLineSerializer(many=True)
    conflicts = DraftLineSerializer(
        many=True, help_text="Not saved, because they changed since you read them. As stored."
    )


class OpenWarningSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    message = serializers.CharField()


class OpenWarningsSerializer(serializers.Serializer):
    warnings = OpenWarningSerializer(many=True)


class DraftVersionSerializer(serializers.Serializer):
    title = serializers.CharField(default="", allow_blank=True, max_length=200)
    comments = serializers.CharField(default="", allow_blank=True, max_length=5000)
    keep_untouched = serializers.BooleanField(
        default=False,
        write_only=True,
        help_text="Cover untouched lines as they are. Otherwise the version is partial.",
    )
    document = serializers.CharField(source="document.name", read_only=True)
    slug = serializers.CharField(read_only=True)
    state = serializers.CharField(read_only=True)
    covered = serializers.IntegerField(read_only=True)
    method = serializers.CharField(read_only=True)
    warnings = serializers.SerializerMethodField(help_text="Those that were open at the save.")

    @extend_schema_field(OpenWarningSerializer(many=True))
    def get_warnings(self, version: object) -> Any:
        return OpenWarningSerializer(self.context["warnings"], many=True).data


class DraftDocumentSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.CharField()


class LineToRewriteSerializer(serializers.Serializer):
    number = serializers.IntegerField(min_value=1, max_value=MAX_LINES, write_only=True)
    rewrites = serializers.ListField(child=serializers.CharField(), read_only=True)


class LinesToDraftSerializer(serializers.Serializer):
    first = serializers.IntegerField(default=1, min_value=1, max_value=MAX_LINES)
    last = serializers.IntegerField(required=False, min_value=1, max_value=MAX_LINES)
    section = serializers.BooleanField(default=False, help_text="Draft the section of `first`.")


class ProposedSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    proposal = serializers.CharField(help_text="Empty if the original stays.")
    note = serializers.CharField(help_text="Why it stays, unless the model chose to keep it.")


class ProposalsSerializer(serializers.Serializer):
    lines = ProposedSerializer(many=True)
    next = serializers.IntegerField(allow_null=True, help_text="Send it as `first`, to go on.")
    last = serializers.IntegerField()
