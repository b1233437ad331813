"""Entering a system on a board, and taking it off."""

from collections.abc import Collection, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from rest_framework.exceptions import Throttled

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.errors import InputError
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from db.bulk import insert_rows
from evaluation.leaderboard.held_out import wording
from evaluation.models import Board, Entry, Output
from evaluation.parallel_files import read_parallel
from jobs.models import due_in
from jobs.removals import note_removals
from web.rates import seconds_to_wait

MAX_FILE_BYTES = 20 * MEGABYTE


def add_entry(
    board: Board,
    name: str,
    outputs: Sequence[str],
    *,
    owner: User | None = None,
    description: str = "",
    kind: str = Entry.Kind.SYSTEM,
) -> Entry:
    """Store an output for each of `board.originals()`, to be scored by a job."""
    line_ids = list(board.lines.order_by("position").values_list("pk", flat=True))
    if len(outputs) != len(line_ids):
        raise InputError(
            f"This leaderboard has {len(line_ids):,} lines, but your list of outputs has "
            f"{len(outputs):,}. Give one for each line, in order, and an empty one to delete it."
        )
    texts = list(map(clean, outputs))
    try:
        with transaction.atomic():
            entry = board.entries.create(
                name=name, description=description, kind=kind, owner=owner, **due_in()
            )
            rows = ((entry.pk, *output) for output in zip(line_ids, texts, strict=True))
            insert_rows(Output, ["entry_id", "line_id", "text"], rows)
    except IntegrityError:
        raise InputError(
            f"This leaderboard already has an entry named “{name}”. Choose another name."
        ) from None
    return entry


@transaction.atomic
def enter_system(board: Board, owner: User, address: str, **entry: Any) -> Entry:
    """Each score says a little about held-back references, so an entrant gets only a few a day.

    An entry that is refused does not count, and one that is removed still does.
    """
    added = add_entry(board, owner=owner, **entry)
    if board.is_held_back:
        for scope, who in (("entry", str(owner.pk)), ("entry_address", address)):
            if wait := seconds_to_wait(scope, who):
                raise Throttled(wait, "A leaderboard with held-back references takes few entries.")
    return added


def read_outputs(board: Board, file: UploadedFile) -> list[str]:
    if (file.size or 0) > MAX_FILE_BYTES:
        raise InputError(
            f"{file.name} is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Send only the outputs, one on each line."
        )
    return read_parallel(file.read(), str(file.name), board.originals())


def may_remove(entry: Entry, visitor: Visitor) -> bool:
    is_owner = isinstance(visitor, User) and entry.owner_id == visitor.pk
    return entry.kind == Entry.Kind.SYSTEM and (is_owner or has_role(visitor, Role.MODERATOR))


@transaction.atomic
def remove_entry(entry: Entry, visitor: Visitor) -> None:
    if not may_remove(entry, visitor):
        raise PermissionDenied("Only its owner or a moderator can remove a system's entry.")
    note_removals("entry", Entry.objects.filter(pk=entry.pk))
    entry.delete()


def erase_outputs(rewrites: Collection[tuple[str, str]]) -> None:
    """Erase each output that repeats one of these (original, rewrite) pairs, on every board."""
    gone = {(original, wording(text)) for original, text in rewrites}
    outputs = Output.objects.filter(
        entry__kind=Entry.Kind.SYSTEM, line__original__in={original for original, _ in gone}
    )
    rows = outputs.exclude(text="").values_list("pk", "line__original", "text")
    # A second round finds any that were being copied to a replacement's board meanwhile.
    while ids := [pk for pk, original, text in rows.all() if (original, wording(text)) in gone]:
        Output.objects.filter(pk__in=ids).update(text="", harms=[], is_erased=True)
        Entry.objects.filter(outputs__in=ids).update(**due_in())
