"""Whole sentences, and the speed of reading.

The Markdown and DOCX samples say where their paragraphs end, so their sentences are known. They
are printed by Chromium in several layouts, and wrapped as plain text. A sentence is whole if it
comes back as one line, letter for letter. This measures layout only: both sides share the
sentence splitter, which `benchmarks.sentences` measures.
"""

import textwrap
from collections import Counter
from collections.abc import Iterator
from html import escape
from io import BytesIO
from itertools import cycle, groupby, islice
from pathlib import Path

import pypdfium2
from playwright.sync_api import sync_playwright

from benchmarks.data import argument_parser
from benchmarks.timing import cpu_seconds
from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.reading import read_document
from corpus_text.screening import screen
from corpus_text.sentences import ends_with_stop
from tests.browser import launch

SOURCES = ["github-terms-of-service.md", "federal-plain-language-guidelines.docx"]
LAYOUTS = {
    "one column": "font: 11pt/1.3 serif",
    "double-spaced": "font: 12pt/2 serif",
    "two columns": "font: 10pt/1.2 sans-serif; columns: 2",
    "three, justified": "font: 9pt/1.15 serif; columns: 3; text-align: justify",
}
TAGS = {Kind.HEADING: "<h3>{}</h3>", Kind.LIST_ITEM: "<ul><li>{}</li></ul>"}
HEADER = '<div style="font-size: 8pt; margin: auto">Sample Handbook</div>'
FOOTER = '<div style="font-size: 8pt; margin: auto"><span class="pageNumber"></span></div>'


def paragraphs(lines: list[TextLine]) -> Iterator[TextLine]:
    for _, group in groupby(lines, key=lambda line: line.paragraph):
        first, *rest = group
        kind = Kind.SENTENCE if rest and first.kind == Kind.HEADING else first.kind
        yield TextLine(" ".join(line.text for line in (first, *rest)), kind)


def renderings(lines: list[TextLine]) -> Iterator[tuple[str, str, bytes]]:
    """Yield the name of each layout, a file name and the file."""
    wrapped = "\n\n".join(textwrap.fill(text, 72) for text, *_ in paragraphs(lines))
    yield "wrapped text", "sample.txt", wrapped.encode()
    body = "".join(
        TAGS.get(kind, "<p>{}</p>").format(escape(text)) for text, kind, _ in paragraphs(lines)
    )
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for layout, style in LAYOUTS.items():
            page.set_content(f'<div style="orphans: 1; widows: 1; {style}">{body}</div>')
            pdf = page.pdf(
                display_header_footer=True,
                header_template=HEADER,
                footer_template=FOOTER,
                margin=dict.fromkeys(["top", "right", "bottom", "left"], "0.9in"),
            )
            yield layout, "sample.pdf", pdf


def broken(known: list[TextLine], found: list[TextLine]) -> tuple[Counter[str], int]:
    """Return the sentences that did not come back whole, and how many there were in all."""
    sentences = Counter(
        line.text for line in known if line.kind in PROSE_KINDS and ends_with_stop(line.text)
    )
    return sentences - Counter(line.text for line in found), sentences.total()


def manual(pdf: bytes, pages: int) -> bytes:
    source, result = pypdfium2.PdfDocument(pdf), pypdfium2.PdfDocument.new()
    result.import_pages(source, list(islice(cycle(range(len(source))), pages)))
    result.save(saved := BytesIO())
    return saved.getvalue()


def report_speed(lines: list[TextLine], pdf: bytes) -> None:
    texts = list(islice(cycle(line.text for line in lines), 120_000))
    one_per_line = "\n".join(texts).encode()
    prose = "\n\n".join(text for text, *_ in paragraphs(lines))
    running = (prose * (2_000_000 // len(prose.split()))).encode()
    long_pdf = manual(pdf, 300)
    for job, run in {
        "120,000 lines, one per line": lambda: read_document(
            one_per_line, "a.txt", one_per_line=True
        ),
        "120,000 lines screened": lambda: screen(texts),
        "2 million words of running text": lambda: read_document(running, "a.txt"),
        "300 pages of PDF": lambda: read_document(long_pdf, "a.pdf"),
    }.items():
        print(f"{job:40}{cpu_seconds(run):6.2f} CPU seconds")


def main(data: Path) -> None:
    for source in SOURCES:
        known = read_document((data / "everyday-documents" / source).read_bytes(), source).lines
        files = {layout: (name, content) for layout, name, content in renderings(known)}
        for layout, (name, content) in files.items():
            missed, total = broken(known, read_document(content, name).lines)
            share = 1 - missed.total() / total
            print(f"{source:40}{layout:18}{share:7.1%} of {total:,} whole (target 98%)")
    report_speed(known, files["one column"][1])


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
