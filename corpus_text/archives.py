"""ZIP archives, opened only once it is known that they cannot fill the memory."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corpus_text import limits
from corpus_text.errors import InputError

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # The container of .doc and .xls files.
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass
class _Allowance:
    """What is left to unpack. An archive shares it with the archives inside it."""

    size: int
    entries: int


def unpack(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file, in order of path, opening archives inside."""
    return _unpack(data, name, _full_allowance(), depth=1)


def checked_members(data: bytes, name: str) -> set[str]:
    """Return the paths inside a DOCX file or workbook, refusing one that unpacks too large."""
    with _open(data, name, _full_allowance()) as archive:
        return set(archive.namelist())


def _full_allowance() -> _Allowance:
    return _Allowance(limits.MAX_UNPACKED_BYTES, limits.MAX_ARCHIVE_ENTRIES)


def _unpack(data: bytes, name: str, left: _Allowance, depth: int) -> Iterator[tuple[str, bytes]]:
    if depth > limits.MAX_ARCHIVE_DEPTH:
        raise InputError(
            f"{name} lies more than {limits.MAX_ARCHIVE_DEPTH} archives deep. "
            "Put the documents in one ZIP file."
        )
    with _open(data, name, left) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            path = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
            if ".." in path.parts:
                raise InputError(
                    f"{name} names a file outside the archive ({path}). Zip the folder again."
                )
            if entry.filename.endswith(("/", "\\")) or is_hidden(path):
                continue
            content = _read(archive, entry, name)
            if path.suffix.lower() == ".zip":
                for inner, inner_content in _unpack(content, f"{name}/{path}", left, depth + 1):
                    yield f"{path}/{inner}", inner_content
            else:
                yield str(path), content


def is_hidden(path: PurePath) -> bool:
    """Is this a file that a system or an editor leaves in a folder, or inside such a folder?"""
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in path.parts)


def _open(data: bytes, name: str, left: _Allowance) -> ZipFile:
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise _damaged(name) from None
    entries = archive.infolist()
    left.entries -= len(entries)
    left.size -= sum(entry.file_size for entry in entries)
    if left.entries < 0:
        raise InputError(
            f"{name} holds more than the limit of {limits.MAX_ARCHIVE_ENTRIES:,} files. "
            "Split it into smaller archives."
        )
    if left.size < 0:
        raise InputError(
            f"{name} unpacks to more than the limit of "
            f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. Split it into smaller files."
        )
    if any(entry.flag_bits & 1 for entry in entries):
        raise InputError(f"{name} is protected by a password. Save a copy without one.")
    # zipfile bounds the output of these two methods only.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise InputError(f"{name} uses an unusual compression. Zip it again with the default one.")
    return archive


def _read(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # Bounded, in case the stated size is a lie.
    except _DAMAGE:
        raise _damaged(f"{name}/{entry.filename}") from None


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or incomplete. Save or download it again.")
