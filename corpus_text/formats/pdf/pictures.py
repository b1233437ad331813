"""The text in a page's pictures, and in letters that are drawn as outlines."""

from hashlib import sha256
from itertools import groupby
from statistics import median

from corpus_text.account import Doubt
from corpus_text.formats import ocr
from corpus_text.formats.pdf.drawing import Drawing
from corpus_text.formats.pdf.frame import Frame, Rect, around, overlap
from corpus_text.formats.pdf.layout import Word

DOTS_PER_INCH, GLANCE_DOTS_PER_INCH = 300, 100
MIN_SIZE = (50, 6)  # In points.
MAX_REGIONS, MAX_PICTURES = 8, 500
MAX_LETTER_HEIGHT = 40
MIN_OUTLINED_SEGMENTS = 300  # About fifteen letters.

Seen = dict[bytes, ocr.Scan]  # By a digest of the picture, since a logo is on every page.


def regions(drawing: Drawing, page: Rect, known: list[Rect]) -> list[Rect]:
    """Return the parts of the page that may show text, but for those that are `known`."""
    letters = [
        (rect, segments)
        for rect, segments in drawing.outlines
        if min(rect[2] - rect[0], rect[3] - rect[1]) < MAX_LETTER_HEIGHT
        or segments > MIN_OUTLINED_SEGMENTS
    ]
    outlined = [
        region
        for region in _merged([rect for rect, _ in letters], 12)
        if sum(count for rect, count in letters if overlap(rect, region)) > MIN_OUTLINED_SEGMENTS
    ]
    found = []
    for rect in _merged([*drawing.pictures, *outlined], 2):  # A scan may be stored in strips.
        sides = sorted([rect[2] - rect[0], rect[3] - rect[1]])
        is_large = sides[1] >= MIN_SIZE[0] and sides[0] >= MIN_SIZE[1]
        if is_large and overlap(rect, page) and not any(overlap(rect, other) for other in known):
            left, bottom, right, top = _grown(rect, 3)
            found.append(
                (max(left, page[0]), max(bottom, page[1]), min(right, page[2]), min(top, page[3]))
            )
    return found if len(found) <= MAX_REGIONS else [around(found)]


def read_region(drawing: Drawing, rect: Rect, frame: Frame, seen: Seen) -> ocr.Scan:
    glance = drawing.render(rect, _scale(rect, GLANCE_DOTS_PER_INCH))
    key = sha256(b"%d %d " % glance.size + glance.tobytes()).digest()
    if key not in seen:
        seen[key] = ocr.Scan([])
        if ocr.looks_printed(glance):
            scale = _scale(rect, DOTS_PER_INCH)
            seen[key] = ocr.scan(
                drawing.render(rect, scale), round(72 * scale), frame.rotation // 90
            )
    return seen[key]


def placed(scan: ocr.Scan, rect: Rect, frame: Frame) -> list[Word]:
    """Give the words of a line one baseline and size, since measured ones vary with the letters."""
    corner, scale = frame.box(rect), _scale(rect, DOTS_PER_INCH)
    lines = [list(line) for _, line in groupby(scan.words, key=lambda word: word.line)]
    usual = median(max(word.height for word in line) for line in lines)
    words = []
    for line in lines:
        height = median(word.height for word in line)
        size = (height if height > 1.4 * usual else usual) / scale
        baseline = corner.top + median(word.top for word in line) / scale + 0.75 * size
        for word in line:
            left = corner.left + word.left / scale
            right = left + word.width / scale
            words.append(Word(word.text, left, right, baseline, size, doubt=Doubt.SCANNED))
    return words


def _scale(rect: Rect, dots_per_inch: int) -> float:
    longest = max(1, rect[2] - rect[0], rect[3] - rect[1])
    return min(dots_per_inch / 72, ocr.MAX_PIXELS_A_SIDE / longest)


def _grown(rect: Rect, by: float) -> Rect:
    return rect[0] - by, rect[1] - by, rect[2] + by, rect[3] + by


def _merged(rects: list[Rect], reach: float) -> list[Rect]:
    merged: list[Rect] = []
    for rect in rects:
        near = _grown(rect, reach)
        touched = [other for other in merged if overlap(near, other)]
        merged = [other for other in merged if other not in touched] + [around([rect, *touched])]
        if len(merged) > MAX_PICTURES:
            return [around(rects)]
    return merged
