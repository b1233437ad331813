"""ZIP archives, opened only once it is known that they cannot fill the memory."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corpus_text import limits
from corpus_text.errors import InputError

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # The container of .doc and .xls files.
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_LOCKED, _UTF_8 = 0x1, 0x800  # Among an entry's flags.
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass
class _Allowance:
    """What is left to unpack. An archive shares it with the archives inside it."""

    size: int
    entries: int


Unpacked = Iterator[tuple[str, bytes | InputError]]


def unpack(data: bytes, name: str) -> Unpacked:
    """Yield the path and content of each file, in order of path, opening archives inside.

    A file that cannot be read comes with its error instead, and stops no other.
    """
    return _unpack(data, name, _full_allowance(), depth=1)


def check_archive(data: bytes, name: str) -> None:
    """Refuse an archive that cannot be opened at all, or that unpacks too large."""
    _open(data, name, _full_allowance()).close()


def checked_members(data: bytes, name: str) -> set[str]:
    """Return the paths inside a DOCX file or workbook, all of which must be safe to read."""
    with _open(data, name, _full_allowance()) as archive:
        for entry in archive.infolist():
            _check_entry(entry, name)
        return set(archive.namelist())


def _full_allowance() -> _Allowance:
    return _Allowance(limits.MAX_UNPACKED_BYTES, limits.MAX_ARCHIVE_ENTRIES)


def _unpack(data: bytes, name: str, left: _Allowance, depth: int) -> Unpacked:
    if depth > limits.MAX_ARCHIVE_DEPTH:
        raise InputError(
            f"{name} lies more than {limits.MAX_ARCHIVE_DEPTH} archives deep. "
            "Put the documents in one ZIP file."
        )
    with _open(data, name, left) as archive:
        for entry in sorted(archive.infolist(), key=_path):
            path = _path(entry)
            climbs = ".." in path.parts
            if entry.filename.endswith(("/", "\\")) or (is_hidden(path) and not climbs):
                continue
            try:
                if climbs:
                    raise InputError(
                        f"{name} names a file outside the archive ({path}). Zip the folder again."
                    )
                content = _read(archive, entry, f"{name}/{path}")
                if path.suffix.lower() == ".zip":
                    for inner, found in _unpack(content, f"{name}/{path}", left, depth + 1):
                        yield f"{path}/{inner}", found
                else:
                    yield str(path), content
            except InputError as error:
                yield str(path), error


def _path(entry: ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF_8:  # `zip` and macOS write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def is_hidden(path: PurePath) -> bool:
    """Is this a file that a system or an editor leaves in a folder, or inside such a folder?"""
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in path.parts)


def _open(data: bytes, name: str, left: _Allowance) -> ZipFile:
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise _damaged(name) from None
    entries = archive.infolist()
    size = sum(entry.file_size for entry in entries)
    if len(entries) > left.entries:
        raise InputError(
            f"{name} holds more than the limit of {limits.MAX_ARCHIVE_ENTRIES:,} files. "
            "Split it into smaller archives."
        )
    if size > left.size:
        raise InputError(
            f"{name} unpacks to more than the limit of "
            f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. Split it into smaller files."
        )
    left.entries -= len(entries)
    left.size -= size
    return archive


def _check_entry(entry: ZipInfo, name: str) -> None:
    if entry.flag_bits & _LOCKED:
        raise InputError(f"{name} is protected by a password. Save a copy without one.")
    # zipfile bounds the output of these two methods only.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{name} uses an unusual compression. Zip it again with the default one.")


def _read(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    _check_entry(entry, name)
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # Bounded, in case the stated size is a lie.
    except _DAMAGE:
        raise _damaged(name) from None


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or incomplete. Save or download it again.")
