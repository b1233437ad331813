"""Saved web pages, and the HTML that Markdown and DOCX are converted to."""

import re
import time
from collections import Counter
from dataclasses import dataclass, field

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from corpus_text import limits
from corpus_text.account import (
    BLACKED_OUT_MARK,
    REASONS,
    UNSEEN,
    Doubt,
    Note,
    Omission,
    Reason,
    count_letters,
    shifted,
)
from corpus_text.blocks import (
    Block,
    Extract,
    emphasised_kind,
    is_run_in_heading,
    row_blocks,
)
from corpus_text.errors import InputError
from corpus_text.formats import navigation
from corpus_text.formats.controls import drawn_box, is_control, read_control
from corpus_text.formats.equations import one_line
from corpus_text.formats.html_breaks import LINE_BREAK, append_mended, broken_lines, rejoined
from corpus_text.formats.html_tables import Cell, read_rows
from corpus_text.formats.markup import LEFT_OUT
from corpus_text.formats.numbering import numeral
from corpus_text.formats.ocr import read_picture
from corpus_text.formats.plain import cells_of, read_plain
from corpus_text.formats.styles import Look, Styles, is_overlay, look_of
from corpus_text.letters import in_symbols, lowered, raised
from corpus_text.lines import PROSE_KINDS, Kind
from corpus_text.normalise import clean, split_lines
from corpus_text.words import word_set

_KINDS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "caption", "legend", "dt"], Kind.HEADING),
    "summary": Kind.HEADING,
    "li": Kind.LIST_ITEM,
}
_BLOCK_TAGS = _KINDS.keys() | set(
    """
    address article aside blockquote body center dd details div dl fieldset figcaption figure footer
    form header hr main ol p pre section table tbody td tfoot th thead tr ul
    """.split()  # noqa: SIM905
)
_NO_TEXT = word_set("script style template head title rt rp datalist")
_REASONS = {
    "noscript": Reason.CONTROL,
    **dict.fromkeys(["svg", "audio", "video", "canvas"], Reason.PICTURE),
}
_LIST_STYLES = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
    "lower-roman": "i", "upper-roman": "I",
}  # fmt: skip
_PICTURE_DATA = re.compile(r"data:image(?:/(?:png|jpe?g|gif|webp))?;base64,")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.IGNORECASE)
_SELF_CLOSING = word_set(
    """
    area base br col colgroup embed hr img input li link meta option p param source tbody td
    th tr track wbr path use circle rect line polygon stop a font
    """
)
MAX_COLUMN_SPAN = 1_000  # As in the HTML standard.
_SLOPPINESS = 4  # Real pages leave many tags unclosed that the parser closes for them.


def read_web_page(html: str, name: str) -> Extract:
    tree = _parse(html, name)
    title = tree.css_first("title")
    found = _read(
        tree, _Page(name, Styles(tree), navigation.folded(tree), navigation.site_around(tree))
    )
    return found._replace(titles=[title.text()] if title else [])


def read_html(html: str, name: str, *, from_word: bool = False) -> Extract:
    """Read HTML that is all content. Word's has its list numbers typed, and tabs part its cells."""
    tree = _parse(html, name)
    opened = None if from_word else navigation.folded(tree)
    return _read(tree, _Page(name, Styles(tree), opened, set(), from_word))


def _read(tree: LexborHTMLParser, page: "_Page") -> Extract:
    walker = _Walker(page)
    if tree.body is not None and tree.root is not None:
        # Scripts reveal a page that starts out hidden whole.
        declared = page.styles.of(tree.root) | page.styles.of(tree.body)
        look = look_of(declared, Look())._replace(left_out=None, visible=True)
        walker.children(tree.body, Kind.SENTENCE, look, depth=0)
        walker.flush(Kind.SENTENCE)
    return Extract(walker.blocks, notes=walker.notes)


def _parse(html: str, name: str) -> LexborHTMLParser:
    # An HTML parser's time grows with the square of the depth, so count before parsing.
    unclosed: Counter[str] = Counter()
    for match in _TAG.finditer(html):
        tag = match[2].lower()
        if tag not in _SELF_CLOSING:
            unclosed[tag] = max(0, unclosed[tag] + (-1 if match[1] else 1))
            _check_depth(unclosed[tag] // _SLOPPINESS, name)
    return LexborHTMLParser(html)


def _check_depth(depth: int, name: str) -> None:
    if depth > limits.MAX_HTML_DEPTH:
        raise InputError(
            f"{name} nests its elements deeper than the limit of {limits.MAX_HTML_DEPTH}. "
            "Copy its text into a plain text file."
        )


@dataclass
class _Page:
    name: str
    styles: Styles
    opened: set[str] | None  # What a click opens, in a format that has clicks.
    site: set[int]
    from_word: bool = False
    # For reading pictures, which must leave the parser time to finish.
    deadline: float = field(default_factory=lambda: time.monotonic() + limits.MAX_PAGE_SECONDS / 3)


@dataclass
class _Walker:
    page: _Page
    blocks: list[Block] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    letters: int = 0  # In the blocks, and in the pieces of the next one.
    pieces: list[str] = field(default_factory=list)
    bold_pieces: int = 0  # How many come before the first that is not bold.
    all_bold: bool = True
    number: str = ""  # Of the list item whose text is about to come.
    has_text: bool = False  # Among the pieces.
    omitted: list[str] = field(default_factory=list)  # The pieces of the next omission.
    reason: Reason = Reason.HIDDEN  # For it.
    settled_notes: int = 0  # Those after these belong to the next block.

    def children(self, node: LexborNode, kind: Kind, look: Look, depth: int) -> None:
        _check_depth(depth, self.page.name)
        position = _number(node, "start", 1)
        style = node.attributes.get("type") or "1"
        if node.tag == "ol":
            declared = self.page.styles.of(node)
            named = declared.get("list-style-type", declared.get("list-style", ""))
            style = _LIST_STYLES.get(named, style)
        for child in node.iter(include_text=True):
            if child.tag == "li" and node.tag == "ol" and not self.page.from_word:
                self.flush(kind)
                position = _number(child, "value", position)
                if not self._look(child, kind, look).left_out:
                    self.number = numeral(position, style) + ". "
                    position += 1
            self._visit(child, kind, look, depth + 1)

    def _look(self, node: LexborNode, kind: Kind, around: Look) -> Look:
        if around.left_out:
            return around
        if node.mem_id in self.page.site:
            return around._replace(left_out=Reason.NAVIGATION)
        if not node.is_element_node:
            return around
        declared = self.page.styles.of(node)
        look = look_of(declared, around)
        if node.tag in _BLOCK_TAGS:  # A cell that is aligned at the top has no raised text.
            look = look._replace(shift="")
        opened = self.page.opened
        is_shut = look.left_out == Reason.HIDDEN or not look.visible
        if is_shut and opened is not None and navigation.is_folded(node, opened):
            look = look._replace(left_out=None, visible=True)
        if is_overlay(declared) and not look.left_out and not node.text().strip():
            self.notes.append(Note(max(0, self.letters - self.has_text), Doubt.OVERLAID))
        if node.tag == "button" and not _is_part_of_text(node, kind):
            return look._replace(left_out=Reason.CONTROL)
        named = node.attributes.get(LEFT_OUT)
        reason = Reason(named) if named in REASONS else _REASONS.get(node.tag or "")
        return look._replace(left_out=reason) if reason else look

    def _visit(self, node: LexborNode, kind: Kind, around: Look, depth: int) -> None:
        tag = node.tag
        if tag in _NO_TEXT or not (node.is_element_node or tag == "-text"):
            return
        look = self._look(node, kind, around)
        if tag == "-text":
            self._add(node.text_content or "", look)
        elif tag == "br":
            (self.omitted if look.left_out else self.pieces).append(LINE_BREAK)
        elif is_control(node):
            self._control(node, look)
        elif tag == "math":
            root = etree.fromstring(
                (node.html or "").replace("&nbsp;", " "), etree.XMLParser(recover=True)
            )
            self._add(node.text() if root is None else one_line(root), look)
        elif tag in ("img", "iframe", "object", "embed"):
            self._embedded(node, kind, look)
        elif look.left_out:  # It takes no room, so it breaks no paragraph around it.
            self.children(node, kind, look, depth)
            self.omitted += " " * (tag in _BLOCK_TAGS or tag == "a")
        elif (
            tag == "pre"
            and not look.reason
            and node.css_first("[style], [class], s, del") in (None, node)
        ):
            self._insert(read_plain(split_lines(node.text())), kind)
        elif tag == "table":
            self.flush(kind)
            self._table(node, look, depth)
        elif tag in _BLOCK_TAGS:
            self.flush(kind)
            inner = _KINDS.get(tag, kind)
            self._add(drawn_box(node), look)
            self.children(node, inner, look, depth)
            self.flush(inner)
        else:
            self._add(drawn_box(node), look)
            self.children(node, kind, look, depth)

    def _add(self, text: str, look: Look) -> None:
        if not text:
            return
        if look.symbols:
            text = in_symbols(text, look.symbols)
        if reason := look.reason:
            if reason != self.reason and text.strip():
                self._note_omitted()
                self.reason = reason
            if reason == Reason.COVERED and text.strip() and not "".join(self.omitted).strip():
                self.pieces.append(f" {BLACKED_OUT_MARK}" if text[0] == " " else BLACKED_OUT_MARK)
            self.omitted.append(text)
            if reason != Reason.STRUCK and not look.left_out and text[-1] == " ":
                self.pieces.append(" ")
            return
        if look.shift:
            text = raised(text) if look.shift == "super" else lowered(text)
        if not text.isspace():
            self._note_omitted()
            if not self.has_text:
                self.letters += count_letters(self.number)
                self.has_text = True
                for index in range(self.settled_notes, len(self.notes)):
                    self.notes[index] = self.notes[index]._replace(at=self.letters, leans=1)
            self.letters += count_letters(text)
            self.all_bold &= look.bold
        elif self.omitted:
            self.omitted.append(text)
        self.pieces.append(text)
        if self.all_bold:
            self.bold_pieces = len(self.pieces)

    def _note_omitted(self) -> None:
        if self.omitted:
            text, self.omitted = clean("".join(self.omitted).replace(LINE_BREAK, " ")), []
            if any(map(str.isalnum, text)):
                omission = Omission(self.reason, text)
                self.notes.append(Note(self.letters, omission, leans=-self.has_text))

    def _leave_out(self, text: str, reason: Reason, look: Look) -> None:
        self._add(f"{text} ", look._replace(left_out=look.left_out or reason))

    def _control(self, node: LexborNode, look: Look) -> None:
        shown, other = read_control(node)
        # Sites hide the real box and draw one of their own.
        is_box = node.attributes.get("type") in ("checkbox", "radio")
        is_restyled = (
            is_box
            and node.parent is not None
            and not self._look(node.parent, Kind.SENTENCE, Look()).left_out
        )
        self._add(
            shown if shown[:1] != "_" else f" {shown} ",
            Look() if is_restyled and look.left_out in UNSEEN else look,
        )
        self._leave_out(other, Reason.CONTROL, look)

    def _embedded(self, node: LexborNode, kind: Kind, look: Look) -> None:
        attributes = node.attributes
        address = attributes.get("src") or attributes.get("data") or ""
        caption = attributes.get("alt") or attributes.get("title") or ""
        if node.tag != "img":
            if not look.left_out and "0" not in (attributes.get("width"), attributes.get("height")):
                self._leave_out(f"an embedded page or file {caption}", Reason.UNREAD, look)
        elif (data := _PICTURE_DATA.match(address)) and not look.left_out:
            found = read_picture(address[data.end() :], caption, self.page.deadline)
            if found.blocks:
                self._insert(found, kind)
            else:
                self.notes += shifted(found.notes, self.letters)
        else:
            self._leave_out(caption, Reason.PICTURE, look)

    def _insert(self, found: Extract, kind: Kind) -> None:
        self.flush(kind)
        self.notes += shifted(found.notes, self.letters)
        self.blocks += found.blocks
        self.letters += sum(count_letters(block.text) for block in found.blocks)
        self.settled_notes = len(self.notes)

    def _table(self, table: LexborNode, look: Look, depth: int) -> None:
        rows = []
        for section in table.iter():
            if section.tag not in ("thead", "tbody", "tfoot"):
                self._visit(section, Kind.SENTENCE, look, depth + 1)
                continue
            section_look = self._look(section, Kind.SENTENCE, look)
            for row in section.iter():
                row_look = self._look(row, Kind.SENTENCE, section_look)
                rows.append([self._cell(cell, row_look, depth + 3) for cell in row.iter()])
        for found in read_rows(rows, self.page.name):
            self._insert(found, Kind.SENTENCE)

    def _cell(self, node: LexborNode, look: Look, depth: int) -> Cell:
        walker = _Walker(self.page)
        walker._visit(node, Kind.SENTENCE, look, depth)
        walker.flush(Kind.SENTENCE)
        rows, columns = _number(node, "rowspan", 1), _number(node, "colspan", 1)
        found = Extract(walker.blocks, notes=walker.notes)
        return Cell(
            found,
            rows or limits.MAX_LINES,
            max(1, min(columns, MAX_COLUMN_SPAN)),
        )

    def flush(self, kind: Kind) -> None:
        """Turn the text that has been gathered into blocks."""
        self._note_omitted()
        self.settled_notes, self.has_text = len(self.notes), False
        bold = "".join(self.pieces[: self.bold_pieces])
        typed, all_bold = "".join(self.pieces), self.all_bold
        self.pieces, self.bold_pieces, self.all_bold = [], 0, True
        parts = broken_lines(typed)
        if not parts:
            return
        is_tabbed = (
            self.page.from_word and "\t" in typed and kind == Kind.SENTENCE and len(parts) == 1
        )
        if is_tabbed and (cells := cells_of(typed.replace(LINE_BREAK, "").strip())):
            self.blocks += row_blocks(cells)
            return
        number, self.number = self.number, ""
        caption, rest = " ".join(broken_lines(bold)), broken_lines(typed[len(bold) :])
        if kind in PROSE_KINDS and is_run_in_heading(caption, " ".join(rest)):
            self.blocks.append(Block(number + caption, Kind.HEADING))
            number, parts, kind = "", rest, Kind.SENTENCE
        parts[0] = number + parts[0]
        for text in [" ".join(parts)] if kind == Kind.HEADING else rejoined(parts):
            stands_out = all_bold and kind == Kind.SENTENCE
            append_mended(self.blocks, Block(text, emphasised_kind(text) if stands_out else kind))


def _number(node: LexborNode, attribute: str, default: int) -> int:
    typed = node.attributes.get(attribute) or ""
    return int(typed) if typed.isdecimal() and len(typed) < 7 else default


def _is_part_of_text(button: LexborNode, kind: Kind) -> bool:
    """The question that opens a folded answer is a button, and a sentence may name one."""
    before = button.prev
    follows_words = before is not None and bool((before.text_content or "").strip())
    opens = "aria-controls" in button.attributes or "aria-expanded" in button.attributes
    return kind == Kind.HEADING or follows_words or opens or button.text().strip().endswith("?")
