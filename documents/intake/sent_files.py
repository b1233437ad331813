"""The files that contributors send, kept until a job has read them."""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from corpus_text import limits
from corpus_text.archives import check_archive
from corpus_text.errors import InputError
from corpus_text.isolation import read_isolated
from corpus_text.normalise import clean
from corpus_text.reading import Reading
from corpus_text.scratch import scratch_folder
from documents.intake.bundles import is_archive
from documents.intake.file_accounts import keep_pictures
from documents.models import UploadFile
from jobs.claims import still_claimed

PASTED_NAME = "Pasted text.txt"


def files_or_text(files: Sequence[File], text: str) -> Sequence[File]:
    """Return what was sent as files, once it is known to be within the limits."""
    if bool(files) == bool(text.strip()):
        both = ", but not both" if files else ""
        raise InputError(f"Choose a file or paste some text{both}.")
    files = files or [ContentFile(text.encode(errors="replace"), PASTED_NAME)]
    if sum(file.size for file in files) > limits.MAX_UPLOAD_BYTES:
        raise InputError(
            f"One upload may hold {limits.MAX_UPLOAD_BYTES // limits.MEGABYTE} MB, and this is "
            "larger. Send it in parts."
        )
    for file in files:
        if is_archive(str(file.name)):
            check_archive(file.read(), clean(str(file.name)))
    return files


def store(file: File) -> str:
    """Keep a file under a name of our own, and return that."""
    return default_storage.save(f"uploads/{uuid.uuid4().hex}", file)


def read_lines_of(file: UploadFile, *, one_per_line: bool = False) -> Reading:
    """Read a claimed file as a document, and record how far that has got."""

    def progress(done: int, total: int) -> None:
        still_claimed([file]).update(pages_done=done, pages=total)

    with _local_copy(file) as path:
        return read_isolated(path, file.name, one_per_line=one_per_line, progress=progress)


def draw_pages_of(file: UploadFile) -> None:
    """Give the document that a claimed file has become the pictures of its pages."""
    made = UploadFile.objects.filter(pk=file.pk).values_list("document", flat=True).first()
    if made and file.content and default_storage.exists(str(file.content.name)):
        with _local_copy(file) as path:
            keep_pictures(made, path)


@contextmanager
def _local_copy(file: UploadFile) -> Iterator[Path]:
    with scratch_folder() as folder:  # The storage may keep the file on another machine.
        with file.content.open("rb") as stored, (folder / "file").open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        yield folder / "file"


def load(key: str) -> bytes:
    with default_storage.open(key) as file:
        return file.read()
