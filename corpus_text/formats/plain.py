"""Plain text, whether it is hard-wrapped or has a paragraph or sentence on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from corpus_text.account import Note, Omission, Reason, count_letters
from corpus_text.blocks import LEADER, Block, Extract, row_blocks
from corpus_text.kinds import BULLET, is_marked
from corpus_text.lines import Kind
from corpus_text.sentences import ends_with_stop
from corpus_text.wrapping import Joiner, dangles, ends_clause, is_finished, runs_on

MAX_WRAP_WIDTH = 140
_RULE = re.compile(r"([-=*~#])\1{2,}")
_PAGE_NUMBER = re.compile(r"\[?Page \d+(?: of \d+)?\]?|- ?\d{1,3} ?-", re.IGNORECASE)
_CELL_GAP = re.compile(r"\t+| {3,}| \| ")


def read_plain(raw: list[str]) -> Extract:
    lines: list[str] = []
    notes, letters, counted = [], 0, 0
    for line, is_furniture in _with_page_furniture_marked(raw):
        if is_furniture:
            letters += count_letters(" ".join(lines[counted:]))
            counted = len(lines)
            notes.append(Note(letters, Omission(Reason.FURNITURE, line)))
        else:
            lines.append(line)
    return Extract(list(_plain_blocks(lines)), notes=notes)


def _plain_blocks(lines: list[str]) -> Iterator[Block]:
    width = _wrap_width(lines)
    joiner = Joiner(lines)
    group: list[str] = []
    after_blank = False
    for line in lines:
        if not line:
            after_blank = True
            continue
        if group and _RULE.fullmatch(line):
            underlined = len(group) == 1 and not after_blank and not is_finished(group[0])
            yield Block(joiner.join(group), Kind.HEADING if underlined else Kind.SENTENCE)
            group = []
            continue
        if group and not _continues(group, line, width, after_blank):
            yield from _blocks(group, joiner)
            group = []
        group.append(line)
        after_blank = False
    if group:
        yield from _blocks(group, joiner)


def _blocks(group: list[str], joiner: Joiner) -> list[Block]:
    if len(group) == 1 and (cells := cells_of(group[0])):
        return row_blocks(cells)
    return [Block(joiner.join(group))]


def cells_of(line: str) -> list[str]:
    """Return the cells of a line that is laid out in columns, and nothing for any other."""
    if is_finished(line) or is_marked(" ".join(line[:12].split())):
        return []
    cells = _CELL_GAP.split(LEADER.sub("\t", line) if "..." in line else line)
    is_row = len(cells) > 1 and not any(c[:1].islower() or ends_with_stop(c) for c in cells)
    return cells if is_row else []


def _with_page_furniture_marked(raw: list[str]) -> Iterator[tuple[str, bool]]:
    """Strip the lines. Mark page numbers, and what repeats beside the form feeds between pages."""
    pages: list[list[str]] = [[]]
    for line in raw:
        first, *others = line.split("\f")
        pages[-1].append(first.strip())
        pages.extend([other.strip()] for other in others)
    edges = [_edges(page) for page in pages] if len(pages) > 1 else [{}]
    counts = Counter(shape for page in edges for shape in set(page.values()))
    for page, shapes in zip(pages, edges, strict=True):
        for index, line in enumerate(page):
            repeats = index in shapes and counts[shapes[index]] >= max(2, len(pages) // 2)
            yield line, repeats or bool(_PAGE_NUMBER.fullmatch(line))


def _edges(page: list[str]) -> dict[int, str]:
    filled = [index for index, line in enumerate(page) if line]
    return {
        index: "#" if page[index].isdigit() else page[index]
        for index in filled[:1] + filled[-1:]
        if not is_finished(page[index])
    }


def _wrap_width(lines: list[str]) -> int | None:
    """Return the length of a typical full line, or None if the text is not hard-wrapped."""
    pairs = [pair for pair in pairwise(filter(None, lines[:5_000])) if len(pair[0]) > 25]
    broken = sorted(len(line) for line, following in pairs if runs_on(line, following))
    if len(broken) <= len(pairs) // 10 or broken[len(broken) // 2] > MAX_WRAP_WIDTH:
        return None
    return broken[len(broken) // 2]


def _continues(group: list[str], following: str, width: int | None, after_blank: bool) -> bool:
    line = group[-1]
    is_full = width is not None and (
        0.9 * width < len(line) + 1 + len(following.partition(" ")[0]) and len(line) < 1.5 * width
    )
    if after_blank:
        return is_full and runs_on(line, following) and not ends_clause(line)
    opening = " ".join(following[:12].split())
    if BULLET.match(opening):  # Or a dash in mid-sentence, which wrapping has moved to the front.
        is_dash = opening[0] in "–—" and opening[2:3].islower() and not is_marked(group[0])
        return is_dash and is_full and not ends_clause(line)
    if is_marked(opening):
        return is_full and not ends_clause(line) and (dangles(line) or not is_marked(group[0]))
    if runs_on(line, following):
        return " " in line or dangles(line)
    if not is_full or cells_of(line) or (len(group) == 1 and cells_of(following)):
        return False
    return not (len(group) == 1 and line.isupper() and not following.isupper())
