"""Keeping what checks found in a contributed version. The checks themselves are not known here."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now

from db.bulk import update_rows
from documents.models import Rewrite, Version


class Found(NamedTuple):
    """Each finding is a check's id, a message, and the words that it points at."""

    rewrite_id: int
    findings: Sequence[tuple[str, str, Sequence[str]]]
    meaning: float | None = None


def versions_to_check() -> QuerySet[Version]:
    """A crowd version holds only answers that were checked before they were placed."""
    return (
        Version.objects.exclude(origin=Version.Origin.CROWD)
        .exclude(state=Version.State.READING)
        .present()
    )


def unchecked_rewrites(version_id: int) -> QuerySet[Rewrite]:
    return Rewrite.objects.filter(version=version_id, findings__isnull=True)


@transaction.atomic
def store_findings(version_id: int, found: Iterable[Found]) -> bool:
    """Return whether the whole version is now checked.

    Edits replace rewrites with new rows, so a result never lands on text that it has not seen.
    """
    version = Version.objects.filter(pk=version_id)
    list(version.select_for_update(no_key=True).values("pk"))  # An edit waits, or comes first.
    rows = [(json.dumps(findings), meaning, pk) for pk, findings, meaning in found]
    update_rows(Rewrite, ["findings", "meaning"], rows)
    return not unchecked_rewrites(version_id).exists() and bool(version.update(checked_at=now()))


@transaction.atomic
def forget_findings(version_id: int) -> None:
    Version.objects.filter(pk=version_id).update(checked_at=None)
    Rewrite.objects.filter(version=version_id).update(findings=None, meaning=None)
