"""Which documents and versions an export holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from corpus_text.errors import InputError
from documents.models import Alignment, Line, Rewrite, Version, is_taken_down
from documents.models.documents import DocumentQuerySet
from quality.models import Placement


@dataclass(frozen=True)
class Selection:
    """Filters on the `allowed` documents. A filter with several values matches any of them."""

    allowed: DocumentQuerySet
    document: Sequence[str] = ()
    domain: Sequence[str] = ()
    type: Sequence[str] = ()
    part: Sequence[str] = ()
    licence: Sequence[str] = ()
    level: Sequence[int] = ()
    min_level: float | None = None
    max_level: float | None = None
    version: Sequence[str] = ()
    origin: Sequence[str] = ()
    target_level: Sequence[int] = ()
    operation: Sequence[str] = ()
    checked_by: Sequence[str] = ()
    alignment: Sequence[str] = ()  # By default, all but the doubtful.
    samples: bool = False
    selections: bool = False
    held_back: bool = False  # Only those versions, for a leaderboard. No filter sets it.

    def documents(self) -> DocumentQuerySet:
        wanted = (
            _any_of(name=self.document, part=self.part, licence=self.licence)
            & _either(Q(domain__iexact=domain) for domain in self.domain)
            & _either(Q(type__iexact=kind) for kind in self.type)
            & _either(Q(level__gte=grade - 0.5, level__lt=grade + 0.5) for grade in self.level)
        )
        if self.min_level is not None:
            wanted &= Q(level__gte=self.min_level)
        if self.max_level is not None:
            wanted &= Q(level__lte=self.max_level)
        return self.allowed.filter(wanted)

    def versions(self) -> QuerySet[Version]:
        wanted = _any_of(slug=self.version, origin=self.origin, target_level=self.target_level)
        versions = Version.objects.published()
        if self.held_back:
            versions = Version.objects.standing().filter(document__is_held_back=True)
        versions = versions.filter(wanted, document__in=self.documents())
        return versions if self.samples else versions.filter(is_sample=False)

    def paired_versions(self) -> QuerySet[Version]:
        """Selections repeat other versions' rewrites, so pairs hold the one kind or the other."""
        return self.versions().filter(is_selection=self.selections)

    def lines(self) -> QuerySet[Line]:
        """A correction repeats nearly all of the document that it supersedes, so stands for it."""
        documents = self.documents().exclude(pk__in=self.superseded_ids())
        return Line.objects.filter(document__in=documents)

    def superseded_lines(self) -> QuerySet[Line]:
        return Line.objects.filter(document__in=self.superseded_ids())

    def rewrites(self) -> QuerySet[Rewrite]:
        """A superseded document keeps its pairs, but for those that its correction has too."""
        if not (old := self.superseded_ids()):
            return self._every_rewrite()
        # The first test spares the second, costly one on pages that reach no superseded document.
        current = ~Q(version__in=Version.objects.filter(document__in=old))
        return self._every_rewrite().filter(current | ~Q(pk__in=self.superseded_rewrites()))

    def superseded_rewrites(self) -> QuerySet[Rewrite]:
        rewrites, old = self._every_rewrite(), self.superseded_ids()
        corrected = rewrites.filter(version__document__supersedes__in=old)
        return (
            rewrites.filter(version__document__in=old)
            .alias(pair=_pair_of("version__document"))
            .filter(pair__in=corrected.values(pair=_pair_of("version__document__supersedes")))
        )

    def superseded_ids(self) -> list[int]:
        """The selected documents whose correction is selected too."""
        corrections = self.documents().filter(supersedes__isnull=False)
        old = self.documents().filter(pk__in=corrections.values("supersedes"))
        return list(old.values_list("pk", flat=True))

    def _every_rewrite(self) -> QuerySet[Rewrite]:
        wanted = _any_of(operation=self.operation, checked_by=self.checked_by)
        wanted &= _any_of(alignment=self.alignment) or ~Q(alignment=Alignment.DOUBTFUL)
        return standing_rewrites().filter(wanted, version__in=self.paired_versions())

    def doubtful_rewrites(self) -> QuerySet[Rewrite]:
        return standing_rewrites().filter(alignment=Alignment.DOUBTFUL, version__in=self.versions())

    def check(self) -> None:
        """Refuse a document that cannot be had, which would otherwise be left out unnoticed."""
        found = self.allowed.filter(name__in=self.document).values_list("name", flat=True)
        if missing := sorted(set(self.document) - set(found)):
            raise InputError(
                f"No document named “{missing[0]}” is open to you. Check the name in the "
                "catalogue. A restricted document needs the data licence."
            )


def standing_rewrites() -> QuerySet[Rewrite]:
    return Rewrite.objects.exclude(pk__in=Placement.objects.filter(answer__in=taken_down_answers()))


def taken_down_answers() -> QuerySet[Placement, Any]:
    """The ids of withdrawn versions' answers, until the takedown has dealt with them."""
    withdrawn = Version.objects.filter(is_taken_down())
    return Placement.objects.filter(rewrite__version__in=withdrawn).values("answer")


def _pair_of(document: str) -> Concat:
    """One value, so that the database can match pairs by a hash or an index."""
    between = Value("\n")
    parts = (document, between, "line__text", between, "action", "text")
    return Concat(*parts, output_field=TextField())


def _either(conditions: Iterable[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


def _any_of(**fields: Sequence[object]) -> Q:
    return Q(**{f"{field}__in": values for field, values in fields.items() if values})
