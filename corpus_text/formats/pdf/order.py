"""The order in which a person reads the paragraphs of a page.

Most files write their text in that order. Where one plainly does not, the page is cut along its
white space until each part is in order (the XY cut of Nagy and Seth, 1984).
"""

from collections.abc import Callable
from itertools import combinations, groupby, takewhile
from typing import NamedTuple

from corpus_text.formats.pdf.layout import Paragraph, same_size

MAX_PARAGRAPHS = 400  # More is a table or a map, and comparing every pair would be slow.
SECTION_GAP = 18
MIN_SIDE_HEADINGS = 3


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float
    paragraph: Paragraph


class _Cut(NamedTuple):
    width: float
    at: float


def in_reading_order(paragraphs: list[Paragraph]) -> list[Paragraph]:
    if len(paragraphs) > MAX_PARAGRAPHS:
        return paragraphs
    boxes = _ordered([_Box(*paragraph.box, paragraph) for paragraph in paragraphs])
    return [box.paragraph for box in _with_side_headings(_with_sections(_with_late_columns(boxes)))]


def _comes_before(one: _Box, other: _Box) -> bool:
    if one.left < other.right and other.left < one.right:
        return one.bottom <= other.top
    return one.right <= other.left and one.top < other.bottom and other.top < one.bottom


def _ordered(boxes: list[_Box]) -> list[_Box]:
    if not any(_comes_before(later, earlier) for earlier, later in combinations(boxes, 2)):
        return boxes
    gutter = max(_cuts([(box.left, box.right) for box in boxes]), default=None)
    gaps = _cuts([(box.top, box.bottom) for box in boxes])
    if gutter and max(gaps, default=gutter).width <= max(gutter.width, SECTION_GAP):
        return _in_two(boxes, lambda box: box.left < gutter.at)
    if not gaps:
        return sorted(boxes, key=lambda box: (box.top, box.left))
    gap = max(gaps if gutter else _beside_widest(gaps, boxes))
    return _in_two(boxes, lambda box: box.top < gap.at)


def _in_two(boxes: list[_Box], is_first: Callable[[_Box], bool]) -> list[_Box]:
    first = [box for box in boxes if is_first(box)]
    return _ordered(first) + _ordered([box for box in boxes if not is_first(box)])


def _cuts(extents: list[tuple[float, float]]) -> list[_Cut]:
    extents.sort()
    cuts = []
    reach = extents[0][1]
    for start, end in extents[1:]:
        if start > max(reach, extents[0][0]):
            cuts.append(_Cut(start - reach, start))
        reach = max(reach, end)
    return cuts


def _beside_widest(gaps: list[_Cut], boxes: list[_Box]) -> list[_Cut]:
    """Cut next to what spans the columns, not where their paragraphs happen to end together."""
    widest = max(boxes, key=lambda box: box.right - box.left)
    above = [gap for gap in gaps if gap.at <= widest.top]
    return above[-1:] + gaps[len(above) : len(above) + 1]


def _with_late_columns(boxes: list[_Box]) -> list[_Box]:
    """Keep a heading with the text under it, where the file puts a column from above between."""
    boxes = list(boxes)
    for index, heading in enumerate(boxes[:-2]):
        if heading.paragraph.spans[0].bold and boxes[index + 1].bottom < heading.top:
            above = list(takewhile(lambda box: box.bottom < heading.top, boxes[index + 1 :]))  # noqa: B023
            end = index + 1 + len(above)
            is_under = end < len(boxes) and boxes[end].left < heading.right
            if is_under and _comes_before(heading, boxes[end]):
                boxes[index:end] = [*above, heading]
    return boxes


def _with_sections(boxes: list[_Box]) -> list[_Box]:
    """Where a margin's headings come one straight after another, give each the text beside it."""
    boxes = list(boxes)
    for index in range(len(boxes) - 1):
        heading, following = boxes[index : index + 2]
        size = heading.paragraph.size
        is_below = abs(following.left - heading.left) < size < following.top - heading.bottom
        if not is_below or following.paragraph.size != size:
            continue
        beside = [
            box
            for box in boxes[index + 2 :]
            if box.left > heading.right and heading.top - size < box.top < following.top - size
        ]
        if (
            beside
            and abs(beside[0].top - heading.top) < size
            and all(box.paragraph.size < size for box in beside)
            and not any(_is_column_text(box, heading, beside[0]) for box in boxes)
        ):
            boxes[index + 1 :] = beside + [box for box in boxes[index + 1 :] if box not in beside]
    return boxes


def _is_column_text(box: _Box, heading: _Box, beside: _Box) -> bool:
    """Running text in line with a heading shows that it stands in a column, not in a margin."""
    size = beside.paragraph.size
    is_in_line = abs(box.left - heading.left) < size and box.right < beside.left
    return is_in_line and len(box.paragraph.spans) > 1 and same_size(box.paragraph.size, size)


def _with_side_headings(boxes: list[_Box]) -> list[_Box]:
    """Deal out a column of captions, each to just before the text that stands beside it."""
    beside = [_text_beside(box, boxes, index) for index, box in enumerate(boxes)]
    places = [float(index) for index in range(len(boxes))]
    for _, run in groupby(enumerate(beside), key=lambda pair: pair[1] is None):
        captions = [(index, text) for index, text in run if text is not None]
        if len(captions) >= MIN_SIDE_HEADINGS:
            for index, text in captions:
                places[index] = text - 0.5
    return [boxes[index] for index in sorted(range(len(boxes)), key=places.__getitem__)]


def _text_beside(box: _Box, boxes: list[_Box], index: int) -> int | None:
    if box.paragraph.cells or sum(len(span.words) for span in box.paragraph.spans) > 4:
        return None
    size = box.paragraph.size
    return next(
        (
            later
            for later, other in enumerate(boxes[index + 1 :], index + 1)
            if abs(other.top - box.top) < size / 2 and 0 < other.left - box.right < 12 * size
        ),
        None,
    )
