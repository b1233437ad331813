"""Email (EML) and web pages saved as one file (MHTML), which are both MIME messages."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape, unescape

from corpus_text.account import Reason
from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.formats.html import read_html, read_web_page
from corpus_text.formats.markup import left_out, picture_address

_ENVELOPE = ["From", "To", "Cc", "Date"]
_PADDING = re.compile(rb"(?<=[=\n])[ \t]+(?=\r?\n)")  # Some programs pad the ends of lines.
_QUOTED = re.compile(r"^(?:> ?)+", re.MULTILINE)
_SOURCE = re.compile(r"""(<img\b[^<>]*?\bsrc=["'])([^"'<>]+)""", re.IGNORECASE)
_FRAME = re.compile(r"""<iframe\b[^<>]*?\bsrc=["']([^"'<>]+)[^<>]*>\s*</iframe>""", re.IGNORECASE)


def read_mail(data: bytes, name: str) -> Extract:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    data = _PADDING.sub(b"", data)
    try:
        message = message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default
        )
        subject = str(message.get("Subject", ""))
        is_page = message.get_content_type() == "multipart/related" and "To" not in message
        html = "".join(_parts(message, name) if is_page else _letter(message, name))
    except (RecursionError, IndexError, AttributeError):  # The parser's ways of giving up.
        raise InputError(f"{name} is damaged or incomplete. Save it again.") from None
    found = read_web_page(html, name) if is_page else read_html(html, name)
    return found._replace(titles=[subject, *found.titles])


def _letter(message: EmailMessage, name: str) -> Iterator[str]:
    for header in _ENVELOPE:
        if header in message:
            yield left_out(Reason.FURNITURE, f"{header}: {message[header]}", "p")
    yield f"<h1>{escape(str(message.get('Subject', '')))}</h1>"
    yield from _parts(message, name)


def _parts(part: EmailMessage, name: str) -> Iterator[str]:
    kind = part.get_content_type()
    inner: list[EmailMessage] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    if kind == "message/rfc822":
        for message in inner:
            yield from _letter(message, name)
    elif kind == "multipart/alternative":  # The last is the richest (RFC 2046, section 5.1.4).
        shown = [one for one in inner if one.is_multipart() or _is_text(one)]
        for one in shown[-1:]:
            yield from _parts(one, name)
    elif kind == "multipart/related" and inner:
        yield _with_resources("".join(_parts(inner[0], name)), inner[1:], name)
    elif inner:
        for one in inner:
            yield from _parts(one, name)
    elif kind == "text/html" and _is_text(part):
        yield _text(part, name)
    elif _is_text(part):
        text = _QUOTED.sub("", _text(part, name))
        if str(part.get_param("format")).lower() == "flowed":  # RFC 3676.
            joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?<!^--) \r?\n(?=.*\S)", joint, text, flags=re.MULTILINE)
        yield f"<pre>{escape(text)}</pre>"
    elif part.get_content_maintype() == "image" and not part.is_attachment():
        yield f'<img src="{picture_address(_bytes(part))}">'
    elif not kind.endswith("-signature"):
        yield left_out(Reason.UNREAD, f"the attachment {part.get_filename() or kind}", "p")


def _with_resources(html: str, resources: list[EmailMessage], name: str) -> str:
    """Put a page's frames, style sheets and pictures into it."""
    by_address = {
        address: part
        for part in resources
        for address in (str(part["Content-Location"]), f"cid:{str(part['Content-ID']).strip('<>')}")
    }

    def frame(found: re.Match[str]) -> str:
        part = by_address.pop(unescape(found[1]), None)
        return f"<div>{_text(part, name)}</div>" if part and _is_text(part) else found[0]

    def picture(found: re.Match[str]) -> str:
        part = by_address.pop(unescape(found[2]), None)  # Once, however often it is shown.
        is_read = part is not None and part.get_content_subtype() not in ("svg+xml", "avif")
        return found[1] + picture_address(_bytes(part)) if part and is_read else found[0]

    sheets = [_text(part, name) for part in resources if part.get_content_type() == "text/css"]
    styles = "".join(f"<style>{sheet.replace('</', '')}</style>" for sheet in sheets)
    return _SOURCE.sub(picture, _FRAME.sub(frame, html)) + styles


def _is_text(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment()


def _bytes(part: EmailMessage) -> bytes:
    transfer = str(part.get("Content-Transfer-Encoding", ""))
    if transfer != transfer.strip():  # The parser would leave it undecoded.
        part.replace_header("Content-Transfer-Encoding", transfer.strip())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: EmailMessage, name: str) -> str:
    return decode(_bytes(part), name, part.get_content_charset())
