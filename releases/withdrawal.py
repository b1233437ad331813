"""Withdrawing a release, and issuing another in its place."""

import re
from contextlib import suppress
from itertools import count

from django.core.files.storage import default_storage
from django.db import transaction

from db.states import transition
from jobs.models import due_in
from jobs.removals import note_removals
from releases.building import storage_folder
from releases.models import HeldBack, Release

TAKEDOWN = "It held a document or version that has been taken down, or answers that were erased."
INHERITED = ("is_sample", "authors", "homepage", "with_answers")  # A DOI names the old data.


@transaction.atomic
def withdraw_release(release: Release, reason: str = TAKEDOWN) -> Release | None:
    """Return its replacement, which a job will build, or None if it was not published."""
    withdrawn = transition(
        release, Release.State.PUBLISHED, Release.State.WITHDRAWN, reason=reason, **due_in()
    )
    if not withdrawn:
        return None
    note_removals("release", Release.objects.filter(pk=release.pk))
    return Release.objects.create(
        name=_next_name(release),
        replaces=release,
        **{field: getattr(release, field) for field in INHERITED},
        **due_in(),
    )


def remove_files(release: Release) -> None:
    """Empty the whole folder, since a build that died may have left a file that no row names."""
    folder = storage_folder(release)
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
    release.editions.update(file="")
    HeldBack.objects.filter(release=release).delete()


def _next_name(release: Release) -> str:
    stem = re.sub(r"-r\d+$", "", release.name) if release.replaces_id else release.name
    names = (f"{stem}-r{number}" for number in count(2))
    return next(name for name in names if not Release.objects.filter(name=name).exists())
