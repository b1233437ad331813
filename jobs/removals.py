"""The list of removals. It is kept outside the database, so that a restore can apply it.

A line holds a time, a kind, a row's id and a stamp, and never text. Ids are used again after a
restore, so the stamp, which is made from the row's beginning, says which row was meant.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import Storage, storages
from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now

from jobs.claims import work_on
from jobs.models import Removal, due_in

# A model's first field of these never changes. Stored lists depend on that.
BEGINNINGS = ("pseudonym", "added_at", "created_at", "joined_at")
ERASED_PAYMENT = "erased_payment"
# These kinds remove one value of a row that stays, and their stamps say which.
VALUES = {"password": ["password_changed_at"]}


class RemovalList(NamedTuple):
    lines: set[str]
    is_damaged: bool


def note_removals(kind: str, rows: QuerySet) -> None:
    """Call it in the transaction that removes the rows, before any is deleted."""
    _note([line(kind, pk, stamp) for pk, stamp in stamps(kind, rows)])


def note_erased_payments(tokens: Iterable[str]) -> None:
    """A payout file names their worker, whom a backup may not know at all."""
    _note([line(ERASED_PAYMENT, 0, token) for token in tokens])


def erased_payments() -> set[str]:
    listed = map(str.split, read_list(storages["removals"]).lines)
    return {token for _, kind, _, token in listed if kind == ERASED_PAYMENT}


def _note(lines: list[str]) -> None:
    if lines:
        # By way of a row, so that the list neither misses a commit nor holds what was rolled back.
        Removal.objects.create(lines="\n".join(lines), **due_in())
        transaction.on_commit(write_noted, robust=True)


def line(kind: str, pk: int, stamp: str) -> str:
    return f"{now().isoformat(timespec='microseconds')} {kind} {pk} {stamp}"


def stamps(kind: str, rows: QuerySet) -> Iterator[tuple[int, str]]:
    fields = {field.name for field in rows.model._meta.fields}
    beginning = next(name for name in BEGINNINGS if name in fields)
    for pk, *parts in rows.values_list("pk", beginning, *VALUES.get(kind, [])):
        yield pk, _digest(" ".join(map(str, parts)).encode())


def write_noted() -> bool:
    def write(noted: list[Removal]) -> None:
        add_to_list(text for removal in noted for text in removal.lines.splitlines())
        Removal.objects.filter(pk__in=[removal.pk for removal in noted]).delete()

    return work_on(Removal.objects.all(), write, batch=100)


def add_to_list(lines: Iterable[str]) -> None:
    """Add one file, named for its checksum. Object storage cannot add to the end of a file."""
    storage = storages["removals"]
    content = "".join(f"{text}\n" for text in sorted(lines)).encode()
    name = f"{_digest(content)}.txt"
    if storage.exists(name):
        if _is_whole(name, _content(storage, name)):
            return
        storage.delete(name)  # A process was killed as it wrote this.
    storage.save(name, ContentFile(content))


def read_list(storage: Storage) -> RemovalList:
    try:
        names = [name for name in storage.listdir("")[1] if name.endswith(".txt")]
    except FileNotFoundError:
        names = []
    contents = [_content(storage, name) for name in names]
    whole = [data for name, data in zip(names, contents, strict=True) if _is_whole(name, data)]
    return RemovalList(set(b"".join(whole).decode().splitlines()), len(whole) < len(names))


def _content(storage: Storage, name: str) -> bytes:
    with storage.open(name) as file:
        return file.read()


def _is_whole(name: str, content: bytes) -> bool:
    return name.startswith(_digest(content))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
