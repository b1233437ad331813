"""Uploads: a request stores the files, and jobs read them."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import transaction

from accounts.models import Role, User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from db.states import transition
from documents.intake.bundles import Member, is_archive, open_bundle
from documents.intake.details import clean_details
from documents.intake.flags import text_flags
from documents.intake.sent_files import draw_pages_of, files_or_text, load, read_lines_of, store
from documents.intake.storing import take_in
from documents.models import Document, Upload, UploadFile
from documents.versions.uploads import fill_version
from jobs.claims import still_claimed
from jobs.models import due_in

MAX_TRIES = 3


def start_upload(
    contributor: User,
    files: Sequence[File] = (),
    text: str = "",
    *,
    supersedes: Document | None = None,
    one_per_line: bool = False,
    submit: bool = False,
    publish: bool = False,
    **typed: object,
) -> Upload:
    """Store files, or pasted text, with the `details.DETAILS` that they share."""
    if publish and not contributor.has_role(Role.MODERATOR):
        raise PermissionDenied("Only a moderator may publish. Ask to submit instead.")
    details = clean_details(typed)
    files = files_or_text(files, text)
    if len(files) > 1 or is_archive(str(files[0].name)):
        _check_shareable(details, supersedes)
    elif "title" in details and text.strip():
        details.setdefault("name", details["title"])
    stored = {store(file): clean(str(file.name)) for file in files}
    with transaction.atomic():
        upload = Upload.objects.create(
            contributor=contributor,
            details=details,
            supersedes=supersedes,
            one_per_line=one_per_line,
            submit=submit,
            publish=publish,
            **due_in(),
        )
        UploadFile.objects.bulk_create(
            UploadFile(upload=upload, name=name, content=key) for key, name in stored.items()
        )
    return upload


def open_upload(upload: Upload) -> None:
    """Replace an upload's files by the would-be documents in them, and make those due."""
    sent = [Member(file.name, str(file.content.name)) for file in upload.files.order_by("pk")]
    stored = {member.place for member in sent}
    needed = set(stored)  # If this fails, the next try starts from the same files.

    def keep(data: bytes) -> str:
        stored.add(key := store(ContentFile(data)))
        return key

    try:
        members = open_bundle(sent, load, keep)
        with transaction.atomic():
            if still_claimed([upload]).update(due_at=None, claim="", tries=0, error=""):
                upload.files.all().delete()
                UploadFile.objects.bulk_create(_row(upload, member) for member in members)
                needed = {member.place for member in members if not member.refusal}
    finally:
        for key in stored - needed:
            default_storage.delete(key)


def read_upload_file(file: UploadFile) -> None:
    """Make a file into its document or version, or say why not. Then delete it."""
    if file.state == UploadFile.State.WAITING:
        try:
            if file.tries > MAX_TRIES:  # Its contributor should not wait for ever.
                raise InputError(
                    f"{file.name} could not be read. Save a fresh copy, or try another format."
                )
            if file.version:
                fill_version(file.version, file)
            elif file.upload:
                _make_document(file.upload, file)
        except InputError as error:
            if version := file.version:
                transition(
                    version, version.State.READING, version.State.REJECTED, reason=str(error)
                )
            transition(file, UploadFile.State.WAITING, UploadFile.State.REFUSED, message=str(error))
    if file.tries <= MAX_TRIES:
        draw_pages_of(file)
    file.content.delete(save=False)
    row = UploadFile.objects.filter(pk=file.pk)
    if file.version:
        row.delete()
    else:
        row.update(content="")


def _check_shareable(details: Mapping[str, str], supersedes: Document | None) -> None:
    if supersedes or details.keys() & {"name", "title"}:
        raise InputError(
            "A name, a title or a correction fits one document only. Send one file, or leave it "
            "empty: each file can have its own in a metadata table or in its preview."
        )


def _row(upload: Upload, member: Member[str]) -> UploadFile:
    if member.refusal:
        refused = UploadFile.State.REFUSED
        return UploadFile(upload=upload, name=member.name, state=refused, message=member.refusal)
    return UploadFile(
        upload=upload, name=member.name, content=member.place, details=member.details, **due_in()
    )


def _make_document(upload: Upload, file: UploadFile) -> None:
    reading = read_lines_of(file, one_per_line=upload.one_per_line)
    flags = text_flags([line.text for line in reading.lines])
    warning = reading.account.warning
    inherited = upload.supersedes.details() if upload.supersedes else {}
    with transaction.atomic():
        if transition(file, UploadFile.State.WAITING, UploadFile.State.READ, message=warning):
            document = take_in(
                reading,
                flags,
                file.name,
                inherited | upload.details | file.details,
                submit=upload.submit,
                publish=upload.publish,
                contributor=upload.contributor,
                supersedes=upload.supersedes,
            )
            UploadFile.objects.filter(pk=file.pk).update(document=document)
