"""A document and its corrections, or a version and the copies that those inherit."""

from documents.models import Document, Version
from documents.models.documents import DocumentQuerySet

Copy = Document | Version


def earlier_ids(copy: Copy) -> list[int]:
    """Return the ids of the copy and of those that it came from, ending with the first."""
    rows, ids = type(copy).objects, [copy.pk]
    while parent := rows.values_list(_parent(copy), flat=True).get(pk=ids[-1]):
        ids.append(parent)
    return ids


def lineage_ids(copy: Copy) -> list[int]:
    """Return the ids of the first copy and of all that came from it, in any state."""
    ids: list[int] = []
    generation = earlier_ids(copy)[-1:]
    while generation:
        ids += generation
        children = type(copy).objects.filter(**{f"{_parent(copy)}__in": generation})
        generation = list(children.values_list("pk", flat=True))
    return ids


def lineage(document: Document) -> DocumentQuerySet:
    return Document.objects.filter(pk__in=lineage_ids(document))


def newest_copy(document: Document) -> Document:
    """Return the published correction that now stands for the document, or the document."""
    while correction := Document.objects.published().filter(supersedes=document).first():
        document = correction
    return document


def share_restriction(document: Document) -> list[Document]:
    """Every copy quotes a published document, so is restricted with it. Return the changed."""
    if document.state != Document.State.PUBLISHED:
        return []
    lock_lineage(document)
    still_open = lineage(document).filter(redistributable=True)
    copies = list(still_open)
    still_open.update(licence=document.licence, redistributable=False)
    return copies


def lock_lineage(copy: Copy) -> None:
    """Until the commit, nobody else corrects, carries over or withdraws any copy."""
    document = copy if isinstance(copy, Document) else copy.document
    first = Document.objects.filter(pk=earlier_ids(document)[-1])
    list(first.select_for_update(no_key=True).values("pk"))


def _parent(copy: Copy) -> str:
    return "supersedes" if isinstance(copy, Document) else "carried_from"
