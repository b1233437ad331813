"""Word documents. mammoth keeps tracked insertions, content controls and text boxes."""

import re
from io import BytesIO
from zipfile import ZipFile

import mammoth
from lxml import etree

from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.formats.docx_numbers import WORD_NAMESPACE, type_numbers
from corpus_text.formats.html import html_blocks

_STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name^='toc '] => !
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
_BODY, _NUMBERING, _STYLES = "word/document.xml", "word/numbering.xml", "word/styles.xml"
_HIDDEN_TEXT = "//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]]/w:t"
_LINK_BACK_FROM_NOTE = re.compile(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>')


def read_docx(data: bytes, name: str) -> Extract:
    try:
        html = mammoth.convert_to_html(
            BytesIO(_as_printed(data)),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        ).value
    except MemoryError:
        raise
    except Exception as error:  # mammoth passes on whatever its ZIP and XML readers raise.
        raise InputError(
            f"{name} is damaged. Open it in a word processor and save it again as DOCX."
        ) from error
    return Extract(html_blocks(_LINK_BACK_FROM_NOTE.sub("", html), name, from_word=True))


def _as_printed(data: bytes) -> bytes:
    """Return the document with its automatic numbers typed, and without its hidden text."""
    with ZipFile(BytesIO(data)) as package:
        parts = set(package.namelist())
        if _BODY not in parts:
            return data
        parser = etree.XMLParser(resolve_entities=False)
        body = etree.fromstring(package.read(_BODY), parser)
        for hidden in body.xpath(_HIDDEN_TEXT, namespaces={"w": WORD_NAMESPACE}):
            hidden.text = ""
        if {_NUMBERING, _STYLES} <= parts:
            lists = (etree.fromstring(package.read(part), parser) for part in (_NUMBERING, _STYLES))
            type_numbers(body, *lists)
        with ZipFile(result := BytesIO(), "w") as copy:
            copy.writestr(_BODY, etree.tostring(body))
            for part in parts - {_BODY}:
                if part.endswith((".xml", ".rels")):
                    copy.writestr(part, package.read(part))
    return result.getvalue()
