"""Which format a file is in. Its content counts for more than its name."""

import re
from enum import Enum, auto
from pathlib import PurePath

from corpus_text.archives import OLD_OFFICE_SIGNATURE, ZIP_SIGNATURES, checked_members
from corpus_text.errors import InputError


class Format(Enum):
    PDF = auto()
    DOCX = auto()
    ODT = auto()
    RTF = auto()
    MAIL = auto()  # EML and MHTML.
    HTML = auto()
    MARKDOWN = auto()
    TEXT = auto()


_SAVE_AS = "Save it as PDF, DOCX, ODT, RTF, HTML, Markdown or plain text."
_PICTURE = "is a picture. Scan or print it to PDF, and use that."
_REFUSED_SIGNATURES = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"II*\0": _PICTURE,
    b"MM\0*": _PICTURE,
}
_SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], Format.HTML),
    **dict.fromkeys([".md", ".markdown"], Format.MARKDOWN),
    **dict.fromkeys([".eml", ".mht", ".mhtml"], Format.MAIL),
}
_NOT_DOCUMENTS = {".csv", ".tsv", ".json", ".jsonl", ".xml", ".svg", ".js", ".css"}
_BINARY_SUFFIXES = {
    ".pdf",
    ".docx",
    ".odt",
    ".doc",
    ".xlsx",
    ".zip",
    ".png",
    ".jpg",
    ".jpeg",
    ".exe",
}
_MAIL_START = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?MIME-Version:", re.IGNORECASE)
_HTML_START = re.compile(
    rb"\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.IGNORECASE
)


def detect_format(data: bytes, name: str) -> Format:
    """Return the format, or refuse the file with what to do about it."""
    suffix = PurePath(name).suffix.lower()
    if not data:
        raise InputError(
            f"{name} is empty. Check that it was saved, and that it is the right file."
        )
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return Format.PDF
    if data.startswith(ZIP_SIGNATURES):
        members = checked_members(data, name)
        if any(path.startswith("word/document") for path in members):
            return Format.DOCX
        if "content.xml" in members and (suffix == ".odt" or b"opendocument.text" in data[:200]):
            return Format.ODT
        raise InputError(
            f"{name} is an archive, a workbook or another office file, not a document. {_SAVE_AS}"
        )
    if data.startswith(OLD_OFFICE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is protected by a password. Save a copy without one.")
        raise InputError(
            f"{name} is in an old Office format, such as .doc. "
            "Open it in Word or LibreOffice and save it as DOCX."
        )
    if data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return Format.RTF
    for signature, cause in _REFUSED_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} {cause}")
    if suffix in _BINARY_SUFFIXES:
        raise InputError(
            f"{name} is not the {suffix[1:].upper()} file that its name says. "
            "Download or save it again, or correct its name."
        )
    if suffix in _NOT_DOCUMENTS:
        raise InputError(f"{name} is a {suffix[1:].upper()} file, not a document. {_SAVE_AS}")
    if _HTML_START.match(data[:1024].removeprefix(b"\xef\xbb\xbf")):
        return Format.HTML
    if _MAIL_START.match(data[:20_000]):
        return Format.MAIL
    return _SUFFIXES.get(suffix, Format.TEXT)


def require_docx(data: bytes, name: str) -> None:
    if detect_format(data, name) != Format.DOCX:
        raise InputError(f"{name} is not a Word file. Tracked changes need one saved as DOCX.")
