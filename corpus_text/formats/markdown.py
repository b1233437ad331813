"""Markdown, with tables and front matter."""

import re

from markdown_it import MarkdownIt

from corpus_text.account import Reason
from corpus_text.blocks import Extract
from corpus_text.formats.html import read_html
from corpus_text.formats.markup import left_out
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX
from corpus_text.normalise import split_lines

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_TASK_BOX = re.compile(r"(?<=<li>)\[([ xX])\](?= )")
# Anything else in angle brackets, such as <your name>, is text.
_UNKNOWN_TAG = re.compile(
    r"<(?!!--|/?(?:a|b|blockquote|br|center|code|d[dlt]|del|details|div|em|font|h[1-6r]|i|img|kbd"
    r"|input|ins|label|mark|option|select|strike|textarea"
    r"|li|[ou]l|p|pre|s|script|section|small|span|strong|style|su[bp]|summary|t[dhr]|table|tbody"
    r"|thead|u)[\s/>])",
    re.IGNORECASE,
)


def read_markdown(text: str, name: str) -> Extract:
    text = "\n".join(split_lines(text)).replace("\0", "")  # CommonMark would show it as U+FFFD.
    titles, aside = [], ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        aside = left_out(Reason.FURNITURE, front_matter[1], "p")
        titles = [title.strip(" \"'") for title in _TITLE.findall(front_matter[1])]
    html = (
        MarkdownIt("commonmark", {"maxNesting": 100})
        .enable(["table", "strikethrough"])
        .render(text)
    )
    html = _TASK_BOX.sub(lambda box: EMPTY_BOX if box[1] == " " else TICKED_BOX, html)
    return read_html(aside + _UNKNOWN_TAG.sub("&lt;", html), name)._replace(titles=titles)
