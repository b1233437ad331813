"""Tables about the corpus, summed from each document's and version's stored figures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import floor
from typing import Any, TypedDict

from django.db.models import Avg, Count, Sum

from documents.models import Version
from documents.models.documents import DocumentQuerySet
from documents.operations import Operation

_FIGURES = {
    "documents": Count("pk"),
    "total_sentences": Sum("sentences", default=0),
    "total_words": Sum("words", default=0),
    "mean_sentences": Avg("sentences"),
    "mean_words": Avg("words"),
    "mean_words_per_sentence": Avg("words_per_sentence"),
    "mean_flesch_kincaid": Avg("flesch_kincaid"),
    "mean_lexical_level": Avg("lexical_level"),
    "mean_grammatical_level": Avg("grammatical_level"),
    "mean_level": Avg("level"),
}


class LevelRow(TypedDict):
    level: int | None
    documents: int
    sentences: int


class Share(TypedDict):
    operation: str
    lines: int
    share: float


class OperationRow(TypedDict):
    group: str
    lines: int
    operations: list[Share]


def totals(documents: DocumentQuerySet) -> dict[str, Any]:
    return documents.aggregate(**_FIGURES)


def corpus_statistics(documents: DocumentQuerySet, origin: str | None = None) -> dict[str, Any]:
    """Pellow and Eskenazi's Tables 2 and 3, and Štajner and Saggion's Table 1."""
    by_domain = documents.values("domain").annotate(**_FIGURES).order_by("domain")
    versions = Version.objects.published().filter(
        document__in=documents, is_sample=False, is_selection=False
    )
    if origin:
        versions = versions.filter(origin=origin)
    groups = ("origin", "document__domain", "document__lexical_level", "target_level")
    rows = list(versions.values("operations", *groups))
    return {
        "all": totals(documents),
        "by_domain": sorted(by_domain, key=lambda row: -row["total_sentences"]),
        "by_level": _by_level(documents),
        "operations_by_origin": _operations(rows, lambda row: row["origin"]),
        "operations_by_domain": _operations(rows, lambda row: row["document__domain"]),
        "operations_by_level": _operations(
            rows, lambda row: _grade(row["document__lexical_level"])
        ),
        "operations_by_target_level": _operations(rows, lambda row: row["target_level"]),
    }


def operation_row(group: str, counts: Mapping[str, int]) -> OperationRow:
    lines = sum(counts.values())
    shares = [
        Share(operation=name, lines=counts.get(name, 0), share=counts.get(name, 0) / (lines or 1))
        for name in map(str, Operation)
    ]
    return OperationRow(group=group, lines=lines, operations=shares)


def _grade(level: float | None) -> int | None:
    return None if level is None else floor(level + 0.5)


def _by_level(documents: DocumentQuerySet) -> list[LevelRow]:
    """Every grade from the lowest to the highest, and then those too short to grade."""
    sentences = defaultdict(list)
    for level, count in documents.values_list("lexical_level", "sentences"):
        sentences[_grade(level)].append(count)
    graded = [grade for grade in sentences if grade is not None]
    grades: list[int | None] = list(range(min(graded), max(graded) + 1)) if graded else []
    return [
        LevelRow(level=grade, documents=len(sentences[grade]), sentences=sum(sentences[grade]))
        for grade in grades + ([None] if None in sentences else [])
    ]


def _operations(
    versions: Iterable[Mapping[str, Any]], group_of: Callable[[Mapping[str, Any]], Any]
) -> list[OperationRow]:
    """Add up what the versions of each group did to their lines."""
    sums: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for version in versions:
        if counts := version["operations"]:
            sums[group_of(version)].update(counts)
    groups = sorted(sums, key=lambda group: (group is None, group))
    return [operation_row(str(group), sums[group]) for group in groups]
