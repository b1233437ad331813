"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from corpus_text.account import Reason
from corpus_text.formats.pdf.layout import Dropped, Page, Span
from corpus_text.words import STOP_WORDS

EDGE_SHARE = 0.16
MAX_EDGE_LINES = 4
MIN_GAP_TO_BODY = 1.6  # In ems, from baseline to baseline.
MAX_DRIFT = 20  # In points. A scanner does not place every page alike.
# A footer this small, with this many numbers, that differs only in those is a printer's mark.
MAX_CODE_SIZE, MIN_CODE_NUMBERS = 7, 8

_NUMBER = re.compile(r"\d{1,6}")
_PAGE_LABEL = re.compile(
    r"(?:^|[|•·–—-] )(?:page|página) \d+(?: (?:of|de) \d+)?(?:$| [|•·–—-])", re.I
)
_PRINTED_AT = re.compile(r"\d\d?/\d\d?/\d{2,4},? \d\d?:\d\d(?:\s[AP]M)?")  # By a browser.
_BARE_NUMBER = re.compile(r"[-–— ]*(\d{1,6}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— ]*")

Line = list[Span]


class _Pattern(NamedTuple):
    """What stays the same from page to page in a running header or footer."""

    at_top: bool
    text: str
    offset: int | None = None  # From the page's place in the file to a number that was in the text.


def remove_furniture(pages: list[Page], body_size: float) -> list[str]:
    """Drop lines that stand apart at the top or foot of a page, and repeat or count the pages.

    Return the text that was dropped.
    """
    edges = [list(_edge_lines(page)) for page in pages]
    baselines = [
        {
            pattern: span.baseline
            for at_top, line in lines
            for span in line
            for pattern in _patterns(span, at_top, number)
        }
        for number, lines in enumerate(edges, 1)
    ]
    texts: list[str] = []
    by_page = zip(pages, edges, _repeated(baselines), strict=True)
    for number, (page, lines, repeated) in enumerate(by_page, 1):
        dropped = {
            span
            for at_top, line in lines
            for span in _furniture(line, at_top, number, repeated, body_size)
        }
        texts += (span.text for span in page.spans if span in dropped)
        page.dropped += (Dropped(Reason.FURNITURE, s.words) for s in page.spans if s in dropped)
        page.spans = [span for span in page.spans if span not in dropped]
    return texts


def _repeated(baselines: list[dict[_Pattern, float]]) -> Iterator[set[_Pattern]]:
    """Yield each page's patterns that other pages share.

    Text with no page number must also be in the same place on a page nearby: in a long document,
    a stock sentence falls near the top of a few pages by chance.
    """
    counts = Counter(pattern for page in baselines for pattern in page)
    enough = 2 if len(baselines) <= 5 else 3
    for index, own in enumerate(baselines):
        nearby = baselines[max(0, index - 2) : index] + baselines[index + 1 : index + 3]
        in_place = {
            pattern
            for page in nearby
            for pattern in page.keys() & own.keys()
            if abs(page[pattern] - own[pattern]) < MAX_DRIFT
        }
        yield {
            pattern
            for pattern in own
            if counts[pattern] >= enough and (pattern.offset is not None or pattern in in_place)
        }


def _furniture(
    line: Line, at_top: bool, page_number: int, repeated: set[_Pattern], body_size: float
) -> Iterator[Span]:
    for span in line:
        repeats = repeated.intersection(_patterns(span, at_top, page_number))
        counts_pages = any(pattern.offset is not None for pattern in repeats)
        is_title = span.size > 1.2 * body_size and not _BARE_NUMBER.fullmatch(span.text)
        if is_title and (page_number == 1 or counts_pages):
            continue  # "Chapter 2" may happen to open page 2.
        if (
            counts_pages
            or _is_page_number(span.text, page_number)
            or _PRINTED_AT.fullmatch(span.text)
        ):
            # What shares a line with the page number is the name of the chapter.
            largest = max(span.size, 1.2 * body_size)
            yield from (other for other in line if other.size <= largest)
        elif repeats:
            yield span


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


def _patterns(span: Span, at_top: bool, page_number: int) -> Iterator[_Pattern]:
    """Yield the text, and the text with each of its numbers counted from this page's number."""
    text = span.text[:200]
    if STOP_WORDS.issuperset(text.split()):
        return  # A piece of a justified line, such as "to the".
    yield _Pattern(at_top, text)
    if len(span.words) > 5 and text.endswith("."):
        return  # Numbered sentences may fall in step with the pages.
    if not at_top and span.size < MAX_CODE_SIZE and len(_NUMBER.findall(text)) >= MIN_CODE_NUMBERS:
        yield _Pattern(at_top, _NUMBER.sub("#", text))
    for number in _NUMBER.finditer(text):
        rest = text[: number.start()] + text[number.end() :]
        yield _Pattern(at_top, rest.strip(), int(number[0]) - page_number)


def _is_page_number(text: str, page_number: int) -> bool:
    bare = _BARE_NUMBER.fullmatch(text)
    if bare is None:
        return bool(_PAGE_LABEL.search(text))
    return not bare[1].isdigit() or int(bare[1]) == page_number
