"""Zip files whose bytes depend only on what they hold."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

CHUNK_BYTES = 1 << 20


def zip_folder(folder: Path, target: IO[bytes]) -> None:
    """Entries are sorted, and have the format's earliest date."""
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
