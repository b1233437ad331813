"""From words to the rows that they are printed in, with what is drawn or typed among them."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise

from corpus_text.account import Reason
from corpus_text.formats.pdf.layout import Box, Dropped, Word
from corpus_text.formats.pdf.shapes import Dot, Shapes
from corpus_text.kinds import BOXES, BULLETS, TICKED_BOX, TICKED_BOXES, TICKS
from corpus_text.letters import UNDECODED, lowered, raised
from corpus_text.wrapping import is_finished, runs_on, starts_mid_sentence

Row = list[Word]

MARKER_GAP = 0.55  # In ems. A space is about 0.3.
MAX_TYPED_SIZE = 10
MAX_STRAY_WORDS = 12
MIN_LINE_NUMBERS, SURE_LINE_NUMBERS = 3, 20
MAX_ITEM_LINES = 6
MAX_FRACTION_WIDTH = 30  # In points.
MAX_NEIGHBOURS = 50  # More is a chart or a map, and trying each would be slow.
_BLANK = re.compile(r"_{2,}")
_SUBDIVISION = re.compile("[a-z]")
_NOTE_MARK = re.compile(r"\d+(?:[,–-]\d+)*,?|[a-z]|st|nd|rd|th")


def gap_between(before: Word, word: Word) -> float:
    return (word.left - before.right) / (before.size if before.size > word.size else word.size)


def find_rows(
    words: list[Word], shapes: Shapes, typed: list[tuple[Box, str]], dropped: list[Dropped]
) -> list[Row]:
    rows = _without_line_numbers(rows_of(_with_fractions(words, shapes.rules)), dropped)
    rows = _with_strays(rows)
    for box, text in typed:
        _type(rows, box, text)
    if shapes.dots:
        _add_dots(rows, shapes.dots)
    for row in rows:
        # An unknown symbol before a word is a bullet. Before a figure, it may be "£" or "≥".
        is_symbol = len(row) > 1 and UNDECODED.fullmatch(row[0].text) and row[0].text not in BULLETS
        if is_symbol and not row[1].text[0].isdigit():
            row[0] = row[0]._replace(text="•")
        is_numbered = len(row) > 2 and row[0].text.isdecimal() and row[0].bold and row[1].bold
        if is_numbered and _SUBDIVISION.fullmatch(row[1].text):  # A form's lines 1a, 1b and so on.
            row[:2] = [row[0]._replace(text=row[0].text + row[1].text, right=row[1].right)]
        for index in range(1, len(row)) if shapes.dividers else ():
            if _is_divided(row[index - 1], row[index], shapes.dividers):
                row[index] = row[index]._replace(after_divider=True)
    return [row for row in rows if row]


def rows_of(words: list[Word]) -> list[Row]:
    rows: list[Row] = []
    before = None
    for word in words:
        if before is not None and word.baseline == before.baseline and word.left >= before.left:
            rows[-1].append(word)
        elif (
            before is None
            or abs(word.baseline - before.baseline) > 0.55 * max(word.size, before.size)
            or word.left < before.left
        ):
            rows.append([word])
        elif mark := _shifted_mark(before, word):
            rows[-1][-1] = before._replace(text=before.text + mark, right=word.right)
        else:
            rows[-1].append(word)
        before = rows[-1][-1]
    return rows


def _shifted_mark(before: Word, word: Word) -> str:
    if word.size >= 0.85 * before.size or gap_between(before, word) >= MARKER_GAP:
        return ""
    rise = (before.baseline - word.baseline) / before.size
    if rise > 0.15 and _NOTE_MARK.fullmatch(word.text):
        return raised(word.text).rstrip()
    return lowered(word.text) if rise < -0.05 and word.text.isdecimal() else ""


def _with_fractions(words: list[Word], rules: list[Box]) -> list[Word]:
    """Write a figure over a bar over a figure on the line of the sentence that it stands in."""
    for bar in [rule for rule in rules if rule.right - rule.left < MAX_FRACTION_WIDTH][
        :MAX_NEIGHBOURS
    ]:
        near = [
            word for word in words if abs(word.baseline - word.size / 3 - bar.top) < 1.2 * word.size
        ]
        parts = [word for word in near if bar.left - 1 < word.left and word.right < bar.right + 1]
        beside = [
            word
            for word in near
            if 0.1 < (word.baseline - bar.top) / word.size < 0.5
            and -1 < max(bar.left - word.right, word.left - bar.right) < word.size
        ]
        if len(parts) == 2 and beside and all(part.text.isalnum() for part in parts):
            top, bottom = sorted(parts, key=lambda part: part.baseline)
            widest = max(part.right - part.left for part in parts)
            is_fitted = bar.right - bar.left < widest + top.size / 2 and all(
                abs(part.left + part.right - bar.left - bar.right) < 2 and not part.bold
                for part in parts
            )
            if is_fitted and top.baseline < bar.bottom < bottom.baseline - bottom.size / 2:
                host = min(beside, key=lambda word: word.left)
                fraction = host._replace(
                    text=f"{top.text}/{bottom.text}", left=bar.left, right=bar.right
                )
                words = [word for word in words if word not in parts]
                words.insert(words.index(host) + (host.left < bar.left), fraction)
    return words


def _text(row: Row) -> str:
    return " ".join(word.text for word in row)


def _without_line_numbers(rows: list[Row], dropped: list[Dropped]) -> list[Row]:
    """Drop a column of numbers that counts the printed lines, whatever the sentences do."""
    columns: list[list[Word]] = []
    for row in rows:
        for word, apart in ((row[0], row[:2]), (row[-1], row[-2:]))[: len(row)]:
            is_number = word.text.isdecimal() and len(word.text) <= 4
            if is_number and (len(row) == 1 or gap_between(*apart) > MARKER_GAP):
                column = next((c for c in columns if abs(c[0].right - word.right) < word.size), [])
                columns += [] if column else [column]
                column.append(word)
    for column in columns:
        column.sort(key=lambda word: word.baseline)
        steps = {int(b.text) - int(a.text) for a, b in pairwise(column)}
        if len(column) >= MIN_LINE_NUMBERS and steps in ({1}, {2}, {5}, {10}):
            numbers = set(column)
            rest = [kept for row in rows if (kept := [w for w in row if w not in numbers])]
            if _counts_lines(column, rest):
                dropped += (Dropped(Reason.LINE_NUMBER, [word]) for word in column)
                rows = rest
    return rows


def _counts_lines(numbers: list[Word], rows: list[Row]) -> bool:
    """The numbers of a list or a table never fall inside a sentence, or beside nothing."""
    first = numbers[0]
    level = [row for row in rows if first.baseline - 2 < row[0].baseline < numbers[-1].baseline + 2]
    if any(row[0].left < first.right and first.left < row[-1].right for row in level):
        return False
    beside = [
        next(
            (i for i, row in enumerate(rows) if abs(row[0].baseline - n.baseline) < n.size / 2),
            None,
        )
        for n in numbers
    ]
    if len(numbers) >= SURE_LINE_NUMBERS and None in beside:
        return True
    wraps = sum(
        len(rows[index - 1]) > 5 and runs_on(_text(rows[index - 1]), _text(rows[index]))
        for index in beside
        if index
    )
    return wraps >= max(1, len(numbers) / 5)


def _with_strays(rows: list[Row]) -> list[Row]:
    """Move words that the file writes apart into the gap or the blank that they are printed in."""
    by_depth: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_depth[int(row[0].baseline // 4)].append(row)
    for row in [row for row in rows if len(row) <= MAX_STRAY_WORDS]:
        depth = int(row[0].baseline // 4)
        hosts = [host for near in (depth - 1, depth, depth + 1) for host in by_depth.get(near, ())]
        if any(host and host is not row and _fit(row, host) for host in hosts[:MAX_NEIGHBOURS]):
            row.clear()
    return [row for row in rows if row]


def _fit(stray: Row, row: Row) -> bool:
    """Put a stray into the row if it stands on a blank of it, or between two of its words."""
    left, right, middle = stray[0].left, stray[-1].right, (stray[0].left + stray[-1].right) / 2
    if abs(stray[0].baseline - row[0].baseline) > 0.6 * row[0].size:
        return False
    for index, word in enumerate(row):
        if word.left < middle < word.right and (blank := _BLANK.search(word.text)):
            text = _typed_on(word.text[: blank.start()], _text(stray), word.text[blank.end() :])
            row[index] = word._replace(text=text)
            return True
        if index and row[index - 1].right - 2 < left and right < word.left + 2:
            _insert(row, index, stray)
            return True
    return False


def _typed_on(before: str, value: str, after: str) -> str:
    opens = "" if before[-1:] in "$£€(" else " "
    return f"{before}{opens}{value}{' ' * after[:1].isalnum()}{after}"


def _insert(row: Row, index: int, value: Row) -> None:
    """A value fills its blank, so that what is left of the gap is not taken for another."""
    before, following = row[index - 1], row[index] if index < len(row) else None
    word = value[0]._replace(text=_text(value), right=value[-1].right, baseline=before.baseline)
    is_in_sentence = following is not None and (
        following.text[0].islower() or following.text[0] in ".,;"
    )
    if following and is_in_sentence:
        word = word._replace(left=before.right + 1, right=following.left - 1, size=before.size)
    if before.text[-1] in "$£€" or before.text.endswith(":"):
        row[index - 1] = before._replace(
            text=_typed_on(before.text, word.text, ""), right=word.right
        )
    else:
        row.insert(index, word)


def _type(rows: list[Row], box: Box, text: str) -> None:
    """Put the value of a field beside its caption or, if there is none, under the one above."""
    size = max(4, min(MAX_TYPED_SIZE, box.bottom - box.top))
    is_tall = box.bottom - box.top > 2.5 * size
    baseline = box.top + size if is_tall else (box.top + box.bottom) / 2 + size / 3
    value = Word(
        " ".join(text.split()), box.left + 2, max(box.left + 2, box.right - 2), baseline, size
    )
    if not value.text:
        return
    level = [row for row in rows if row and abs(row[0].baseline - baseline) < 0.7 * size]
    if any(_fit([value._replace(baseline=row[0].baseline)], row) for row in level):
        return
    before = max(
        (r for r in level if r[-1].right < box.left + size), key=lambda r: r[-1].right, default=None
    )
    after = min(
        (r for r in level if r[0].left > box.right - size), key=lambda r: r[0].left, default=None
    )
    if (
        after
        and after[0].left - box.right < 2 * size
        and (not before or box.left - before[-1].right > 2 * size)
    ):
        after.insert(0, value._replace(baseline=after[0].baseline, size=after[0].size))
    elif before:
        _insert(before, len(before), [value])
    else:
        above = [index for index, row in enumerate(rows) if row and row[0].baseline < baseline]
        nearest = max(above, key=lambda index: (rows[index][0].baseline, index), default=-1)
        rows.insert(nearest + 1, [value])


def _add_dots(rows: list[Row], dots: list[Dot]) -> None:
    """Type each bullet and box that is drawn, or is a field, before the words that it opens."""
    dots = [_with_typed_tick(dot, rows) for dot in dots]
    has_ticks = any(dot.mark == TICKED_BOX for dot in dots)
    unused = set(dots)
    for number, row in enumerate(rows):
        if not row:
            continue
        baseline, size = row[0].baseline, row[0].size
        for dot in dots[
            bisect(dots, (baseline - 0.9 * size,)) : bisect(dots, (baseline + 0.3 * size,))
        ]:
            index = next((i for i, word in enumerate(row) if word.left > dot.right - 2), None)
            is_level = dot.is_box or baseline - 0.6 * size < dot.middle < baseline
            if index is not None and is_level and dot in unused and _introduces(dot, row, index):
                unused.remove(dot)
                opened = rows[_top_of_item(rows, number)] if dot.is_box and not index else row
                mark = opened[index]._replace(text=dot.mark, left=dot.left, right=dot.right)
                opened.insert(index, mark)
    for dot in sorted(unused):
        if dot.is_box and has_ticks:
            half = (dot.right - dot.left) / 2
            _type(
                rows,
                Box(dot.left - 2, dot.right + 2, dot.middle - half, dot.middle + half),
                dot.mark,
            )


def _with_typed_tick(dot: Dot, rows: list[Row]) -> Dot:
    """Take out a cross that is typed in a box, and a box that is printed under a field."""
    for row in rows if dot.is_box else ():
        if row and abs(row[0].baseline - dot.middle) < 2 * row[0].size:
            for word in row:
                middle = (word.left + word.right) / 2, word.baseline - word.size / 3
                if len(word.text) == 1 and word.text in f"xX•{TICKS}{BOXES}" and dot.holds(*middle):
                    row.remove(word)
                    if word.text not in f"•{BOXES}" or word.text in TICKED_BOXES:
                        return dot._replace(mark=TICKED_BOX)
    return dot


def _introduces(dot: Dot, row: Row, index: int) -> bool:
    """A bullet opens a line. A box may also stand inside one, before each of its choices."""
    word = row[index]
    if word.left - dot.right > (2.5 if dot.is_field else 1.6) * word.size:
        return False
    if word.bold and word.text[0].isdigit() and not dot.is_field:
        return False  # The number of a line on a form.
    if not index:
        return True
    before = row[index - 1]
    return dot.is_box and before.right < dot.left + 2 and before.text not in BULLETS


def _top_of_item(rows: list[Row], number: int) -> int:
    """A box may be level with the middle of its item. Return the row where that begins."""
    top = number
    while top and rows[top - 1] and number - top < MAX_ITEM_LINES:
        above, row = rows[top - 1], rows[top]
        start = above[above[0].text in BULLETS and len(above) > 1]
        is_next = 0 < row[0].baseline - above[0].baseline < 1.5 * row[0].size
        goes_on = not is_finished(_text(above)) and (
            starts_mid_sentence(row[0].text) or runs_on(_text(above), _text(row))
        )
        if not (is_next and abs(start.left - row[0].left) < 2 and goes_on and len(above) > 5):
            break
        if start is not above[0]:
            return number
        top -= 1
    return top


def _is_divided(before: Word, word: Word, dividers: list[Box]) -> bool:
    between = dividers[bisect(dividers, (before.right - 1,)) : bisect(dividers, (word.left,))]
    return any(line.top < word.baseline - word.size / 3 < line.bottom for line in between)
