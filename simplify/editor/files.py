"""A rewrite as a file for its readers, with the paragraphs and headings of the original."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import groupby

from corpus_text.kinds import is_marked
from corpus_text.lines import Kind, TextLine

_BULLET = "• "


def as_text(lines: Iterable[TextLine]) -> str:
    paragraphs = groupby(_blocks(lines), lambda block: block.paragraph)
    return "\n".join("".join(f"{block.text}\n" for block in blocks) for _, blocks in paragraphs)


def as_docx(lines: Sequence[TextLine], title: str) -> bytes:
    import docx  # Slow to import.

    document = docx.Document()
    document.core_properties.title = title[:255]
    document.core_properties.author = document.core_properties.comments = ""
    # `add_paragraph` looks through all that is there, and `style=` through all the styles.
    end = document.add_paragraph()
    heading, bullet = (document.styles[name].style_id for name in ("Heading 2", "List Bullet"))
    for text, kind, _ in _blocks(lines):
        paragraph = end.insert_paragraph_before(text.removeprefix(_BULLET))
        if kind == Kind.HEADING or text.startswith(_BULLET):
            paragraph._p.style = heading if kind == Kind.HEADING else bullet
    document.element.body.remove(end._p)
    document.save(file := BytesIO())
    return file.getvalue()


def _blocks(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Run each paragraph's sentences together. Any other kind of line starts a block."""
    block: list[TextLine] = []
    for line in lines:
        if block and not _continues(block[0], line):
            yield _joined(block)
            block = []
        if line.text:
            block.append(line)
    if block:
        yield _joined(block)


def _continues(first: TextLine, line: TextLine) -> bool:
    runs_on = first.kind in (Kind.SENTENCE, Kind.LIST_ITEM) and line.kind == Kind.SENTENCE
    return runs_on and first.paragraph == line.paragraph


def _joined(block: list[TextLine]) -> TextLine:
    text = " ".join(line.text for line in block)
    needs_bullet = block[0].kind == Kind.LIST_ITEM and not is_marked(text)
    return block[0]._replace(text=_BULLET + text if needs_bullet else text)
