"""The automatic simplifiers by API."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.roles import role_permission, signed_in
from documents.models import Document
from releases.models import Release
from simplify.models import Run
from simplify.runs import requests
from simplify.runs.browsing import KINDS, find_rules, with_evidence
from simplify.systems.catalogue import MAX_LEVEL, RULES, SYSTEMS, notice
from web.paging import CursorPages


def _level() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=MAX_LEVEL, allow_null=True, default=None, help_text="For llm only"
    )


class SimplifierSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    state = serializers.ChoiceField(["ready", "untrained", "needs_parser", "off"])
    has_rules = serializers.BooleanField()


class SimplifiersSerializer(serializers.Serializer):
    results = SimplifierSerializer(many=True)


class LinesToSimplifySerializer(serializers.Serializer):
    system = serializers.ChoiceField(list(SYSTEMS), default=RULES)
    lines = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        allow_empty=False,
        help_text=f"Up to {requests.MAX_LINES}, of {requests.MAX_CHARACTERS:,} characters in all",
    )
    target_level = _level()


class SimplifiedLinesSerializer(serializers.Serializer):
    system = serializers.CharField()
    lines = serializers.ListField(child=serializers.CharField(), help_text="One for each line sent")
    notice = serializers.CharField(help_text="Empty unless the site lacks a model")


class RuleSearchSerializer(serializers.Serializer):
    search = serializers.CharField(default="", allow_blank=True, help_text="Text on either side")
    kind = serializers.ChoiceField(list(KINDS), required=False)
    cursor = serializers.CharField(required=False, help_text="Taken from `next`")
    page_size = serializers.IntegerField(
        min_value=1, max_value=CursorPages.max_page_size, default=CursorPages.page_size
    )


class RuleEvidenceSerializer(serializers.Serializer):
    original = serializers.CharField()
    simplified = serializers.CharField()
    document = serializers.CharField(help_text="Empty if it came from parallel files")


class LearnedRuleSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(KINDS))
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField(help_text="Empty for a deletion or a move")
    probability = serializers.FloatField(help_text="That an editor who meets the source does this")
    rewrites = serializers.IntegerField(help_text="In which it was seen")
    originals = serializers.IntegerField(help_text="Of those rewrites")
    evidence = RuleEvidenceSerializer(many=True)
    hidden_evidence = serializers.IntegerField(help_text="Examples that the caller may not read")


class LearnedRulesSerializer(serializers.Serializer):
    next = serializers.URLField(allow_null=True)
    results = LearnedRuleSerializer(many=True)


class SimplifierRunSerializer(serializers.ModelSerializer):
    system = serializers.ChoiceField(list(SYSTEMS))
    release = serializers.SlugRelatedField(
        "name",
        queryset=Release.objects.all(),
        allow_null=True,
        default=None,
        help_text="Learn from its train part, and enter its leaderboard",
    )
    document = serializers.SlugRelatedField(
        "name",
        queryset=Document.objects.published(),
        allow_null=True,
        default=None,
        help_text="Add a system version of it, which then waits for a moderator",
    )
    target_level = _level()
    version = serializers.CharField(source="version.slug", read_only=True, allow_null=True)

    class Meta:
        model = Run
        read_only_fields = ["state", "stage", "progress", "note", "entry", "created_at"]
        fields = ["id", "system", "release", "document", "target_level", "version"]
        fields += read_only_fields


class Simplifiers(APIView):
    """The simplifiers, and whether each is ready. Anyone."""

    permission_classes = []

    @extend_schema(responses=SimplifiersSerializer)
    def get(self, request: Request) -> Response:
        return Response(SimplifiersSerializer({"results": requests.statuses()}).data)


class Simplify(APIView):
    """Simplify some lines, storing nothing. Anyone; llm needs the organiser role."""

    permission_classes = []
    rate_scope = "score"

    @extend_schema(request=LinesToSimplifySerializer, responses=SimplifiedLinesSerializer)
    def post(self, request: Request) -> Response:
        given = LinesToSimplifySerializer(data=request.data)
        given.is_valid(raise_exception=True)
        lines = requests.simplify_now(visitor=request.user, **given.validated_data)
        system = given.validated_data["system"]
        return Response({"system": system, "lines": lines, "notice": notice(system)})


class Rules(APIView):
    """A simplifier's rules. Anyone; evidence is restricted with the document that it quotes."""

    permission_classes = []

    @extend_schema(parameters=[RuleSearchSerializer], responses=LearnedRulesSerializer)
    def get(self, request: Request, system: str) -> Response:
        given = RuleSearchSerializer(data=request.query_params)
        given.is_valid(raise_exception=True)
        asked = given.validated_data
        found = find_rules(system, request.user, asked["search"], asked.get("kind", ""))
        pages = CursorPages()

        def numbered(key: tuple[int] | None, size: int) -> Iterable[tuple[int, Any]]:
            start = key[0] if key else 0
            return enumerate(found[start : start + size], start + 1)

        rules = [rule for _, rule in pages.walk(request, numbered, lambda row: row[:1])]
        page = {"next": pages.get_next_link(), "results": with_evidence(rules, request.user)}
        return Response(LearnedRulesSerializer(page).data)


class Runs(generics.ListCreateAPIView):
    """List runs, or start one, which a job then carries out. Moderators and organisers."""

    permission_classes = [role_permission(*requests.RUN_ROLES)]
    serializer_class = SimplifierRunSerializer
    queryset = requests.listed_runs()

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        owner = signed_in(self.request)
        serializer.instance = requests.start_run(owner, **serializer.validated_data)


class OneRun(generics.RetrieveAPIView):
    """A run, with its progress. Moderators and organisers."""

    permission_classes = [role_permission(*requests.RUN_ROLES)]
    serializer_class = SimplifierRunSerializer
    queryset = requests.listed_runs()
