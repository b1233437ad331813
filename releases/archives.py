"""Writing and streaming large files."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from corpus_text.errors import InputError

CHUNK_BYTES = 1 << 20


def zip_folder(folder: Path, target: IO[bytes]) -> None:
    """The bytes depend only on the files: entries are sorted, and all have the same date."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in sorted(names):
            with (
                (folder / name).open("rb") as source,
                archive.open(name, "w", force_zip64=True) as entry,
            ):
                shutil.copyfileobj(source, entry, CHUNK_BYTES)
    target.seek(0)


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk


def write_whole(path: Path, content: Iterable[bytes]) -> None:
    """A failure leaves the old file, and no short one that could pass for the whole."""
    if path.exists() and not path.is_file():  # Renaming would replace a pipe or a device.
        raise InputError(f"{path} is not an ordinary file. Name a file to write.")
    partial = Path(f"{path}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(content)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)
