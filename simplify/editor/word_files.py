"""The Word file that a writer gets back with tracked changes. It is as private as its draft."""

import uuid

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.formats.detection import require_docx
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from corpus_text.tracking.changes import Tracked
from corpus_text.tracking.isolation import read_word_file, track_isolated
from simplify.editor.drafts import open_lines
from simplify.models import Draft, DraftFile

MAX_BYTES = 10 * MEGABYTE
MAX_FILES = 50
_ERASED_AT_ONCE = 100


def open_word_file(owner: User, file: File, title: str = "") -> Draft:
    data, name = _checked(owner, file)
    reading = read_word_file(data, name)
    draft = open_lines(owner, reading.lines, title or reading.title)
    _keep(draft, data, name)
    return draft


def attach(draft: Draft, file: File) -> Tracked:
    """Keep the file that the draft's text came from, in place of any other."""
    data, name = _checked(draft.owner, file, draft)
    tracked = _tracked(draft, data, name)
    if tracked.found < draft.line_count / 2:
        raise InputError(
            f"{name} has only {tracked.found:,} of this draft's {draft.line_count:,} lines. "
            "Choose the Word file that the original came from."
        )
    _keep(draft, data, name)
    return tracked


def tracked_file(draft: Draft, kept: DraftFile) -> Tracked:
    try:
        with default_storage.open(kept.content.name) as file:
            data = file.read()
    except FileNotFoundError:
        raise InputError(f"The site no longer has {kept.name}. Add the file again.") from None
    return _tracked(draft, data, kept.name)


def detach(draft: Draft) -> None:
    DraftFile.objects.filter(draft=draft).update(draft=None)


def erase_loose_files() -> bool:
    """Return whether more may be left."""
    loose = list(DraftFile.objects.filter(draft=None)[:_ERASED_AT_ONCE])
    for kept in loose:
        default_storage.delete(kept.content.name)
        kept.delete()
    return len(loose) == _ERASED_AT_ONCE


def _checked(owner: User, file: File, draft: Draft | None = None) -> tuple[bytes, str]:
    name = clean(str(file.name))[-200:]
    if file.size > MAX_BYTES:
        raise InputError(
            f"{name} is larger than {MAX_BYTES // MEGABYTE} MB. "
            "Compress its pictures, or split it into smaller files."
        )
    if (
        DraftFile.objects.filter(owner=owner, draft__isnull=False).exclude(draft=draft).count()
        >= MAX_FILES
    ):
        raise InputError(f"Your drafts have {MAX_FILES} Word files already. Delete one first.")
    require_docx(data := file.read(), name)
    return data, name


def _keep(draft: Draft, data: bytes, name: str) -> None:
    key = default_storage.save(f"drafts/{uuid.uuid4().hex}", ContentFile(data))
    with transaction.atomic():
        # If the draft has just been deleted, the file is loose from the start.
        locked = Draft.objects.select_for_update().filter(pk=draft.pk).first()
        detach(draft)
        DraftFile.objects.create(owner=draft.owner, draft=locked, name=name, content=key)


def _tracked(draft: Draft, data: bytes, name: str) -> Tracked:
    lines = [(line.original, line.text) for line in draft.lines.order_by("number")]
    return track_isolated(data, name, lines, draft.owner.name, now())
