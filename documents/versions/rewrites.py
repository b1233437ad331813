"""Storing a version's rewrites."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils.timezone import now

from db.bulk import insert_rows
from documents.models import Alignment, CheckedBy, Rewrite, Version
from documents.operations import label

# Scoring reads the whole version, so one that the crowd is still adding to is scored only as
# often as keeps that a small share of the work.
RESCORE_SECONDS = 3
RESCORE_LINES_PER_SECOND = 50
_PROVENANCE = ("checked_by", "alignment")


class NewRewrite(NamedTuple):
    version_id: int
    line_id: int
    original: str
    text: str
    action: str = Rewrite.Action.REWRITTEN.value
    merged_into: int | None = None
    absorbs: bool = False  # Whether another line is merged into this one.
    checked_by: str = CheckedBy.MACHINE.value
    alignment: str = Alignment.GIVEN.value


def store_rewrites(rewrites: Sequence[NewRewrite]) -> None:
    insert_rows(
        Rewrite,
        ["version_id", "line_id", "action", "text", "merged_into", "operation", *_PROVENANCE],
        (
            (
                new.version_id,
                new.line_id,
                str(new.action),
                new.text,
                new.merged_into,
                str(label(new.original, new.action, new.text, absorbs=new.absorbs)),
                new.checked_by,
                str(new.alignment),
            )
            for new in rewrites
        ),
    )


@transaction.atomic(savepoint=False)
def score_later(version_ids: Collection[int]) -> None:
    """Make versions due, unless they are already waiting their turn.

    They stay locked until the caller commits, so that no job scores them without its changes.
    """
    versions = Version.objects.select_for_update(no_key=True).filter(pk__in=version_ids)
    rows = versions.order_by("pk").values_list("pk", "covered", "due_at", "claim")
    for pk, covered, due_at, claim in rows:
        if due_at and not claim:
            continue
        wait = timedelta(seconds=RESCORE_SECONDS + covered / RESCORE_LINES_PER_SECOND)
        Version.objects.filter(pk=pk).update(due_at=now() + wait, claim="", tries=0)
