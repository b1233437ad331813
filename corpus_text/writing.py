"""Lines as a file for its readers, with their paragraphs, headings and lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from corpus_text.kinds import is_marked
from corpus_text.lines import PROSE_KINDS, Kind
from corpus_text.rewrites import without_bullet

TEXT = "text/plain; charset=utf-8"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|&~]|^[-+=]")


class Written(NamedTuple):
    """A line, which may have line breaks. `is_original`: it stands in for a missing rewrite."""

    text: str
    kind: str
    paragraph: int
    is_original: bool = False


class Span(NamedTuple):
    text: str
    is_original: bool

    @property
    def marked(self) -> str:
        return f"[Original: {self.text}]" if self.is_original else self.text


class Block(NamedTuple):
    """A paragraph, heading or list item. Its spans are read with a space between them."""

    kind: str
    paragraph: int
    spans: list[Span]
    depth: int = 0  # 1 for an item that a rewrite lists under another item.

    @property
    def needs_bullet(self) -> bool:
        return self.kind == Kind.LIST_ITEM and not is_marked(self.spans[0].text)

    @property
    def text(self) -> str:
        return " ".join(span.text for span in self.spans)


def blocks(lines: Iterable[Written]) -> Iterator[Block]:
    """Run each paragraph's sentences together. A line break or any other kind starts a block."""
    block, is_open = None, False
    for text, kind, paragraph, is_original in lines:
        if block is None or block.paragraph != paragraph or kind != Kind.SENTENCE:
            is_open = False
        parts = text.split("\n") if text else []
        for place, part in enumerate(parts):
            is_item = is_marked(part) and (len(parts) > 1 or without_bullet(part) != part)
            span = Span(without_bullet(part) if is_item else part, is_original)
            if block and is_open and not (place or is_item):
                if block.spans[-1].is_original == is_original:
                    span = Span(f"{block.spans.pop().text} {span.text}", is_original)
                block.spans.append(span)
                continue
            if block:
                yield block
            is_nested = is_item and place > 0 and kind == Kind.LIST_ITEM and not is_marked(text)
            own_kind = Kind.LIST_ITEM if is_item else Kind.SENTENCE if place else kind
            block = Block(own_kind, paragraph, [span], int(is_nested))
            is_open = own_kind in PROSE_KINDS and not (is_item and kind != Kind.LIST_ITEM)
    if block:
        yield block


def as_rewrite(lines: Iterable[Written]) -> str:
    """Return one text with a line for each block, as a rewrite is stored."""
    return "\n".join("- " * block.needs_bullet + block.text for block in blocks(lines))


def as_text(lines: Iterable[Written]) -> str:
    def typed(block: Block) -> str:
        lead = "  " * block.depth + "• " * block.needs_bullet
        return f"{lead}{' '.join(span.marked for span in block.spans)}\n"

    paragraphs = groupby(blocks(lines), lambda block: block.paragraph)
    return "\n".join("".join(map(typed, own)) for _, own in paragraphs)


def as_markdown(lines: Iterable[Written]) -> str:
    def typed(block: Block) -> str:
        text = _MARKUP.sub(r"\\\g<0>", " ".join(span.marked for span in block.spans))
        if block.kind == Kind.HEADING:
            return f"## {text}\n"
        # A reader of Markdown would count again from the first number, and so change a reference.
        text = re.sub(r"^(\d+)([.)])(?= )", r"\1\\\2", text)
        return f"{'  ' * block.depth}{'- ' * block.needs_bullet}{text}\n"

    runs = groupby(blocks(lines), lambda block: block.needs_bullet)
    return "\n".join(("" if is_list else "\n").join(map(typed, own)) for is_list, own in runs)


def html_of(found: Iterable[Block]) -> str:
    def inner(block: Block) -> str:
        return " ".join(
            f'<mark title="Original wording">{escape(text)}</mark>' if is_original else escape(text)
            for text, is_original in block.spans
        )

    pieces = []
    for is_list, run in groupby(found, lambda block: block.needs_bullet):
        if not is_list:
            tags = ((block, "h2" if block.kind == Kind.HEADING else "p") for block in run)
            pieces += [f"<{tag}>{inner(block)}</{tag}>" for block, tag in tags]
            continue
        items: list[str] = []
        for depth, own in groupby(run, lambda block: block.depth):
            if depth and items:
                items[-1] += f"<ul>{''.join(f'<li>{inner(block)}</li>' for block in own)}</ul>"
            else:
                items += map(inner, own)
        pieces += ["<ul>", *(f"<li>{item}</li>" for item in items), "</ul>"]
    return "\n".join(pieces)


def as_html(lines: Sequence[Written], title: str) -> str:
    note = "<p><small>Highlighted text is the original's.</small></p>\n"
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(title)}</title>\n{note * any(line.is_original for line in lines)}"
        f"{html_of(blocks(lines))}\n</html>\n"
    )


def as_docx(lines: Iterable[Written], title: str) -> bytes:
    import docx  # Slow to import.

    document = docx.Document()
    document.core_properties.title = title[:255]
    document.core_properties.author = document.core_properties.comments = ""
    # `add_paragraph` looks through all that is there, and `style=` through all the styles.
    end = document.add_paragraph()
    names = ("Heading 2", "List Bullet", "List Bullet 2")
    heading, *bullets = (document.styles[name].style_id for name in names)
    for block in blocks(lines):
        paragraph = end.insert_paragraph_before(" ".join(span.marked for span in block.spans))
        if block.kind == Kind.HEADING or block.needs_bullet:
            paragraph._p.style = bullets[block.depth] if block.needs_bullet else heading
    document.element.body.remove(end._p)
    document.save(file := BytesIO())
    return file.getvalue()
