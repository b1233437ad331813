"""Making a release."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from corpus_text.errors import InputError
from corpus_text.scratch import scratch_folder
from db.states import transition
from documents.catalogue.scoring import score_document, score_version
from documents.models import Document, Version
from documents.publishing.parts import settle_parts
from hits.backgrounds import count_replies
from jobs.models import due_in
from releases.archives import zip_folder
from releases.citing import clean_credit
from releases.exports.selection import Selection
from releases.exports.snapshot import snapshot
from releases.frozen.crowd import CrowdRows
from releases.frozen.statement import workers_of
from releases.frozen.writing import held_back_pairs, write_edition
from releases.models import Edition, HeldBack, Release

MAX_NAME_LENGTH = 60
NAME = re.compile(r"[a-z0-9]+([.-][a-z0-9]+)*")
NAME_RULE = "Use lower-case letters and digits, with dots or hyphens between them, such as 2027.1."
NOTHING_TO_RELEASE = "There is nothing to release: no document is published, or only the demo's."
WITH_ANSWERS = (
    "Only those of workers whose consent says so. Erasing any of their answers pulls the release."
)
BUILD_SECONDS = 900  # After this long, a build is taken to have died and is started again.


class Contents(NamedTuple):
    """An edition that is written to a folder, and not yet stored."""

    kind: str
    folder: Path
    manifest: dict
    document_ids: list[int]
    version_ids: list[int]
    enrolment_ids: list[int]


def start_release(
    name: str,
    notes: str = "",
    *,
    authors: Sequence[str] = (),
    homepage: str = "",
    doi: str = "",
    with_answers: bool = False,
    is_sample: bool = False,
    build_in_seconds: int = 0,
) -> Release:
    """The job builds it. A caller that builds it at once puts the job off, as a fallback."""
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A release's name has at most {MAX_NAME_LENGTH} characters. Shorten it.")
    if not NAME.fullmatch(name):
        raise InputError(f"“{name}” cannot name a release. {NAME_RULE}")
    fields = clean_credit(authors, homepage, doi) | {"with_answers": with_answers}
    if not _whole(is_sample).allowed.exists():
        raise InputError(NOTHING_TO_RELEASE)
    try:
        with transaction.atomic():
            return Release.objects.create(
                name=name, notes=notes, is_sample=is_sample, **fields, **due_in(build_in_seconds)
            )
    except IntegrityError:
        raise InputError(f"There is already a release named {name}. Choose another name.") from None


def storage_folder(release: Release) -> str:
    return f"releases/{release.pk}"


def build_release(release: Release) -> None:
    """Of two builds of one release, the first to finish stands."""
    if release.state != Release.State.BUILDING:
        return
    _finish_scoring()
    whole = _whole(release.is_sample)
    if not release.is_sample:
        settle_parts()
        count_replies(workers_of(whole))
    _fix_parts(whole.allowed)  # Before they are read, so that none can move meanwhile.
    with scratch_folder() as folder:
        with snapshot():
            written = _write_editions(release, folder)
            held_back = held_back_pairs(whole)
        editions = [_store(release, contents) for contents in written]
    if not editions:
        transition(release, Release.State.BUILDING, Release.State.FAILED, reason=NOTHING_TO_RELEASE)
        return
    with transaction.atomic():
        if transition(release, Release.State.BUILDING, Release.State.PUBLISHED):
            for edition, contents in zip(editions, written, strict=True):
                edition.save()
                edition.documents.add(*contents.document_ids)
                edition.versions.add(*contents.version_ids)
                edition.enrolments.add(*contents.enrolment_ids)
                _fix_parts(edition.documents.all())
            if held_back:
                HeldBack.objects.create(release=release, pairs=held_back)
            return
    for edition in editions:  # Another build was first.
        edition.file.delete(save=False)


def _fix_parts(documents: QuerySet[Document]) -> None:
    released = Document.PartSource.RELEASED
    documents.exclude(part_source=released).update(part_source=released)


def _finish_scoring() -> None:
    """Otherwise the statistics, and so the hash, would depend on how far the jobs had got."""
    for document in list(Document.objects.published().exclude(due_at=None)):
        score_document(document)
    for version in list(Version.objects.published().exclude(due_at=None)):
        score_version(version)


def _write_editions(release: Release, root: Path) -> list[Contents]:
    about = {
        "name": release.name,
        "date": release.created_at.date().isoformat(),
        "notes": release.notes,
        "is_sample": release.is_sample,
        "replaces": release.replaces.name if release.replaces else None,
        **release.credit,
    }
    written = []
    for kind, selection in _selections_by_edition(release).items():
        folder = root / kind
        folder.mkdir()
        crowd = CrowdRows(selection) if release.with_answers else None
        manifest = write_edition(folder, selection, about | {"edition": kind}, crowd)
        document_ids = list(selection.documents().values_list("pk", flat=True))
        versions = replace(selection, held_back=True).versions() | selection.versions()
        version_ids = list(versions.values_list("pk", flat=True))
        enrolment_ids = crowd.enrolment_ids() if crowd else []
        written.append(Contents(kind, folder, manifest, document_ids, version_ids, enrolment_ids))
    return written


def _selections_by_edition(release: Release) -> dict[str, Selection]:
    whole = _whole(release.is_sample)
    editions = {}
    if (redistributable := whole.allowed.filter(redistributable=True)).exists():
        editions[Edition.Kind.OPEN.value] = replace(whole, allowed=redistributable)
    if whole.allowed.filter(redistributable=False).exists():
        editions[Edition.Kind.FULL.value] = whole
    return editions


def _whole(is_sample: bool) -> Selection:
    """A real release has nothing of the demo's, and the demo's has nothing that people added."""
    documents = Document.objects.published().filter(is_sample=is_sample)
    if not is_sample:
        return Selection(documents)
    samples = Version.objects.published().filter(is_sample=True)
    documents = documents.filter(pk__in=samples.values("document"), supersedes=None)
    slugs = list(samples.values_list("slug", flat=True).distinct())
    return Selection(documents, version=slugs, samples=True)


def _store(release: Release, contents: Contents) -> Edition:
    with TemporaryFile() as archive:
        zip_folder(contents.folder, archive)
        return Edition(
            release=release,
            kind=contents.kind,
            manifest=contents.manifest,
            sha256=hashlib.file_digest(archive, "sha256").hexdigest(),
            size_bytes=archive.tell(),
            file=default_storage.save(
                f"{storage_folder(release)}/{contents.kind}.zip", File(archive)
            ),
        )
