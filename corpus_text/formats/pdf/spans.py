"""From words to spans: the lines of columns and the cells of tables."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from corpus_text.account import Reason
from corpus_text.formats.pdf.layout import Dropped, Span, Word
from corpus_text.formats.pdf.rows import MARKER_GAP, Row, gap_between
from corpus_text.kinds import BLANK, BULLET, BULLETS, ENUMERATOR, has_letters
from corpus_text.wrapping import dangles

# In ems. A space is about 0.3.
CELL_GAP = 0.9
SURE_CELL_GAP = 2.5

MIN_FORM_LEADERS = 3
MAX_AMOUNTS = 100

_DOTS = re.compile(r"[.·…]+")
_MAY_HAVE_DOTS = re.compile(r"(?:^| )[.·…]|\.\.|……")
_DOTS_IN_WORD = re.compile(r"\.{4,}|…{2,}")
_LINE_NUMBER = re.compile(r"\d{1,2}[a-z]?|[a-zA-Z]")
_STRAY_MARKER = re.compile(f"{ENUMERATOR.pattern}|[A-Z]")
_ANSWER_BOX = re.compile(r"(\d{1,2})?\(?([a-z])?\)?(?: \$)?")
_FIGURE = re.compile(r"\$[\d,.]*\d|[\d.]+%")
_LEADER = "\t"


def find_spans(rows: list[Row], dropped: list[Dropped]) -> list[Span]:
    rows = [_with_leaders(row) for row in rows]
    gaps = [[gap_between(*pair) for pair in pairwise(row)] for row in rows]
    # Cells line up with one another. Gaps in justified text and blanks to fill in do not.
    starts = Counter(
        round(word.left)
        for row, between in zip(rows, gaps, strict=True)
        if max(between, default=0) > CELL_GAP
        for word, gap in zip(row[1:], between, strict=True)
        if gap > CELL_GAP
    )
    spans = []
    for number, row in enumerate(rows):
        spans += _cells(row, gaps[number], number, starts)
    spans = _with_stray_markers(spans)
    for span in spans:
        span.measure()
    spans = _without_answer_boxes(spans, dropped)
    for amount in [span for span in spans if _FIGURE.fullmatch(span.text)][:MAX_AMOUNTS]:
        level = (
            s for s in spans if abs(s.baseline - amount.baseline) < 1 and s.right < amount.left
        )
        if caption := max(level, key=lambda span: span.right, default=None):
            caption.before_amount = True
    in_row = Counter(span.row for span in spans)
    for position, span in enumerate(spans):
        span.position, span.has_neighbours = position, in_row[span.row] > 1
    return spans


def _with_leaders(row: list[Word]) -> list[Word]:
    """Replace each run of leader dots with one marker. An ellipsis is shorter and tighter."""
    text = " ".join([word.text for word in row])
    if not _MAY_HAVE_DOTS.search(text):
        return row
    result: list[Word] = []
    dots: list[Word] = []
    for word in row:
        if _DOTS.fullmatch(word.text):
            dots.append(word)
            continue
        if dots:
            _add_dots(result, dots, word)
            dots = []
        result += _split_at_dots(word) if ".." in word.text or "……" in word.text else [word]
    if dots:
        _add_dots(result, dots, None)
    return result


def _add_dots(words: list[Word], dots: list[Word], following: Word | None) -> None:
    """Add a run of dots to the words before it: as a leader, a full stop or an ellipsis."""
    is_spaced = any(gap_between(*pair) > MARKER_GAP for pair in pairwise(words[-1:] + dots))
    count = sum(len(dot.text) for dot in dots)
    ends_blank = (
        count == 1 and following is not None and gap_between(dots[0], following) < MARKER_GAP
    )
    if not words or count == 2 or count > 4 or (is_spaced and not ends_blank):
        words.append(dots[0]._replace(text=_LEADER))
    elif count == 1 and dots[0].text == ".":
        stop = f" {BLANK}." if is_spaced else "."
        words[-1] = words[-1]._replace(text=words[-1].text + stop, right=dots[0].right)
    else:
        words += dots


def _split_at_dots(word: Word) -> list[Word]:
    before, *after = _DOTS_IN_WORD.split(word.text, maxsplit=1)
    if not after:
        return [word]
    parts = [word._replace(text=before), word._replace(text=_LEADER)]
    parts.append(word._replace(text=after[0], left=word.right - len(after[0]) * word.size / 2))
    return [part for part in parts if part.text]


def _cells(row: list[Word], gaps: list[float], number: int, starts: Counter[int]) -> list[Span]:
    """Cut a row into spans. `starts` counts the page's wide gaps by the place where they end."""
    if max(gaps, default=0) <= 0.4 and not any(w.after_divider or w.text == _LEADER for w in row):
        return [Span(row, number)]  # The usual case.
    is_even = len(gaps) > 1 and max(gaps) < 1.25 * min(gaps) and max(gaps) < 5
    is_justified = is_even or (len(row) == 2 and all(word.text.islower() for word in row))
    space = median_low(gaps[1:4] or [0.0])
    spans: list[Span] = []
    for word, gap in zip(row, [0.0, *gaps], strict=True):
        span = spans[-1] if spans else None
        if word.text == _LEADER:
            if span is not None:
                span.before_leader = True
        elif span is None or span.before_leader:
            spans.append(Span([word], number))
        elif len(span.words) == 1 and _is_marker(span.words[0], word, gap):
            span.hanging_marker = gap > max(MARKER_GAP, 1.5 * space)
            span.words.append(word)
        elif _is_figure_with_caption(span, word, gap) or _starts_cell(
            span.words[-1], word, gap, starts, is_justified
        ):
            spans.append(Span([word], number))
        elif gap > max(SURE_CELL_GAP, 4 * min(gaps)) and not is_justified:
            # A gap inside a sentence is a blank to fill in, whose line is drawn as a shape.
            space_after = " " if word.text[0] not in ",.;" else ""
            span.words.append(word._replace(text=BLANK + space_after + word.text))
        else:
            span.words.append(word)
    for span in spans:
        if (
            len(span.words) > 2
            and span.words[-1].text == "$"
            and gap_between(*span.words[-2:]) > 0.4
        ):
            span.words.pop()  # It opens the box for the answer.
        if span.hanging_marker and span.words[0].text == "o":  # Word's second-level bullet.
            span.words[0] = span.words[0]._replace(text="•")
    return spans


def _is_marker(marker: Word, word: Word, gap: float) -> bool:
    if marker.text in BULLETS or marker.text == "$":
        return gap < 5
    is_number = ENUMERATOR.match(f"{marker.text} {word.text}") or BULLET.match(f"{marker.text} a")
    return (
        gap < 4
        and has_letters(word.text)
        and bool(is_number or _LINE_NUMBER.fullmatch(marker.text))
    )


def _is_figure_with_caption(span: Span, word: Word, gap: float) -> bool:
    """Recognise "4.617%  Your costs over the loan term", where the figure is a cell of its own."""
    is_figure = len(span.words) == 1 and _FIGURE.fullmatch(span.words[0].text)
    return bool(is_figure) and word.text.istitle() and gap > MARKER_GAP


def _starts_cell(
    before: Word, word: Word, gap: float, starts: Counter[int], is_justified: bool
) -> bool:
    if word.after_divider:
        return True
    if word.text[0] in BULLETS and gap > MARKER_GAP and not is_justified:
        return True
    if gap <= CELL_GAP:
        return gap > 0.4 and max(word.size, before.size) > 1.5 * min(word.size, before.size)
    if before.text in ("-", "–") and word.text[0].isdigit() and gap < SURE_CELL_GAP:
        return False  # The end of a range.
    if not has_letters(word.text + before.text) and word.text != ",":
        return True
    if is_justified:
        return False
    if sum(starts[round(word.left) + offset] for offset in (-1, 0, 1)) >= 3:
        return True
    is_blank = word.text[0].islower() or word.text[0] in ",;" or dangles(before.text)
    is_caption = word.bold and not before.bold and word.text.endswith(":")
    return is_caption or (gap > SURE_CELL_GAP and not is_blank)


def _with_stray_markers(spans: list[Span]) -> list[Span]:
    """Put a bullet or number that the file writes on its own in front of the text beside it."""
    by_line: dict[int, list[Span]] = {}
    for span in spans:
        by_line.setdefault(round(span.words[-1].baseline / 4), []).append(span)
    used = set()
    for span in spans:
        marker = span.words[0]
        if len(span.words) > 1 or not (
            marker.text in BULLETS or _STRAY_MARKER.fullmatch(marker.text)
        ):
            continue
        line = round(marker.baseline / 4)
        beside = [
            other
            for near in (line - 1, line, line + 1)
            for other in by_line.get(near, [])[:50]
            if has_letters(other.words[-1].text) or not marker.text.isalpha()
            if other not in used
            and other is not span
            and -0.3 < gap_between(marker, other.words[0]) < 3
        ]
        if beside:
            text = min(beside, key=lambda other: other.words[0].left)
            text.words.insert(0, marker._replace(size=text.words[0].size))
            text.hanging_marker = True
            used.add(span)
    return [span for span in spans if span not in used]


def _without_answer_boxes(spans: list[Span], dropped: list[Dropped]) -> list[Span]:
    """A form repeats each line's number beside the box for its answer. Drop the repeat."""
    if sum(span.before_leader for span in spans) < MIN_FORM_LEADERS:
        return spans
    numbers = {span.words[0].text.strip("().") for span in spans if len(span.words) > 2}

    def is_repeat(span: Span) -> bool:
        if span.text == "$":
            return True
        box = _ANSWER_BOX.fullmatch(span.text) if len(span.words) <= 2 else None
        if box is None or not span.words[0].bold:
            return False
        return box[0].removesuffix(" $") in numbers or (box[2] or box[1]) in numbers

    middles = {round((span.left + span.right) / 2) for span in spans if is_repeat(span)}
    repeats = [
        span
        for span in spans
        if is_repeat(span)
        or (
            span.bold
            and _LINE_NUMBER.fullmatch(span.text)
            and round((span.left + span.right) / 2) in middles
        )
    ]
    dropped += (Dropped(Reason.LINE_NUMBER, span.words) for span in repeats)
    return [span for span in spans if span not in repeats]
