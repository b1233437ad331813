"""Which documents and versions an export holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from corpus_text.errors import InputError
from documents.models import Rewrite, Version
from documents.models.documents import DocumentQuerySet


@dataclass(frozen=True)
class Selection:
    """Filters on the `allowed` documents. A filter with several values matches any of them."""

    allowed: DocumentQuerySet
    document: Sequence[str] = ()
    domain: Sequence[str] = ()
    type: Sequence[str] = ()
    part: Sequence[str] = ()
    licence: Sequence[str] = ()
    min_level: float | None = None
    max_level: float | None = None
    version: Sequence[str] = ()
    origin: Sequence[str] = ()
    level: Sequence[int] = ()
    operation: Sequence[str] = ()
    samples: bool = False
    selections: bool = False

    def documents(self) -> DocumentQuerySet:
        wanted = Q()
        for field, values in (("domain", self.domain), ("type", self.type)):
            wanted &= Q(*((f"{field}__iexact", value) for value in values), _connector=Q.OR)
        wanted &= _any_of(name=self.document, part=self.part, licence=self.licence)
        if self.min_level is not None:
            wanted &= Q(level__gte=self.min_level)
        if self.max_level is not None:
            wanted &= Q(level__lte=self.max_level)
        return self.allowed.filter(wanted)

    def versions(self) -> QuerySet[Version]:
        wanted = _any_of(slug=self.version, origin=self.origin, target_level=self.level)
        versions = Version.objects.published().filter(wanted, document__in=self.documents())
        return versions if self.samples else versions.filter(is_sample=False)

    def paired_versions(self) -> QuerySet[Version]:
        """Selections repeat other versions' rewrites, so pairs hold the one kind or the other."""
        return self.versions().filter(is_selection=self.selections)

    def rewrites(self) -> QuerySet[Rewrite]:
        wanted = _any_of(operation=self.operation)
        return Rewrite.objects.filter(wanted, version__in=self.paired_versions())

    def check(self) -> None:
        """Refuse a document that cannot be had, which would otherwise be left out unnoticed."""
        found = self.allowed.filter(name__in=self.document).values_list("name", flat=True)
        if missing := sorted(set(self.document) - set(found)):
            raise InputError(
                f"No document named “{missing[0]}” is open to you. Check the name in the "
                "catalogue. A restricted document needs the data licence."
            )


def _any_of(**fields: Sequence[object]) -> Q:
    return Q(**{f"{field}__in": values for field, values in fields.items() if values})
