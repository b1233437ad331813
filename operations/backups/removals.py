"""Removing again, after a restore, what was removed after its backup was made."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.files.storage import FileSystemStorage, storages
from django.db.models import Model, QuerySet

from accounts.models import Role, Token, User
from accounts.roles import change_roles
from corpus_text.errors import InputError
from documents.intake.drafts import restrict
from documents.models import Document, Measure, Version
from documents.publishing.parts import hold_back_again
from evaluation.models import Entry
from hits.models import Enrolment, Worker
from hits.work.enrolments import set_blocked
from jobs.removals import ERASED_PAYMENT, RemovalList, add_to_list, line, read_list, stamps
from operations.personal_data import forget
from operations.purging import purge, purge_answers
from operations.withdrawal.service import put_back, remove
from quality.models import Answer, Author, Vote
from quality.review.reviews import withdraw_answers
from releases.models import Release
from releases.withdrawal import withdraw_release

BACKUP = "backup"
ROWS_AT_ONCE = 200


def _each(apply: Callable[[Any], object]) -> Callable[[QuerySet], object]:
    return lambda rows: [apply(row) for row in rows]


def _forget_workers(authors: QuerySet) -> None:
    for worker in Worker.objects.filter(enrolments__author__in=authors).distinct():
        forget(worker)


def _block(authors: QuerySet) -> None:
    for enrolment in Enrolment.objects.filter(author__in=authors, blocked_at=None):
        set_blocked(enrolment, True)


def _take_role(role: str, user: User) -> None:
    change_roles(user, [kept for kept in user.roles if kept != role])


# By the kinds that `note_removals` is given, in the order that they are applied. Stored lists
# hold these names. Only the latest line for a row counts, and the latest for each of its aspects.
ASPECTS = ("licence", "references", "block", *Role.values)
KINDS: dict[str, tuple[type[Model], Callable[[QuerySet], object]]] = {
    "document": (Document, _each(remove)),
    "hidden_document": (Document, _each(partial(remove, is_confirmed=False))),
    "returned_document": (Document, _each(put_back)),
    "restricted_licence": (Document, _each(restrict)),
    "opened_licence": (Document, lambda rows: None),
    "held_references": (Document, hold_back_again),
    "freed_references": (Document, lambda rows: None),
    "version": (Version, _each(remove)),
    "hidden_version": (Version, _each(partial(remove, is_confirmed=False))),
    "returned_version": (Version, _each(put_back)),
    "measure": (Measure, lambda rows: rows.update(state=Measure.State.REJECTED)),
    "returned_measure": (Measure, lambda rows: None),
    "excluded_answer": (Answer, lambda rows: withdraw_answers([row.pk for row in rows], None)),
    "erased_answer": (Answer, lambda rows: purge_answers([row.pk for row in rows])),
    "erased_vote": (Vote, purge),
    "entry": (Entry, lambda rows: rows.delete()),
    "release": (Release, _each(withdraw_release)),
    "token": (Token, lambda rows: rows.delete()),
    "password": (User, lambda rows: rows.update(password=make_password(None))),
    **{f"lost_{role}": (User, _each(partial(_take_role, role))) for role in Role.values},
    **{f"given_{role}": (User, lambda rows: None) for role in Role.values},
    "declined_licence": (User, lambda rows: rows.update(accepted_licence_at=None)),
    "accepted_licence": (User, lambda rows: None),
    "set_block": (Author, _block),
    "lifted_block": (Author, lambda rows: None),
    "account": (User, _each(forget)),
    "worker": (Author, _forget_workers),
}


def note_backup(made_at: datetime) -> None:
    """A list that has this line was being kept when the backup was made."""
    with suppress(OSError):  # A full disk must not prevent a backup to another one.
        add_to_list([line(BACKUP, 0, made_at.isoformat())])


def speaks_for(found: RemovalList, made_at: datetime) -> bool:
    ending = f" {BACKUP} 0 {made_at.isoformat()}"
    return not found.is_damaged and any(text.endswith(ending) for text in found.lines)


def find_list(folder: Path | None) -> RemovalList:
    """Return this site's own list, together with the one in the folder."""
    found = read_list(storages["removals"])
    if folder:
        given = read_list(FileSystemStorage(folder)) if folder.is_dir() else None
        if not given or not given.lines:
            raise InputError(
                f"{folder} holds no list of removals. Name the folder “removals” that is in the "
                "old site's data folder."
            )
        found = RemovalList(found.lines | given.lines, found.is_damaged or given.is_damaged)
    if unknown := {text.split()[1] for text in found.lines} - {*KINDS, BACKUP, ERASED_PAYMENT}:
        raise InputError(f"The list of removals is from a newer version ({min(unknown)}). Upgrade.")
    return found


def repeat_removals(found: RemovalList) -> int:
    """Apply the list and carry it on as this site's own. Return how many rows it named."""
    latest = {}
    for _, kind, pk, stamp in map(str.split, sorted(found.lines)):
        if kind in KINDS:
            aspect = next((end for end in ASPECTS if kind.endswith(end)), "")
            latest[KINDS[kind][0], aspect, int(pk), stamp] = kind
    listed = defaultdict(set)
    for (*_, key, stamp), kind in latest.items():
        listed[kind].add((key, stamp))

    count = 0
    for kind, (model, apply) in KINDS.items():
        waiting = iter(sorted(listed[kind]))
        while batch := set(islice(waiting, ROWS_AT_ONCE)):
            same_ids = model._base_manager.filter(pk__in=[key for key, _ in batch])
            ids = [key for key, _ in batch.intersection(stamps(kind, same_ids))]
            apply(model._base_manager.filter(pk__in=ids))
            count += len(ids)
    # A damaged list must not speak for a backup later on, when nobody can see the damage.
    if kept := [text for text in found.lines if not found.is_damaged or f" {BACKUP} " not in text]:
        add_to_list(kept)
    return count
