"""Which part a document is in, and whether its references are held back."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.db.models.functions import Abs

from corpus_text.errors import InputError
from documents.intake.duplicates import duplicates_of
from documents.models import Document, Version
from documents.models.documents import DocumentQuerySet
from documents.publishing.lineage import lineage
from jobs.removals import note_removals

Part, Source = Document.Part, Document.PartSource
PART_SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}  # Of the published lines.
_ONCE_PUBLISHED = [Document.State.PUBLISHED, Document.State.WITHDRAWN]


def place(document: Document) -> tuple[dict[str, Any], bool]:
    """Return the fields that give a part to a document being published, and whether it was free.

    It follows what it corrects or nearly repeats, so that no test text is trained on.
    """
    if document.part:
        return {"part_source": Source.CHOSEN}, False
    like = document.supersedes
    if not (like and like.part):
        like = next((d for d, _ in duplicates_of(document, _ONCE_PUBLISHED) if d.part), None)
    if like:
        return {"part": like.part, "is_held_back": like.is_held_back}, False
    # By lines, not at random: one long manual could otherwise be most of the dev part.
    lines = dict(_real().values_list("part").annotate(Sum("line_count")).order_by())
    part = min(PART_SHARES, key=lambda p: (lines.get(p, 0) + document.line_count) / PART_SHARES[p])
    return {"part": part}, True


def family(document: Document) -> DocumentQuerySet:
    """The document, its corrections and its near-duplicates, and theirs. They share a part."""
    found, waiting = {document.pk}, [document]
    while waiting:
        member = waiting.pop()
        similar = (other for other, _ in duplicates_of(member, _ONCE_PUBLISHED))
        for other in (*lineage(member), *similar):
            if other.pk not in found and other.part and other.is_sample == document.is_sample:
                found.add(other.pk)
                waiting.append(other)
    return Document.objects.filter(pk__in=found)


@transaction.atomic
def choose_part(document: Document, part: str = "", held_back: bool | None = None) -> list[str]:
    """Change what is given, for its whole family. Return the names of the others in that."""
    if document.state != Document.State.PUBLISHED:
        raise InputError(f"“{document}” has no part until it is published. Publish it first.")
    members = family(document)
    locked = list(members.select_for_update(no_key=True).order_by("pk"))
    part = part or document.part
    held_back = any(one.is_held_back for one in locked) if held_back is None else held_back
    if held_back and part != Part.TEST:
        raise InputError(
            "Only a test document's references can be held back. Keep it in the test part, or "
            "make its references public."
        )
    for one in locked:
        if one.part_source != Source.RELEASED:
            continue
        what = one.name if one == document else f"{one.name}, which has much the same text,"
        if one.part != part:
            raise InputError(f"{what} has been released in the {one.part} part, and stays there.")
        if held_back and not one.is_held_back:
            raise InputError(
                f"{what} has been released with its references public, and others may have "
                "copies. Hold back those of a document that has not been released."
            )
    members.update(part=part, is_held_back=held_back)
    members.filter(part_source=Source.AUTOMATIC).update(part_source=Source.CHOSEN)
    if any(one.is_held_back != held_back for one in locked):  # For a restore to repeat.
        note_removals("held_references" if held_back else "freed_references", members)
    document.refresh_from_db()
    return sorted(members.published().exclude(pk=document.pk).values_list("name", flat=True))


def hold_back_again(documents: QuerySet[Document]) -> None:
    """After a restore. The list of removals names every member of the family."""
    documents.update(part=Part.TEST, is_held_back=True)
    documents.filter(part_source=Source.AUTOMATIC).update(part_source=Source.CHOSEN)


def fill_parts() -> None:
    """Give a corpus of three or more different documents a test part and a dev part."""
    real = _real()
    empty = [part for part in (Part.TEST, Part.DEV) if not real.filter(part=part).exists()]
    if empty and len(list(islice(_families(real), len(Part)))) == len(Part):
        for part in empty:
            _move_one(real, part)


@transaction.atomic
def settle_parts() -> None:
    """Before a release: also see that a leaderboard has references to score against."""
    fill_parts()
    real = _real()
    references = Version.objects.standing().exclude(origin=Version.Origin.SYSTEM)
    simplified = real.filter(pk__in=references.values("document"))
    if real.filter(part=Part.TEST).exists() and not simplified.filter(part=Part.TEST).exists():
        _move_one(simplified, Part.TEST)


def _move_one(among: DocumentQuerySet, part: str) -> None:
    """Move the family nearest the part's share that nobody placed, and that leaves another."""
    share = round(among.aggregate(lines=Sum("line_count", default=0))["lines"] * PART_SHARES[part])
    free = among.filter(part_source=Source.AUTOMATIC).exclude(part=part)
    for members in _families(free.order_by("-part", Abs(F("line_count") - share), "-pk")):
        locked = list(members.select_for_update(no_key=True).order_by("pk"))
        leaves_another = among.filter(part=locked[0].part).exclude(pk__in=members).exists()
        if leaves_another and all(one.part_source == Source.AUTOMATIC for one in locked):
            members.update(part=part)
            return


def _families(documents: DocumentQuerySet) -> Iterator[DocumentQuerySet]:
    seen: set[int] = set()
    for pk in list(documents.values_list("pk", flat=True)):
        if pk not in seen:
            members = family(Document.objects.get(pk=pk))
            seen.update(members.values_list("pk", flat=True))
            yield members


def _real() -> DocumentQuerySet:
    return Document.objects.published().filter(is_sample=False)
