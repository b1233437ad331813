"""The rows of tables, in which each value keeps its column."""

import math
from bisect import bisect
from collections import defaultdict
from itertools import pairwise

from corpus_text.formats.pdf.layout import Box, Page, Paragraph, Span
from corpus_text.kinds import BOXES, BULLET, TICKED_BOXES, has_letters

MAX_CELL_HEIGHT = 140  # In points.
MAX_CELL_WORDS, MAX_MERGED_WORDS = 16, 4
MIN_GRID_ROWS = 3
MAX_ROW_GAP = 2.5  # In ems.
SLACK = 2.5  # In points. Borders have a thickness.

Row = list[tuple[Box, Paragraph]]


def with_table_rows(paragraphs: list[Paragraph], page: Page) -> list[Paragraph]:
    """Gather the paragraphs that stand side by side into rows, each held by its first cell."""
    ruled, taken = _ruled_rows(paragraphs, page) if page.dividers else ([], set())
    loose = _level_rows([paragraph for paragraph in paragraphs if paragraph not in taken])
    taken.update(cell for row in loose for _, cell in row)
    held: list[Paragraph] = []
    for rows in (ruled, loose):
        for table in _tables(rows):
            for row, cells in zip(table, _in_columns(table), strict=True):
                # A merged cell stands in several rows, so it cannot give this one its place.
                lowest = min(box.bottom - box.top for box, _ in row) + SLACK
                own = [cell for box, cell in row if rows is loose or box.bottom - box.top < lowest]
                held.append(Paragraph(own[0].spans, own[0].page, page.is_turned, cells=cells))
    rest = [paragraph for paragraph in paragraphs if paragraph not in taken]
    return sorted(rest + held, key=lambda paragraph: paragraph.spans[0].position)


def _ruled_rows(paragraphs: list[Paragraph], page: Page) -> tuple[list[Row], set[Paragraph]]:
    inside: dict[Box, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        if cell := _cell_around(paragraph.box, page):
            inside[cell].append(paragraph)
    bands: dict[tuple[float, float], list[Box]] = defaultdict(list)
    for cell in sorted(inside):
        band = next(
            (b for b in bands if abs(b[0] - cell.top) + abs(b[1] - cell.bottom) < SLACK), None
        )
        bands[band or (cell.top, cell.bottom)].append(cell)

    def length(cell: Box) -> int:
        return sum(len(span.words) for paragraph in inside[cell] for span in paragraph.spans)

    def is_one_text(cell: Box) -> bool:
        """A table may rule off only every few rows, and then a cell holds several figures."""
        pairs = pairwise(span for paragraph in inside[cell] for span in paragraph.spans)
        return length(cell) <= MAX_CELL_WORDS and all(
            a.baseline < b.baseline - 1 and not (_is_figure(a) and _is_figure(b)) for a, b in pairs
        )

    def lies_in(band: tuple[float, float], cell: Box) -> bool:
        return cell.top - SLACK < band[0] and band[1] < cell.bottom + SLACK

    rows: list[Row] = []
    taken: set[Paragraph] = set()
    for band, cells in bands.items():
        if any(other != band and lies_in(other, cells[0]) for other in bands):
            continue  # These cells are merged over several rows, and stand in each.
        merged = [
            c
            for c in inside
            if c not in cells and lies_in(band, c) and length(c) <= MAX_MERGED_WORDS
        ]
        # A form's boxes are of all heights too. Only a table has a row with each of its columns.
        headed = [cell for cell in cells + merged if cell in merged or cell != min(cells + merged)]
        if any(len(other) > 1 and _has_columns(other, headed) for other in bands.values()):
            cells = sorted(cells + merged)
        if len(cells) > 1 and all(map(is_one_text, cells)):
            spans = [[span for one in inside[cell] for span in one.spans] for cell in cells]
            rows.append(
                [(c, Paragraph(s, paragraphs[0].page)) for c, s in zip(cells, spans, strict=True)]
            )
            taken.update(paragraph for cell in cells for paragraph in inside[cell])
    return rows, taken


def _has_columns(row: list[Box], cells: list[Box]) -> bool:
    return all(any(math.isclose(c.left, own.left, abs_tol=SLACK) for own in row) for c in cells)


def _cell_around(box: Box, page: Page) -> Box | None:
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    split = bisect(page.rules, y, key=lambda rule: rule.top)
    top, bottom = (
        next(
            (
                r.top
                for r in rules
                if r.left < box.left + 1
                and box.right - 1 < r.right
                and r.right - r.left > box.right - box.left + 2
            ),
            None,
        )
        for rules in (reversed(page.rules[:split]), page.rules[split:])
    )
    if (
        top is None
        or bottom is None
        or bottom - top > MAX_CELL_HEIGHT
        or bottom < box.bottom - SLACK
        or top > box.top + SLACK
    ):
        return None
    split = bisect(page.dividers, (x,))
    left, right = (
        next((line.left for line in lines if line.top < y < line.bottom), edge)
        for lines, edge in (
            (reversed(page.dividers[:split]), -math.inf),
            (page.dividers[split:], math.inf),
        )
    )
    return None if math.isinf(left) and math.isinf(right) else Box(left, right, top, bottom)


def _is_figure(span: Span) -> bool:
    return span.text.lstrip("$£€(+-–")[:1].isdigit() and not span.text.endswith(("-", "–"))


def _is_bulleted(span: Span) -> bool:
    is_choice = span.text[0] in TICKED_BOXES or (span.text[0] in BOXES and span.has_neighbours)
    return bool(BULLET.match(span.text)) and not is_choice


def _level_rows(paragraphs: list[Paragraph]) -> list[Row]:
    short = [p for p in paragraphs if len(p.spans) <= 2 and not _is_bulleted(p.spans[0])]
    short.sort(key=lambda paragraph: paragraph.spans[0].baseline)
    lines: list[list[Paragraph]] = []
    for paragraph in short:
        span = paragraph.spans[0]
        if lines and span.baseline - lines[-1][0].spans[0].baseline < 0.4 * span.size:
            lines[-1].append(paragraph)
        else:
            lines.append([paragraph])
    rows: list[list[Paragraph]] = []
    for line in (line for line in lines if len(line) > 1):
        line.sort(key=lambda paragraph: paragraph.spans[0].left)
        rows.append([line[0]])
        for before, cell in pairwise(line):
            span = cell.spans[0]
            if span.row == before.spans[0].row or not has_letters(span.text) or len(span.text) == 1:
                rows[-1].append(cell)
            else:
                rows.append([cell])
    return [[(cell.box, cell) for cell in row] for row in rows if len(row) > 1]


def _tables(rows: list[Row]) -> list[list[Row]]:
    """Gather the rows that stand one under another. Two tables may stand side by side."""
    tables: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: max(box.top for box, _ in row)):
        table = next((table for table in reversed(tables[-4:]) if _is_under(table[-1], row)), [])
        tables += [] if table else [table]
        table.append(row)
    return tables


def _is_under(above: Row, row: Row) -> bool:
    gap = min(box.top for box, _ in row) - max(box.bottom for box, _ in above)
    overlaps = above[0][0].left < row[-1][0].right and row[0][0].left < above[-1][0].right
    return overlaps and gap < MAX_ROW_GAP * row[0][1].size


def _in_columns(table: list[Row]) -> list[list[Paragraph | None]]:
    """Leave an empty cell wherever a row has nothing under a heading in the first row."""
    columns = [box for box, _ in table[0]]
    outside = [row[0][0].right < columns[0].left + SLACK for row in table]
    if any(outside) and not outside[0] and len(table) > 2:  # The first column has no heading.
        columns.insert(0, columns[0]._replace(left=-math.inf, right=columns[0].left))
    found: list[list[Paragraph | None]] = []
    for row in table:
        cells: list[Paragraph | None] = [None] * len(columns)
        for box, cell in row:
            under = [
                i
                for i, c in enumerate(columns)
                if c.left + 1 < box.right and box.left + 1 < c.right
            ]
            if not under or cells[under[0]] is not None:
                # The rest is no grid. Nor is the start, if it is a form with boxes of all widths.
                is_plain = all(
                    len(own) == sum(map(bool, placed))
                    for own, placed in zip(table, found, strict=False)
                )
                kept = found if is_plain and len(found) >= MIN_GRID_ROWS else []
                return kept + [[cell for _, cell in row] for row in table[len(kept) :]]
            # A ruled cell that is merged across columns stands in each.
            for index in under if under[0] and box != cell.box else under[:1]:
                cells[index] = cell
        found.append(cells)
    return found
