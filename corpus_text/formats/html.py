"""Saved web pages, and the HTML that Markdown and DOCX are converted to."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from corpus_text import limits
from corpus_text.blocks import SUPERSCRIPTS, Block, Extract, emphasised_kind, row_blocks
from corpus_text.errors import InputError
from corpus_text.formats.navigation import content_of
from corpus_text.formats.numbering import numeral
from corpus_text.formats.plain import plain_blocks
from corpus_text.lines import Kind
from corpus_text.normalise import clean, split_lines
from corpus_text.wrapping import ends_clause, runs_on, starts_mid_sentence

_KINDS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "caption", "legend", "dt"], Kind.HEADING),
    "summary": Kind.HEADING,
    "li": Kind.LIST_ITEM,
}
_BLOCK_TAGS = _KINDS.keys() | set(
    """
    address article aside blockquote body center dd details div dl fieldset figcaption figure footer
    form header hr main ol p section table tbody td tfoot th thead tr ul
    """.split()  # noqa: SIM905
)
_UNSEEN = (
    "script, style, template, noscript, svg, iframe, object, audio, video, canvas, select, button, "
    "textarea, del, rt"
)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.IGNORECASE)
_SELF_CLOSING = frozenset(
    """
    area base br col colgroup embed hr img input li link meta option p param source tbody td
    th tr track wbr path use circle rect line polygon stop a font
    """.split()  # noqa: SIM905
)
_SLOPPINESS = 4  # Real pages leave many tags unclosed that the parser closes for them.
_LINE_BREAK = "\0"  # The parser lets none through in text.


def read_web_page(html: str, name: str) -> Extract:
    tree = _parse(html, name)
    title = tree.css_first("title")
    blocks = _Walker(name, numbered=True).read(content_of(tree))
    return Extract(blocks, clean(title.text()) if title else "")


def html_blocks(html: str, name: str, *, numbered: bool) -> list[Block]:
    """Read HTML that is all content. `numbered` adds numbers to the items of ordered lists."""
    return _Walker(name, numbered).read(_parse(html, name).body)


def _parse(html: str, name: str) -> LexborHTMLParser:
    # An HTML parser's time grows with the square of the depth, so count before parsing.
    unclosed: Counter[str] = Counter()
    for match in _TAG.finditer(html):
        tag = match[2].lower()
        if tag not in _SELF_CLOSING:
            unclosed[tag] = max(0, unclosed[tag] + (-1 if match[1] else 1))
            _check_depth(unclosed[tag] // _SLOPPINESS, name)
    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(_UNSEEN)):
        node.decompose()
    return tree


def _check_depth(depth: int, name: str) -> None:
    if depth > limits.MAX_HTML_DEPTH:
        raise InputError(
            f"{name} nests its elements deeper than the limit of {limits.MAX_HTML_DEPTH}. "
            "Copy its text into a plain text file."
        )


@dataclass
class _Walker:
    name: str
    numbered: bool
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    all_bold: bool = True
    number: str = ""  # Of the list item whose text is about to come.

    def read(self, root: LexborNode | None) -> list[Block]:
        if root is not None:
            self._children(root, Kind.SENTENCE, bold=False, depth=0)
            self._flush(Kind.SENTENCE)
        return self.blocks

    def _children(self, node: LexborNode, kind: Kind, bold: bool, depth: int) -> None:
        _check_depth(depth, self.name)
        start = node.attributes.get("start") or ""
        position = int(start) if start.isdecimal() and len(start) < 7 else 1
        for child in node.iter(include_text=True):
            if child.tag == "li" and node.tag == "ol" and self.numbered:
                self._flush(kind)
                self.number = numeral(position, node.attributes.get("type") or "1") + ". "
                position += 1
            self._visit(child, kind, bold, depth + 1)

    def _visit(self, node: LexborNode, kind: Kind, bold: bool, depth: int) -> None:
        tag = node.tag
        if tag == "-text":
            self._add(node.text_content or "", bold)
        elif not node.is_element_node:
            return
        elif tag == "br":
            self.pieces.append(_LINE_BREAK)
        elif tag == "sup" and node.css_first("a[href^='#']"):
            return  # A link to a footnote.
        elif tag == "sup" and node.text().strip().isdecimal():
            self.pieces.append(node.text().translate(SUPERSCRIPTS))
        elif tag == "input":
            self.pieces.append(" ")
        elif tag == "pre":
            self._flush(kind)
            self.blocks += plain_blocks(split_lines(node.text()))
        elif tag == "tr":
            self._flush(kind)
            self._row(node, depth)
        elif tag in _BLOCK_TAGS:
            self._flush(kind)
            inner = _KINDS.get(tag, kind)
            self._children(node, inner, bold, depth)
            self._flush(inner)
        else:
            self._children(node, kind, bold or tag in ("b", "strong"), depth)

    def _add(self, text: str, bold: bool) -> None:
        self.pieces.append(text)
        self.all_bold &= bold or not text.strip()

    def _row(self, row: LexborNode, depth: int) -> None:
        cells = []
        for cell in row.iter():
            walker = _Walker(self.name, self.numbered)
            walker._visit(cell, Kind.SENTENCE, bold=False, depth=depth + 2)
            if walker.blocks:
                cells.append(walker.blocks)
        texts = [" ".join(block.text for block in cell) for cell in cells]
        if len(cells) > 1 and all(len(cell) <= 3 for cell in cells):
            joined = row_blocks(texts)
            if len(joined) == 1 or all(len(cell) == 1 for cell in cells):
                self.blocks += joined
                return
        self.blocks += (block for cell in cells for block in cell)  # A table used for layout.

    def _flush(self, kind: Kind) -> None:
        parts = [part for part in map(clean, "".join(self.pieces).split(_LINE_BREAK)) if part]
        all_bold, self.pieces, self.all_bold = self.all_bold, [], True
        if not parts:
            return
        groups = [[self.number + parts[0]]]
        self.number = ""
        for line, following in pairwise(parts):
            if kind == Kind.HEADING or runs_on(line, following):
                groups[-1].append(following)
            else:
                groups.append([following])
        for text in map(" ".join, groups):
            stands_out = all_bold and kind == Kind.SENTENCE
            self._append(Block(text, emphasised_kind(text) if stands_out else kind))

    def _append(self, block: Block) -> None:
        if self.blocks and _was_broken(self.blocks[-1], block):
            block = Block(f"{self.blocks.pop().text} {block.text}")
        self.blocks.append(block)


def _was_broken(block: Block, following: Block) -> bool:
    """Recognise a sentence whose author pressed Enter at the end of each line."""
    ending = block.text[-200:]
    return (
        block.kind == following.kind == Kind.SENTENCE
        and len(block.text) < limits.MAX_LINE_CHARACTERS
        and starts_mid_sentence(following.text)
        and not ends_clause(ending)
        and ending.count(" ") > 7
    )
