"""Word documents. mammoth keeps tracked insertions, content controls and text boxes."""

import re
from io import BytesIO

import mammoth

from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.formats.docx_numbers import with_numbers_typed
from corpus_text.formats.html import html_blocks

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name^='toc '] => !
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
_LINK_BACK_FROM_NOTE = re.compile(r'<a href="#(?:foot|end)note-ref-\d+">↑</a>')


def read_docx(data: bytes, name: str) -> Extract:
    try:
        html = mammoth.convert_to_html(
            BytesIO(with_numbers_typed(data)),
            style_map=_STYLES,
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
