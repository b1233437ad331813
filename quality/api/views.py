"""Reviewing by API. Reviewers reach every pool, and organisers their own."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import role_permission, signed_in
from quality.api import serializers as shapes
from quality.audits.drawing import require_may_draw, start_audit
from quality.judging import Rules
from quality.models import Author, Pool, Study, Verdict
from quality.pools.authors import least_reliable_first, set_paused
from quality.pools.items import ask_again
from quality.review.appraisals import appraise, next_in_sample
from quality.review.judged_table import judged_table
from quality.review.kept_reports import report_of
from quality.review.reports import report_download
from quality.review.reviews import fix, in_queue_order, review, verdicts_for, with_held_counts
from quality.studies.importing import submit_study
from quality.verdicts.settling import pool_rules
from quality.verdicts.thresholds import change_rules, preview_rules
from quality.views.access import ROLES
from web.downloads import download

QUEUE_SIZE = 50
CSV = {(200, "text/csv"): str}
MayReview = role_permission(*ROLES)


def _valid(shape: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class Pools(viewsets.ReadOnlyModelViewSet):
    """Pools of answers. Reviewers see all, and organisers their own."""

    permission_classes = [MayReview]
    parser_classes = [JSONParser]
    serializer_class = shapes.PoolSerializer
    queryset = Pool.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Pool]:
        pools = Pool.objects.reviewed_by(signed_in(self.request))
        return with_held_counts(pools).select_related("current_pass", "fit")

    def _new_rules(self, pool: Pool) -> Rules:
        changes = _valid(shapes.RulesSerializer, self.request.data)
        return Rules.from_json(pool_rules(pool).to_json() | changes)

    @extend_schema(request=shapes.RulesSerializer, responses=shapes.RulesPreviewSerializer)
    @action(["POST"], detail=True)
    def preview(self, request: Request, pk: int) -> Response:
        """See which verdicts other thresholds would change. Nothing is saved."""
        pool = self.get_object()
        preview = preview_rules(pool, self._new_rules(pool))
        return Response(shapes.RulesPreviewSerializer(preview).data)

    @extend_schema(request=shapes.RulesSerializer)
    @action(["POST"], detail=True)
    def rules(self, request: Request, pk: int) -> Response:
        """Change thresholds, and judge again in a job. The pool's owner, or an administrator."""
        pool = self.get_object()
        change_rules(signed_in(request), pool, self._new_rules(pool))
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None)
    @action(["POST"], detail=True, url_path="ask-again")
    def ask_again(self, request: Request, pk: int) -> Response:
        """Replace answers that a change in the checks took away. The owner, or an administrator."""
        pool = self.get_object()
        ask_again(signed_in(request), pool)
        return Response(self.get_serializer(pool).data)

    @extend_schema(request=shapes.AuditSerializer)
    @action(["POST"], detail=True)
    def audit(self, request: Request, pk: int) -> Response:
        """Draw published answers to be judged blind. The owner, or an administrator."""
        pool = self.get_object()
        require_may_draw(signed_in(request), pool)
        start_audit(signed_in(request), pool, **_valid(shapes.AuditSerializer, request.data))
        return Response(self.get_serializer(pool).data)

    @extend_schema(responses=shapes.PoolReportSerializer)
    @action(detail=True)
    def report(self, request: Request, pk: int) -> Response:
        """Verdicts, findings, workers' confidence, outliers and reviewers' judgements."""
        return Response(
            shapes.PoolReportSerializer({"tables": report_of(self.get_object()).tables}).data
        )

    @extend_schema(responses=CSV)
    @action(detail=True, url_path="report/csv")
    def report_csv(self, request: Request, pk: int) -> HttpResponseBase:
        """The report as CSV."""
        tables = report_of(self.get_object()).tables
        return report_download(tables, f"pool-{pk}")


class InPool(viewsets.GenericViewSet):
    permission_classes = [MayReview]
    parser_classes = [JSONParser]

    def pool(self) -> Pool:
        pools = Pool.objects.reviewed_by(signed_in(self.request))
        return get_object_or_404(pools, pk=self.kwargs["pool_id"])


@extend_schema_view(list=extend_schema(parameters=[shapes.AnswerFilterSerializer]))
class Answers(mixins.ListModelMixin, mixins.RetrieveModelMixin, InPool):
    """A pool's judged answers. Those on restricted documents need the data licence."""

    serializer_class = shapes.JudgedAnswerSerializer
    queryset = Verdict.objects.none()
    lookup_field = "answer__id"
    lookup_url_kwarg = "answer_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Verdict]:
        filters = _valid(shapes.AnswerFilterSerializer, self.request.query_params.dict())
        return verdicts_for(signed_in(self.request), self.pool(), **filters)

    @extend_schema(
        parameters=[shapes.AnswerFilterSerializer], responses=serializer_class(many=True)
    )
    @action(detail=False, pagination_class=None)
    def queue(self, request: Request, pool_id: int) -> Response:
        """The 50 answers to review next, least reliable authors first. By default, held ones."""
        found = self.get_queryset()
        if "verdict" not in request.query_params:
            found = found.filter(state=Verdict.State.HELD)
        return Response(self.get_serializer(in_queue_order(found)[:QUEUE_SIZE], many=True).data)

    @extend_schema(request=shapes.ReviewSerializer, responses=serializer_class(many=True))
    @action(["POST"], detail=False, pagination_class=None)
    def review(self, request: Request, pool_id: int) -> Response:
        """Accept or exclude answers, make them the best, or undo. All are decided, or none."""
        user, pool = signed_in(request), self.pool()
        given = _valid(shapes.ReviewSerializer, request.data)
        touched = review(user, pool, given["answers"], given["decision"])
        decided = verdicts_for(user, pool).filter(pk__in=touched).order_by("pk")
        return Response(self.get_serializer(decided, many=True).data)

    @extend_schema(request=shapes.FixSerializer, responses={201: serializer_class})
    @action(["POST"], detail=True)
    def fix(self, request: Request, pool_id: int, answer_id: int) -> Response:
        """Accept a mended copy in this answer's stead. The reply is the copy."""
        user, verdict = signed_in(request), self.get_object()
        made = fix(
            user, verdict.pool, verdict.pk, _valid(shapes.FixSerializer, request.data)["text"]
        )
        return Response(
            self.get_serializer(verdicts_for(user, verdict.pool).get(pk=made)).data, 201
        )

    @action(detail=False)
    def sample(self, request: Request, pool_id: int) -> Response:
        """The next answer of the random sample, until it has an appraisal. 404 if none is left."""
        user, pool = signed_in(request), self.pool()
        if not (verdict := verdicts_for(user, pool).filter(pk=next_in_sample(user, pool)).first()):
            raise Http404("No answer is left to judge.")
        return Response(self.get_serializer(verdict).data)

    @extend_schema(request=shapes.AppraisalSerializer, responses=shapes.AppraisalSerializer)
    @action(["PUT"], detail=True)
    def appraisal(self, request: Request, pool_id: int, answer_id: int) -> Response:
        """Judge an answer's validity and, if it is valid, its vocabulary, grammar and length."""
        verdict, given = self.get_object(), _valid(shapes.AppraisalSerializer, request.data)
        made = appraise(signed_in(request), verdict, **given)
        return Response(shapes.AppraisalSerializer(made).data)

    @extend_schema(parameters=[shapes.AnswerFilterSerializer], responses=CSV)
    @action(detail=False)
    def csv(self, request: Request, pool_id: int) -> HttpResponseBase:
        """The judged answers as one table."""
        lines = judged_table(self.get_queryset())
        return download(lines, f"pool-{pool_id}-answers.csv", "text/csv")


class Authors(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.UpdateModelMixin, InPool):
    """A pool's authors and their reliability. Set `paused` to pause or resume one."""

    serializer_class = shapes.AuthorSerializer
    queryset = Author.objects.none()
    http_method_names = ["get", "head", "patch", "options"]
    lookup_field = "pseudonym"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Author]:
        return least_reliable_first(self.pool())

    def perform_update(self, serializer: Any) -> None:
        if "paused" in serializer.validated_data:
            set_paused(serializer.instance, serializer.validated_data["paused"])


class Studies(mixins.CreateModelMixin, viewsets.ReadOnlyModelViewSet):
    """Your old studies. A file is `reading`, and then `imported` into a pool or `refused`."""

    permission_classes = [MayReview]
    parser_classes = [MultiPartParser]
    serializer_class = shapes.StudySerializer
    queryset = Study.objects.none()
    lookup_value_converter = "int"
    rate_scope = "upload"

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.filter(owner=signed_in(self.request))

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = submit_study(signed_in(self.request), **serializer.validated_data)
