"""From a contributor's file to a version."""

from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from db.states import transition
from documents.alignment import LineRewrite, align
from documents.intake.sent_files import files_or_text, load, read_lines_of, store
from documents.models import Document, UploadFile, Version
from documents.versions.contributions import create_version, replace_rewrites
from documents.versions.files import Layout, from_lines, from_table
from documents.versions.linking import store_alignment
from jobs.models import due_in

# An aligned file this small is read at once, so that a fault in it shows beside the form.
QUICK_BYTES = MEGABYTE // 2


class Asked(NamedTuple):
    """How to read a version's file. A waiting file keeps this as its details."""

    layout: str
    first_line: int
    last_line: int
    submit: bool

    @property
    def state(self) -> str:
        return Version.State.SUBMITTED if self.submit else Version.State.DRAFT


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
    name = clean(str(sent.name))
    asked = Asked(layout, first, last, submit)
    if layout != Layout.TEXT and sent.size <= QUICK_BYTES:
        sent.seek(0)
        rewrites = _aligned(sent.read(), name, asked, document)
        return create_version(
            document, rewrites, contributor=contributor, state=asked.state, **fields
        )
    key = store(sent)
    with transaction.atomic():
        version = create_version(
            document, [], contributor=contributor, state=Version.State.READING, **fields
        )
        UploadFile.objects.create(
            version=version, name=name, content=key, details=asked._asdict(), **due_in()
        )
    return version


def fill_version(version: Version, file: UploadFile) -> None:
    """Give a version that is `reading` the text of its file."""
    if version.state != Version.State.READING:
        return
    document, asked = version.document, Asked(**file.details)
    if document.state != Document.State.PUBLISHED:
        raise InputError("The original has been withdrawn.")
    if asked.layout != Layout.TEXT:
        rewrites = _aligned(load(str(file.content.name)), file.name, asked, document)
        with transaction.atomic():
            if transition(version, Version.State.READING, asked.state):
                replace_rewrites(version, rewrites)
        return
    reading = read_lines_of(file)
    sentences = reading.lines
    lines = document.text_lines()[asked.first_line - 1 : asked.last_line]
    links = align([line.text for line in lines], [sentence.text for sentence in sentences])
    # With nothing linked it is likely the wrong file, which its contributor should see first.
    linked = any(link.original and link.simplified for link in links)
    with transaction.atomic():
        state = asked.state if linked else Version.State.DRAFT
        if transition(version, Version.State.READING, state, file_warning=reading.account.warning):
            store_alignment(version, sentences, links, asked.first_line)


def _aligned(data: bytes, name: str, asked: Asked, document: Document) -> list[LineRewrite]:
    if asked.layout == Layout.TABLE:
        return from_table(data, name, [line.text for line in document.text_lines()])
    first, last = asked.first_line, asked.last_line
    return from_lines(data, name, first, last, last - first + 1 == document.line_count)
