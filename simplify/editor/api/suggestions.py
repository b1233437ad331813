"""Suggestions for any text. Nothing is stored, and positions count code points from 0."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from corpus_text.briefs import clean_brief
from quality.api.briefs import BriefSerializer
from simplify.editor.api.serializers import DifficultyField, OwnList, sent, text_field
from simplify.editor.loading import warm_up
from simplify.editor.suggestions import help_with_sentences, help_with_word, report_on
from simplify.editor.word_lists import glossary_of, vocabulary_of
from simplify.models import WordList
from simplify.sentences.constructions import Construction
from simplify.words.marking import MarkKind

MAX_TEXTS = 50
MAX_CHARACTERS = 50_000


class ReadersSerializer(serializers.Serializer):
    vocabulary = OwnList(WordList.Kind.VOCABULARY)
    glossary = OwnList(WordList.Kind.GLOSSARY)


class LineToMarkSerializer(serializers.Serializer):
    text = text_field()
    original = text_field(default="", help_text="Give it to be told of facts that have changed.")


class MarksQuestionSerializer(ReadersSerializer):
    lines = serializers.ListField(child=LineToMarkSerializer(), max_length=MAX_TEXTS)
    brief = BriefSerializer(required=False, help_text="That of the lines' document.")
    use_list = serializers.BooleanField(default=True, help_text="Mark words off the vocabulary.")
    max_difficulty = DifficultyField(help_text="Mark harder words. Most are from 0.2 to 0.5.")

    def validate_lines(self, lines: list[dict[str, str]]) -> list[dict[str, str]]:
        if sum(len(line["text"]) + len(line["original"]) for line in lines) > MAX_CHARACTERS:
            raise serializers.ValidationError(f"Send up to {MAX_CHARACTERS:,} characters at once.")
        return lines


class SpanSerializer(serializers.Serializer):
    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField(min_value=0)


class MarkSerializer(SpanSerializer):
    kind = serializers.ChoiceField([kind.value for kind in MarkKind])
    message = serializers.CharField()


class ChangedFactSerializer(serializers.Serializer):
    check = serializers.CharField()
    message = serializers.CharField()
    words = serializers.ListField(child=serializers.CharField())


class LineReportSerializer(serializers.Serializer):
    marks = MarkSerializer(many=True)
    findings = ChangedFactSerializer(many=True)
    level = serializers.FloatField(allow_null=True, help_text="Of its hardest sentence.")


class WordQuestionSerializer(ReadersSerializer, SpanSerializer):
    text = text_field()
    brief = BriefSerializer(required=False, help_text="Its terms are never replaced.")
    wait = serializers.BooleanField(
        default=True, help_text="False answers without the masked model while that is loading."
    )


class TextEditSerializer(SpanSerializer):
    """It may reach past the word, to change "a" to "an" or to replace a whole phrase."""

    replacement = serializers.CharField()


class SubstituteSerializer(serializers.Serializer):
    text = serializers.CharField()
    score = serializers.FloatField(help_text="The share of people expected to choose it.")
    is_likely = serializers.BooleanField(
        help_text="True if it passed the checks of sense and grammar."
    )
    edit = TextEditSerializer()


class ExplanationSerializer(serializers.Serializer):
    text = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    edit = TextEditSerializer()


class WordHelpSerializer(serializers.Serializer):
    substitutes = SubstituteSerializer(many=True)
    explanations = ExplanationSerializer(many=True)
    note = serializers.CharField(help_text="Says so if a model was lacking.")


class SentencesQuestionSerializer(serializers.Serializer):
    texts = serializers.ListField(child=text_field(), min_length=1, max_length=MAX_TEXTS)
    brief = BriefSerializer(required=False, help_text="With a reader, “you” is offered.")


class SentenceSuggestionSerializer(serializers.Serializer):
    construction = serializers.ChoiceField([construction.value for construction in Construction])
    sentences = serializers.ListField(child=serializers.CharField())


class SentenceHelpSerializer(serializers.Serializer):
    suggestions = SentenceSuggestionSerializer(many=True)
    hints = serializers.ListField(
        child=serializers.ChoiceField(["split", "delete", "unchecked"]),
        help_text="`delete` is a weak hint. `unchecked` says that the meaning model is off.",
    )


class SuggestionView(APIView):
    rate_scope = "suggest"

    def question(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        warm_up()  # The page that the writer opened may have come from another process.
        return sent(serializer, self.request)


class Marks(SuggestionView):
    """Each line's hard words and phrases, changed facts and level. Anyone with an account."""

    @extend_schema(request=MarksQuestionSerializer, responses=LineReportSerializer(many=True))
    def post(self, request: Request) -> Response:
        asked = self.question(MarksQuestionSerializer)
        vocabulary = vocabulary_of(asked.get("vocabulary")) if asked["use_list"] else None
        max_difficulty, glossary = asked.get("max_difficulty"), glossary_of(asked.get("glossary"))
        brief = clean_brief(**asked.get("brief", {}))
        reports = [
            report_on(line["text"], line["original"], vocabulary, max_difficulty, glossary, brief)
            for line in asked["lines"]
        ]
        return Response(LineReportSerializer(reports, many=True).data)


class Words(SuggestionView):
    """Up to ten substitutes for a word or phrase, and explanations. Anyone with an account."""

    @extend_schema(request=WordQuestionSerializer, responses=WordHelpSerializer)
    def post(self, request: Request) -> Response:
        asked = self.question(WordQuestionSerializer)
        asked["vocabulary"] = vocabulary_of(asked.get("vocabulary"))
        asked["glossary"] = glossary_of(asked.get("glossary"))
        asked["brief"] = clean_brief(**asked.get("brief", {}))
        return Response(WordHelpSerializer(help_with_word(**asked)).data)


class Sentences(SuggestionView):
    """Ways to split, list or reword each text, one step at a time. Anyone with an account."""

    @extend_schema(request=SentencesQuestionSerializer, responses=SentenceHelpSerializer(many=True))
    def post(self, request: Request) -> Response:
        asked = self.question(SentencesQuestionSerializer)
        found = help_with_sentences(asked["texts"], clean_brief(**asked.get("brief", {})))
        return Response(SentenceHelpSerializer(found, many=True).data)
