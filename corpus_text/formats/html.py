"""Saved web pages, and the HTML that Markdown and DOCX are converted to."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from corpus_text import limits
from corpus_text.blocks import (
    SUPERSCRIPTS,
    Block,
    Extract,
    emphasised_kind,
    is_run_in_heading,
    row_blocks,
)
from corpus_text.errors import InputError
from corpus_text.formats.navigation import content_of
from corpus_text.formats.numbering import numeral
from corpus_text.formats.plain import cells_of, plain_blocks
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX
from corpus_text.lines import PROSE_KINDS, Kind
from corpus_text.normalise import clean, split_lines
from corpus_text.words import word_set
from corpus_text.wrapping import ends_clause, is_finished, runs_on, starts_mid_sentence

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
    "script, style, template, noscript, svg, iframe, object, audio, video, canvas, select, "
    "textarea, del, s, strike, rt"
)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.IGNORECASE)
_SELF_CLOSING = word_set(
    """
    area base br col colgroup embed hr img input li link meta option p param source tbody td
    th tr track wbr path use circle rect line polygon stop a font
    """
)
MAX_PHRASE_WORDS = 6
_SLOPPINESS = 4  # Real pages leave many tags unclosed that the parser closes for them.
_LINE_BREAK = "\0"  # The parser lets none through in text.


def read_web_page(html: str, name: str) -> Extract:
    tree = _parse(html, name)
    title = tree.css_first("title")
    blocks = _Walker(name).read(content_of(tree))
    return Extract(blocks, [title.text()] if title else [])


def html_blocks(html: str, name: str, *, from_word: bool = False) -> list[Block]:
    """Read HTML that is all content. Word's has its list numbers typed, and tabs part its cells."""
    return _Walker(name, from_word).read(_parse(html, name).body)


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
    from_word: bool = False
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    bold_pieces: int = 0  # How many come before the first that is not bold.
    all_bold: bool = True
    number: str = ""  # Of the list item whose text is about to come.
    columns: set[int] = field(default_factory=set)  # Those of the table that are not spacers.

    def read(self, root: LexborNode | None) -> list[Block]:
        if root is not None:
            self._children(root, Kind.SENTENCE, bold=False, depth=0)
            self._flush(Kind.SENTENCE)
        return self.blocks

    def _children(self, node: LexborNode, kind: Kind, bold: bool, depth: int) -> None:
        _check_depth(depth, self.name)
        position = _number(node, "start", 1)
        if node.tag == "table":
            self.columns = _filled_columns(node)
        for child in node.iter(include_text=True):
            if child.tag == "li" and node.tag == "ol" and not self.from_word:
                self._flush(kind)
                position = _number(child, "value", position)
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
            self.pieces.append(_box(node))
        elif tag == "button" and not _is_part_of_text(node, kind):
            return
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
        if self.all_bold:
            self.bold_pieces = len(self.pieces)

    def _row(self, row: LexborNode, depth: int) -> None:
        cells = []
        for column, cell in enumerate(row.iter()):
            walker = _Walker(self.name, self.from_word)
            walker._visit(cell, Kind.SENTENCE, bold=False, depth=depth + 2)
            if walker.blocks or column in self.columns:
                cells.append(walker.blocks)
        texts = [" ".join(block.text for block in cell) for cell in cells]
        if sum(map(bool, cells)) > 1 and all(len(cell) <= 3 for cell in cells):
            joined = row_blocks(texts)
            if len(joined) == 1 or all(len(cell) <= 1 for cell in cells):
                self.blocks += joined
                return
        self.blocks += (block for cell in cells for block in cell)  # A table used for layout.

    def _flush(self, kind: Kind) -> None:
        """Turn the text that has been gathered into blocks."""
        bold = "".join(self.pieces[: self.bold_pieces])
        typed, all_bold = "".join(self.pieces), self.all_bold
        self.pieces, self.bold_pieces, self.all_bold = [], 0, True
        parts = _parts(typed)
        if not parts:
            return
        is_tabbed = self.from_word and "\t" in typed and kind == Kind.SENTENCE and len(parts) == 1
        if is_tabbed and (cells := cells_of(typed.replace(_LINE_BREAK, "").strip())):
            self.blocks += row_blocks(cells)
            return
        number, self.number = self.number, ""
        caption, rest = " ".join(_parts(bold)), _parts(typed[len(bold) :])
        if kind in PROSE_KINDS and is_run_in_heading(caption, " ".join(rest)):
            self.blocks.append(Block(number + caption, Kind.HEADING))
            number, parts, kind = "", rest, Kind.SENTENCE
        parts[0] = number + parts[0]
        for text in [" ".join(parts)] if kind == Kind.HEADING else _rejoined(parts):
            stands_out = all_bold and kind == Kind.SENTENCE
            self._append(Block(text, emphasised_kind(text) if stands_out else kind))

    def _append(self, block: Block) -> None:
        if self.blocks and _was_broken(self.blocks[-1], block):
            block = Block(f"{self.blocks.pop().text} {block.text}")
        self.blocks.append(block)


def _parts(typed: str) -> list[str]:
    return [part for part in map(clean, typed.split(_LINE_BREAK)) if part]


def _rejoined(parts: list[str]) -> list[str]:
    """Join the lines that breaks part inside a sentence, but not a column of short phrases."""
    are_phrases = all(part.count(" ") < MAX_PHRASE_WORDS for part in parts)
    if len(parts) > 2 and are_phrases and parts[0][0].islower() and not is_finished(parts[-1]):
        return parts
    groups = [[parts[0]]]
    for line, following in pairwise(parts):
        if runs_on(line, following):
            groups[-1].append(following)
        else:
            groups.append([following])
    return [" ".join(group) for group in groups]


def _number(node: LexborNode, attribute: str, default: int) -> int:
    typed = node.attributes.get(attribute) or ""
    return int(typed) if typed.isdecimal() and len(typed) < 7 else default


def _filled_columns(table: LexborNode) -> set[int]:
    return {
        column
        for section in table.iter()
        for row in section.iter()
        for column, cell in enumerate(row.iter())
        if cell.text().strip()
    }


def _box(control: LexborNode) -> str:
    if control.attributes.get("type") not in ("checkbox", "radio"):
        return " "
    return f" {TICKED_BOX if 'checked' in control.attributes else EMPTY_BOX} "


def _is_part_of_text(button: LexborNode, kind: Kind) -> bool:
    """The question that opens a folded answer is a button, and a sentence may name one."""
    before = button.prev
    follows_words = before is not None and bool((before.text_content or "").strip())
    return kind == Kind.HEADING or follows_words or button.text().strip().endswith("?")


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
