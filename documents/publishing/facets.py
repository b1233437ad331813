"""One spelling for each domain and type, among the documents that have been published."""

from documents.intake.details import FACETS, spellings
from documents.models import Document
from documents.models.documents import DocumentQuerySet


def names_in_use(documents: DocumentQuerySet, facet: str) -> list[str]:
    return list(documents.order_by(facet).values_list(facet, flat=True).distinct())


def as_spelt_already(document: Document) -> dict[str, str]:
    """Return the document's domain and type as the corpus spells them."""
    others, found = _ever_published().exclude(pk=document.pk), {}
    for facet, usual in FACETS.items():
        name = getattr(document, facet)
        # From the newest, where an import of many documents finds its last one at once.
        same = others.filter(**{facet: name}).order_by("-pk").values("pk")
        if name not in usual and not same.first():
            name = [*spellings(name, names_in_use(others, facet)), name][0]
        found[facet] = name
    return found


def settle_spelling(document: Document, before: dict[str, str]) -> None:
    """After a published document's details are edited. A change of capitals alone goes for all."""
    already = as_spelt_already(document)
    for facet in FACETS:
        name = getattr(document, facet)
        if not spellings(name, [before[facet]]):
            name = already[facet]
        others = set(spellings(name, names_in_use(_ever_published(), facet))) - {name}
        _ever_published().filter(**{f"{facet}__in": others}).update(**{facet: name})
        setattr(document, facet, name)


def _ever_published() -> DocumentQuerySet:
    """A withdrawn document may be put back."""
    return Document.objects.exclude(part="")
