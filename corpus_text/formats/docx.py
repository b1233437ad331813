"""Word documents. mammoth gives their structure, and `docx_runs` what mammoth would pass over."""

import re
from functools import partial
from html import escape
from io import BytesIO
from itertools import count
from posixpath import basename, normpath
from typing import Any
from zipfile import ZipFile

import mammoth
from lxml import etree

from corpus_text.account import Reason
from corpus_text.archives import checked_members
from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.formats import markup
from corpus_text.formats.docx_numbers import W, type_numbers
from corpus_text.formats.docx_runs import Runs
from corpus_text.formats.html import read_html

_STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
_WITH_TEXT = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_ASIDE = re.compile(r"word/(header|footer|comments)\d*\.xml")
_NUMBERING, _STYLES = "word/numbering.xml", "word/styles.xml"
_LINK_BACK_FROM_NOTE = re.compile(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>')
_NOTE = re.compile(r'<li id="(?:foot|end)note-\d+"><p>')
MAX_EMBEDDED_DEPTH = 2


def read_docx(data: bytes, name: str) -> Extract:
    try:
        html = _to_html(data, MAX_EMBEDDED_DEPTH)
    except (MemoryError, InputError):
        raise
    except Exception as error:  # mammoth passes on whatever its ZIP and XML readers raise.
        raise InputError(
            f"{name} is damaged. Open it in a word processor and save it again as DOCX."
        ) from error
    return read_html(html, name, from_word=True)


def _to_html(data: bytes, depth: int) -> str:
    aside: list[str] = []
    with ZipFile(BytesIO(data)) as package, ZipFile(printed := BytesIO(), "w") as copy:
        parts = package.namelist()

        def parsed(part: str) -> Any:
            source = package.read(part) if part in parts else b"<none/>"
            return etree.fromstring(source, etree.XMLParser(resolve_entities=False))

        runs = Runs(parsed(_STYLES))
        for part in parts:
            if _WITH_TEXT.fullmatch(part):
                root = parsed(part)
                type_numbers(root, parsed(_NUMBERING), parsed(_STYLES))
                targets = {
                    link.get("Id"): normpath(f"/word/{link.get('Target')}".split("//")[-1]).strip(
                        "/"
                    )
                    for link in parsed(f"word/_rels/{basename(part)}.rels")
                }
                runs.prepare(root, partial(_embedded, package, targets, depth))
                copy.writestr(part, etree.tostring(root))
            elif part.endswith((".xml", ".rels")):
                copy.writestr(part, package.read(part))
            if kind := _ASIDE.fullmatch(part):
                reason = Reason.COMMENT if kind[1] == "comments" else Reason.FURNITURE
                texts = ("".join(p.itertext(f"{W}t")) for p in parsed(part).iter(f"{W}p"))
                aside += (markup.left_out(reason, text, "p") for text in texts)
    html = mammoth.convert_to_html(
        printed, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda _: []
    ).value
    numbers = count(1)
    html = _NOTE.sub(lambda note: f"{note[0]}{next(numbers)}. ", _LINK_BACK_FROM_NOTE.sub("", html))
    return "".join([*aside, runs.fill(html)])


def _embedded(package: ZipFile, targets: dict[str, str], depth: int, link: str) -> str:
    """Return the HTML for a picture, chart or document that the file holds as a part."""
    part = targets.get(link, "")
    content = package.read(part) if part in package.namelist() else b""
    suffix = part.rpartition(".")[2].lower()
    if "media/" in part and content:
        return f'<img src="{markup.picture_address(content)}">'
    if suffix == "docx" and content and depth:
        checked_members(content, part)
        return f"<div>{_to_html(content, depth - 1)}</div>"
    if suffix in ("html", "htm", "xhtml") and content:
        return f"<div>{decode(content, part)}</div>"
    if suffix == "txt" and content:
        return f"<pre>{escape(decode(content, part))}</pre>"
    if "diagrams/" in part and content:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
        return "".join(f"<p>{escape(''.join(p.itertext()))}</p>" for p in root.iter("{*}p"))
    return markup.left_out(Reason.UNREAD, f"the embedded chart or file {basename(part)}".strip())
