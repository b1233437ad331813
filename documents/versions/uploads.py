"""From a contributor's file to a version."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.isolation import read_isolated
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from db.states import transition
from documents.alignment import LineRewrite, align
from documents.intake.sent_files import LEASE_SECONDS, check_tries, files_or_text, local_copy, store
from documents.models import Document, Version, VersionFile
from documents.versions.contributions import create_version, replace_rewrites
from documents.versions.files import from_lines, from_table
from documents.versions.linking import store_alignment
from jobs.claims import renew

Layout = VersionFile.Layout

# An aligned file this small is read at once, so that a fault in it shows beside the form.
QUICK_BYTES = MEGABYTE // 2


def check_may_simplify(document: Document, user: User) -> None:
    if not Document.objects.published().readable_by(user).filter(pk=document.pk).exists():
        raise PermissionDenied(
            "You can simplify a published document whose text you may read. "
            "If it is restricted, accept the data licence first."
        )


def upload_version(
    document: Document,
    contributor: User,
    *,
    layout: str,
    file: File | None = None,
    text: str = "",
    first_line: int | None = None,
    last_line: int | None = None,
    submit: bool = False,
    **fields: Any,
) -> Version:
    """Return a draft or submitted version, or one that is `reading` until a job has done so."""
    check_may_simplify(document, contributor)
    (sent,) = files_or_text([file] if file else [], text)
    first, last = first_line or 1, last_line or document.line_count
    if not 1 <= first <= last <= document.line_count:
        raise InputError(f"Choose a first and a last line from 1 to {document.line_count:,}.")
    if last - first + 1 < document.line_count:
        fields["is_partial"] = True
    waiting = VersionFile(
        name=clean(str(sent.name)), layout=layout, first_line=first, last_line=last, submit=submit
    )
    if layout != Layout.TEXT and sent.size <= QUICK_BYTES:
        sent.seek(0)
        rewrites = _aligned(waiting, sent.read(), document)
        state = _state_after(waiting)
        return create_version(document, rewrites, contributor=contributor, state=state, **fields)
    waiting.content.name = store(sent)
    with transaction.atomic():
        waiting.version = create_version(
            document, [], contributor=contributor, state=Version.State.READING, **fields
        )
        waiting.due_at = now()
        waiting.save()
    return waiting.version


def read_version_file(waiting: VersionFile) -> None:
    version = waiting.version
    if version.state == Version.State.READING:
        try:
            check_tries(waiting.tries, waiting.name)
            if version.document.state != Document.State.PUBLISHED:
                raise InputError("The original has been withdrawn.")
            read = _align if waiting.layout == Layout.TEXT else _fill
            read(waiting)
        except InputError as error:
            transition(version, Version.State.READING, Version.State.REJECTED, reason=str(error))
    waiting.content.delete(save=False)
    VersionFile.objects.filter(pk=waiting.pk).delete()


def _state_after(waiting: VersionFile) -> str:
    return Version.State.SUBMITTED if waiting.submit else Version.State.DRAFT


def _aligned(waiting: VersionFile, data: bytes, document: Document) -> list[LineRewrite]:
    if waiting.layout == Layout.TABLE:
        return from_table(data, waiting.name, [line.text for line in document.text_lines()])
    first, last = waiting.first_line, waiting.last_line
    return from_lines(data, waiting.name, first, last, last - first + 1 == document.line_count)


def _fill(waiting: VersionFile) -> None:
    with waiting.content.open("rb") as file:
        rewrites = _aligned(waiting, file.read(), waiting.version.document)
    with transaction.atomic():
        if transition(waiting.version, Version.State.READING, _state_after(waiting)):
            replace_rewrites(waiting.version, rewrites)


def _align(waiting: VersionFile) -> None:
    def progress(done: int, total: int) -> None:
        renew(waiting, LEASE_SECONDS)

    with local_copy(waiting.content) as path:
        sentences = read_isolated(path, waiting.name, progress=progress).lines
    version = waiting.version
    lines = version.document.text_lines()[waiting.first_line - 1 : waiting.last_line]
    links = align([line.text for line in lines], [sentence.text for sentence in sentences])
    # With nothing linked it is likely the wrong file, which its contributor should see first.
    linked = any(link.original and link.simplified for link in links)
    state = _state_after(waiting) if linked else Version.State.DRAFT
    with transaction.atomic():
        if transition(version, Version.State.READING, state):
            store_alignment(version, sentences, links, waiting.first_line)
