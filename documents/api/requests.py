"""What the API is sent."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from corpus_text.limits import MAX_LINE_CHARACTERS, MAX_LINES
from corpus_text.lines import Kind
from documents.catalogue.queries import DocumentQuery
from documents.forms import CONTRIBUTED_ORIGINS, MAX_NOTE_CHARACTERS, MAX_TARGET_LEVEL
from documents.intake.details import LENGTHS
from documents.licences import LICENCES
from documents.models import Document, Rewrite, Version
from documents.models.documents import DocumentQuerySet
from documents.models.versions import VersionQuerySet
from documents.operations import Operation
from documents.versions.files import Layout


def _optional(max_length: int, help_text: str = "") -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=max_length, help_text=help_text
    )


def _line_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_LINES, **options)


def _flag(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=help_text)


class SearchQuery(DocumentQuery):
    q = serializers.CharField(max_length=500, help_text="Words, and phrases in quotation marks.")


class VersionQuery(DocumentQuery):
    version = serializers.CharField(required=False, help_text="A version's slug.")
    target_level = serializers.IntegerField(required=False, min_value=1, max_value=MAX_TARGET_LEVEL)
    samples = _flag("Include versions made from the demo's sample answers.")
    selections = _flag("Include versions that pick, by level, from the rewrites of others.")

    def versions(self, versions: VersionQuerySet, documents: DocumentQuerySet) -> QuerySet[Version]:
        asked = self.validated_data
        wanted = {name: asked[name] for name in asked.keys() & {"origin", "target_level"}}
        if "version" in asked:
            wanted["slug"] = asked["version"]
        else:
            versions = versions.filter(state=Version.State.PUBLISHED)
            for option, column in (("samples", "is_sample"), ("selections", "is_selection")):
                if not asked[option]:
                    wanted[column] = False
        return versions.filter(document__in=self.documents(documents), **wanted)


class RewriteQuery(VersionQuery):
    operation = serializers.ChoiceField([name.value for name in Operation], required=False)


class ScoreQuery(DocumentQuery):
    measure = serializers.CharField(required=False, help_text="A measure's name.")


class DocumentDetailsSerializer(serializers.Serializer):
    title = _optional(LENGTHS["title"])
    licence = _optional(60, f"One of {', '.join(LICENCES)}. None given is `restricted`.")
    domain = _optional(LENGTHS["domain"])
    type = _optional(LENGTHS["type"])
    source = _optional(LENGTHS["source"], "Recorded, and never fetched.")  # type: ignore[assignment]
    accessed_on = serializers.DateField(required=False, allow_null=True)


class DocumentChangesSerializer(DocumentDetailsSerializer):
    part = serializers.ChoiceField(
        Document.Part.values, required=False, help_text="Administrators, until it is released."
    )
    is_held_back = serializers.BooleanField(
        default=None, allow_null=True, help_text="Keep a test document's references private."
    )


class NewUploadSerializer(DocumentDetailsSerializer):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        required=False,
        help_text="Documents, ZIP archives or a metadata table. Repeat the field for several.",
    )
    text = serializers.CharField(required=False, help_text="Instead of files.")
    name = _optional(LENGTHS["name"])
    supersedes = serializers.CharField(required=False, help_text="The document that it corrects.")
    one_per_line = _flag("The text is already one sentence per line.")
    submit = _flag("Skip the preview, and submit it for moderation.")
    publish = _flag("For moderators: publish whatever is not flagged.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if {"part", "is_held_back"} & self.initial_data.keys():
            raise serializers.ValidationError(
                "An administrator chooses a document's part once it is published, by PATCH."
            )
        return given


class LineEditSerializer(serializers.Serializer):
    number = _line_number()
    text = serializers.CharField(
        required=False, allow_blank=True, help_text="A line break splits it. Empty drops it."
    )
    kind = serializers.ChoiceField([kind.value for kind in Kind], required=False)
    join = _flag("Join it to the line before.")


class LineEditsSerializer(serializers.Serializer):
    revision = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, help_text="The document's, when you read its lines."
    )
    edits = LineEditSerializer(many=True)
    put_back = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        help_text="Keys from the account's `left_out`.",
    )


class NewRewriteSerializer(serializers.Serializer):
    line = _line_number()
    action = serializers.ChoiceField(Rewrite.Action.choices, default=Rewrite.Action.REWRITTEN.value)
    text = serializers.CharField(default="", allow_blank=True)
    merged_into = _line_number(default=None, allow_null=True)


class DescriptionSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=200)
    origin = serializers.ChoiceField(CONTRIBUTED_ORIGINS)
    method = serializers.CharField(max_length=MAX_NOTE_CHARACTERS)
    references = _optional(MAX_NOTE_CHARACTERS)
    comments = _optional(MAX_NOTE_CHARACTERS)
    target_level = serializers.IntegerField(required=False, min_value=1, max_value=MAX_TARGET_LEVEL)


class TextChangeSerializer(serializers.Serializer):
    number = _line_number(help_text="Of a line, or of a sentence if the version came unaligned.")
    text = serializers.CharField(
        allow_blank=True, max_length=MAX_LINE_CHARACTERS, help_text="Empty removes it."
    )


class VersionChangesSerializer(DescriptionSerializer):
    texts = TextChangeSerializer(many=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class NewVersionSerializer(DescriptionSerializer):
    rewrites = NewRewriteSerializer(many=True, required=False, help_text="Instead of a file.")
    file = serializers.FileField(required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="As a file's.")
    layout = serializers.ChoiceField(Layout.choices, default=Layout.LINES)
    first_line = _line_number(required=False)
    last_line = _line_number(required=False)
    is_partial = _flag("In ordinary text, a line with no match is not covered rather than deleted.")
    submit = _flag("Skip the preview, and submit it for moderation.")


class LinkCorrectionSerializer(serializers.Serializer):
    sentence = _line_number()
    lines = serializers.ListField(child=_line_number(), help_text="Empty if the sentence is new.")


class LinkCorrectionsSerializer(serializers.Serializer):
    links = LinkCorrectionSerializer(many=True)
    is_partial = serializers.BooleanField(default=None, allow_null=True)


class MarkSerializer(serializers.Serializer):
    mark = _optional(100, "Its `mark` when you read it. If it has changed, nothing is decided.")


class PublicationSerializer(MarkSerializer):
    accept_flags = _flag("You have seen its flags, and publish it all the same.")


class ReasonSerializer(MarkSerializer):
    reason = serializers.CharField()
