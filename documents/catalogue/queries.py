"""Filtering and sorting documents, the same way on pages and in the API."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Lower
from rest_framework import serializers

from documents.licences import LICENCES
from documents.models import Document, Measure, Score, Version
from documents.models.documents import DocumentQuerySet
from documents.models.graded import HEADLINE_SCORES

MAX_GRADE = 30
_PLAIN_SORTS: dict[str, F | Lower] = {"title": Lower("title"), "added": F("pk")}
_BEYOND_ANY_SCORE = 1e300


def _grade(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=-MAX_GRADE, max_value=MAX_GRADE, help_text=help_text
    )


class DocumentQuery(serializers.Serializer):
    document = serializers.CharField(required=False, help_text="One document's name.")
    title = serializers.CharField(required=False, max_length=300, help_text="Part of the title.")
    domain = serializers.CharField(required=False)
    type = serializers.CharField(required=False)
    part = serializers.ChoiceField(Document.Part.values, required=False)
    licence = serializers.ChoiceField(list(LICENCES), required=False)
    level = _grade("The original's reading level, to the nearest grade.")
    lexical_level = _grade("The original's lexical level, to the nearest grade.")
    origin = serializers.ChoiceField(
        Version.Origin.values, required=False, help_text="Simplified by this origin."
    )
    superseded = serializers.BooleanField(
        default=False, help_text="Include documents that a correction supersedes."
    )

    def documents(self, documents: DocumentQuerySet) -> DocumentQuerySet:
        asked = self.validated_data
        lookups = {
            "document": "name",
            "title": "title__icontains",
            "domain": "domain__iexact",
            "type": "type__iexact",
            "part": "part",
            "licence": "licence",
        }
        wanted = Q(**{lookup: asked[name] for name, lookup in lookups.items() if name in asked})
        for name in asked.keys() & {"level", "lexical_level"}:
            wanted &= Q(**{f"{name}__gte": asked[name] - 0.5, f"{name}__lt": asked[name] + 0.5})
        if "origin" in asked:
            versions = Version.objects.published().filter(origin=asked["origin"])
            wanted &= Q(Exists(versions.filter(document=OuterRef("pk"))))
        if not asked["superseded"] and "document" not in asked:
            documents = documents.current()
        return documents.filter(wanted)


class CatalogueQuery(DocumentQuery):
    sort = serializers.CharField(
        default="added",
        help_text="`title`, `added` or any published measure's name. A `-` in front reverses it.",
    )

    def validate_sort(self, sort: str) -> str:
        key = sort.removeprefix("-")
        if key in (*_PLAIN_SORTS, *HEADLINE_SCORES) or published_measures().filter(name=key):
            return sort
        known = ", ".join([*_PLAIN_SORTS, *published_measures().values_list("name", flat=True)])
        raise serializers.ValidationError(f"Sort by one of: {known}.")


def published_measures() -> QuerySet[Measure]:
    return Measure.objects.filter(state=Measure.State.PUBLISHED).order_by("-is_computed", "pk")


def published_scores() -> QuerySet[Score]:
    scores = Score.objects.filter(measure__state=Measure.State.PUBLISHED)
    return scores.select_related("measure").order_by("-measure__is_computed", "measure")


def of_published(scores: QuerySet[Score]) -> QuerySet[Score]:
    """Keep the scores of published originals and versions."""
    return scores.filter(
        Q(version=None) | Q(version__in=Version.objects.published()),
        document__state=Document.State.PUBLISHED,
    )


def scores_by_measure(subjects: Sequence[Document | Version]) -> dict[int, dict[str, float]]:
    """Return the published scores of some documents, or of some versions, by their ids."""
    found: dict[int, dict[str, float]] = {subject.pk: {} for subject in subjects}
    if any(isinstance(subject, Version) for subject in subjects):
        column, scores = "version", published_scores().filter(version__in=found)
    else:
        column, scores = "document", published_scores().filter(document__in=found, version=None)
    for pk, measure, value in scores.values_list(column, "measure__name", "value"):
        found[pk][measure] = value
    return found


def sorted_by(documents: DocumentQuerySet, sort: str) -> QuerySet[Any]:
    """Order by `sort_key` and then id. Documents with no such score come last either way."""
    key, descending = sort.removeprefix("-"), sort.startswith("-")
    if key in _PLAIN_SORTS:
        keyed = documents.annotate(sort_key=_PLAIN_SORTS[key])
    else:
        stored = Score.objects.filter(measure__name=key, document=OuterRef("pk"), version=None)
        score = F(key) * 1.0 if key in HEADLINE_SCORES else Subquery(stored.values("value"))
        last = Value(-_BEYOND_ANY_SCORE if descending else _BEYOND_ANY_SCORE)
        keyed = documents.annotate(sort_score=score).annotate(sort_key=Coalesce("sort_score", last))
    return keyed.order_by("-sort_key" if descending else "sort_key", "pk")
