"""The files that contributors send, kept until a job has read them."""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import NamedTemporaryFile

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from corpus_text import limits
from corpus_text.archives import checked_members
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from documents.intake.bundles import is_archive

PASTED_NAME = "Pasted text.txt"
LEASE_SECONDS = 2 * limits.MAX_PAGE_SECONDS
MAX_TRIES = 3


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
            checked_members(file.read(), clean(str(file.name)))
    return files


def store(file: File) -> str:
    """Keep a file under a name of our own, and return that."""
    return default_storage.save(f"uploads/{uuid.uuid4().hex}", file)


@contextmanager
def local_copy(stored: File) -> Iterator[str]:
    """Yield a path to the file, which the storage may keep on another machine."""
    with NamedTemporaryFile() as copy, stored.open("rb"):
        shutil.copyfileobj(stored, copy)
        copy.flush()
        yield copy.name


def load(key: str) -> bytes:
    with default_storage.open(key) as file:
        return file.read()


def check_tries(tries: int, name: str) -> None:
    """Give up on a file that keeps failing, so that its contributor does not wait for ever."""
    if tries > MAX_TRIES:
        raise InputError(f"{name} could not be read. Save a fresh copy, or try another format.")
