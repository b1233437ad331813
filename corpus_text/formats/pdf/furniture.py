"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from corpus_text.formats.pdf.layout import Page, Span

EDGE_SHARE = 0.16
MAX_EDGE_LINES = 4
MIN_GAP_TO_BODY = 1.6  # In ems, from baseline to baseline.
# A footer this small, with this many numbers, that differs only in those is a printer's mark.
MAX_CODE_SIZE, MIN_CODE_NUMBERS = 7, 8

_NUMBER = re.compile(r"\d{1,6}")
_PAGE_LABEL = re.compile(
    r"(?:^|[|•·–—-] )(?:page|página) \d+(?: (?:of|de) \d+)?(?:$| [|•·–—-])", re.I
)
_PRINTED_AT = re.compile(r"\d\d?/\d\d?/\d{2,4},? \d\d?:\d\d(?:\s[AP]M)?")  # By a browser.
_BARE_NUMBER = re.compile(r"[-–— ]*(\d{1,6}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— ]*")

Line = list[Span]
Shape = tuple[bool, str, int | None]


def remove_furniture(pages: list[Page], body_size: float) -> None:
    """Drop lines that stand apart at the top or foot of a page, and repeat or count the pages."""
    edges = [list(_edge_lines(page)) for page in pages]
    counts = Counter(
        shape
        for number, lines in enumerate(edges, 1)
        for shape in {
            shape for top, line in lines for span in line for shape in _shapes(span, top, number)
        }
    )
    enough = 2 if len(pages) <= 5 else 3
    for number, (page, lines) in enumerate(zip(pages, edges, strict=True), 1):
        dropped: set[Span] = set()
        for top, line in lines:
            for span in line:
                repeats = [s for s in _shapes(span, top, number) if counts[s] >= enough]
                counts_pages = any(offset is not None for *_, offset in repeats)
                is_title = span.size > 1.2 * body_size and not _BARE_NUMBER.fullmatch(span.text)
                if is_title and (number == 1 or counts_pages):
                    continue  # "Chapter 2" may happen to open page 2.
                if (
                    counts_pages
                    or _is_page_number(span.text, number)
                    or _PRINTED_AT.fullmatch(span.text)
                ):
                    # What shares a line with the page number is the name of the chapter.
                    largest = max(span.size, 1.2 * body_size)
                    dropped.update(other for other in line if other.size <= largest)
                elif repeats:
                    dropped.add(span)
        page.spans = [span for span in page.spans if span not in dropped]


def _edge_lines(page: Page) -> Iterator[tuple[bool, Line]]:
    """Yield the outermost lines that a gap parts from the body, and whether each is at the top."""
    lines: list[Line] = []
    for span in sorted(page.spans, key=lambda span: span.baseline):
        if lines and span.baseline - lines[-1][0].baseline < 0.5 * span.size:
            lines[-1].append(span)
        else:
            lines.append([span])
    for top, inwards in ((True, lines), (False, lines[::-1])):
        apart = 0
        for count, (line, inner) in enumerate(pairwise([*inwards[: MAX_EDGE_LINES + 1], []]), 1):
            share = line[0].baseline / max(1, page.height)
            if count > MAX_EDGE_LINES or (share if top else 1 - share) > EDGE_SHARE:
                break
            gap = abs(inner[0].baseline - line[0].baseline) if inner else page.height
            if gap > MIN_GAP_TO_BODY * min(span.size for span in line):
                apart = count
        for line in inwards[:apart]:
            yield top, line


def _shapes(span: Span, top: bool, page_number: int) -> Iterator[Shape]:
    """Yield the text, and the text with each of its numbers counted from this page's number."""
    text = span.text[:200]
    yield top, text, None
    if len(span.words) > 5 and text.endswith("."):
        return  # Numbered sentences may fall in step with the pages.
    if not top and span.size < MAX_CODE_SIZE and len(_NUMBER.findall(text)) >= MIN_CODE_NUMBERS:
        yield top, _NUMBER.sub("#", text), None
    for number in _NUMBER.finditer(text):
        rest = text[: number.start()] + text[number.end() :]
        yield top, rest.strip(), int(number[0]) - page_number


def _is_page_number(text: str, page_number: int) -> bool:
    bare = _BARE_NUMBER.fullmatch(text)
    if bare is None:
        return bool(_PAGE_LABEL.search(text))
    return not bare[1].isdigit() or int(bare[1]) == page_number
