"""Finding the documents that have much the same text as one, by index lookups alone."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from db.bulk import insert_rows
from documents.intake.similarity import bands, digest, resemblance, sketch
from documents.models import Document, Fingerprint

NEAR = 0.5  # Changing one word in twelve leaves about this resemblance.
MAX_CANDIDATES = 50


class Duplicate(NamedTuple):
    document: Document
    resemblance: float


def identity(texts: Sequence[str]) -> dict[str, str | bytes]:
    """Return the columns by which a document with these lines is recognised."""
    return {"digest": digest(texts), "sketch": sketch(texts)}


def store_fingerprints(document: Document) -> None:
    rows = [(document.pk, value) for value in bands(bytes(document.sketch))]
    insert_rows(Fingerprint, ["document_id", "value"], rows)


def duplicates_of(document: Document, states: Sequence[str]) -> list[Duplicate]:
    """Return the duplicates and near-duplicates that are in those states, closest first."""
    own = bytes(document.sketch)
    sharing = Fingerprint.objects.filter(value__in=bands(own), document__state__in=states)
    likeliest = (
        sharing.exclude(document=document)
        .values("document")
        .annotate(shared=Count("pk"))
        .order_by("-shared", "document")[:MAX_CANDIDATES]
    )
    others = Document.objects.filter(pk__in=[row["document"] for row in likeliest]).order_by("pk")
    found = [Duplicate(other, resemblance(own, bytes(other.sketch))) for other in others]
    return sorted((d for d in found if d.resemblance >= NEAR), key=lambda d: -d.resemblance)
