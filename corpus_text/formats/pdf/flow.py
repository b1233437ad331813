"""From paragraphs in reading order to blocks, across the breaks between columns and pages."""

import re
from itertools import takewhile

from corpus_text.account import Doubt
from corpus_text.blocks import Block, emphasised_kind, fragment_kind, is_run_in_heading, row_blocks
from corpus_text.formats.pdf.layout import Paragraph, Span, same_size
from corpus_text.kinds import BULLET, has_verb, is_marked, is_title_case
from corpus_text.lines import Kind
from corpus_text.sentences import split_sentences
from corpus_text.wrapping import Joiner, dangles, ends_clause, is_finished, starts_mid_sentence

MAX_INTERRUPTIONS = 40  # Footnotes, captions and rows between the two halves of a sentence.
MAX_CELL_LINES = 8
MAX_CAPTION_WORDS = 8
HEADING_SCALE = 1.15
_AMOUNT_APART = re.compile(r"([$£€]) (?=\d)")  # As when it is typed into a box.


def to_blocks(paragraphs: list[Paragraph], body_size: float) -> tuple[list[Block], list[Span]]:
    """Return the blocks, and the spans in the order in which the blocks hold them."""
    joiner = Joiner([span.text for paragraph in paragraphs for span in paragraph.all_spans])
    blocks: list[Block] = []
    printed: list[Span] = []
    used: set[int] = set()
    for index, paragraph in enumerate(paragraphs):
        if index in used:
            continue
        spans = list(paragraph.all_spans)
        if paragraph.cells:
            cells = (
                [span.text for span in cell.spans] if cell else [""] for cell in paragraph.cells
            )
            blocks += row_blocks(map(joiner.join, cells))
        else:
            last: int | None = index
            while last is not None and (last := _continuation(paragraphs, last, used)) is not None:
                used.add(last)
                spans += paragraphs[last].spans
            blocks += _blocks(spans, joiner.join([span.text for span in spans]), body_size)
            _mark_fragment(spans)
        printed += spans
    return blocks, printed


def _mark_fragment(spans: list[Span]) -> None:
    """Doubt a paragraph that begins or ends in the middle of a sentence."""
    first, last = spans[0], spans[-1]
    begins = starts_mid_sentence(first.text) and len(first.words) > 2
    ends = dangles(last.text) and not ends_clause(last.text)
    for span, index in [(first, 0)] * begins + [(last, -1)] * ends:
        word = span.words[index]
        span.words[index], span.has_doubts = word._replace(doubt=word.doubt or Doubt.LAYOUT), True


def _continuation(paragraphs: list[Paragraph], index: int, used: set[int]) -> int | None:
    """Find the paragraph in which this one's last sentence goes on."""
    paragraph = paragraphs[index]
    line = paragraph.spans[-1]
    if not paragraph.closes_column or line.before_leader:
        return None
    interrupted = False
    for later in range(index + 1, min(len(paragraphs), index + MAX_INTERRUPTIONS)):
        other = paragraphs[later]
        start = other.spans[0]
        if other.page > paragraph.page + 2:
            break
        if other.is_turned != paragraph.is_turned:
            continue
        if later in used or other.cells or not same_size(line.size, start.size):
            interrupted |= other.size > line.size  # Footnotes and captions are smaller.
            continue
        is_next_column = start.left > line.right and start.baseline < line.baseline + line.size
        is_after_break = other.opens_column and (other.page > paragraph.page or is_next_column)
        if is_after_break and _goes_on(paragraph, other, interrupted=interrupted):
            return later
        is_next_line = other.page == paragraph.page and len(start.words) > MAX_CAPTION_WORDS
        if len(other.spans) > 1 or is_finished(start.text) or is_next_line:
            break
        interrupted = True
    return None


def _goes_on(paragraph: Paragraph, other: Paragraph, *, interrupted: bool) -> bool:
    line, start = paragraph.spans[-1], other.spans[0]
    if start.hanging_marker or BULLET.match(start.text):
        return False
    if is_marked(start.text):
        return dangles(line.text) and not ends_clause(line.text)
    if is_finished(line.text):
        return paragraph.runs_to_edge and not interrupted and _ends_in_abbreviation(line, start)
    if starts_mid_sentence(start.text):
        is_prose = len(paragraph.spans) > 1 or len(line.words) > 2 or dangles(line.text)
        return is_prose and (paragraph.runs_to_edge or not (ends_clause(line.text) or line.bold))
    if interrupted:
        return False
    if dangles(line.text) or (line.text.endswith(",") and paragraph.runs_to_edge):
        return len(line.words) > 1 and (line.bold or not start.bold)
    if _are_cells(paragraph, other):
        return False
    is_running = len(paragraph.spans) > 1 or (
        len(line.words) > 3
        and not is_title_case(line.text)
        and (has_verb(line.text) or not paragraph.opens_column)
    )
    can_end = len(other.spans) > 1 or is_finished(start.text)
    return is_running and can_end and start.bold == line.bold and paragraph.runs_to_edge


def _are_cells(paragraph: Paragraph, other: Paragraph) -> bool:
    """Short paragraphs that start level with each other are a table's row, not columns of text."""
    first, start = paragraph.spans[0], other.spans[0]
    is_level = (
        other.page == paragraph.page and abs(first.baseline - start.baseline) < 2 * first.size
    )
    return is_level and len(paragraph.spans) <= MAX_CELL_LINES


def _ends_in_abbreviation(line: Span, following: Span) -> bool:
    """Recognise "U.S." at the foot of one column and "Citizenship" at the top of the next."""
    last = line.words[-1].text
    seam = f"the {last} {following.words[0].text}"
    return last.endswith(".") and len(last) < 7 and len(split_sentences(seam)) == 1


def _blocks(spans: list[Span], text: str, body_size: float) -> list[Block]:
    first, text = spans[0], _AMOUNT_APART.sub(r"\1", text)
    if all(span.bold for span in spans) or first.size > HEADING_SCALE * body_size:
        return [Block(text, emphasised_kind(text))]
    bold = " ".join(word.text for word in takewhile(lambda word: word.bold, first.words))
    rest = text.removeprefix(bold).lstrip()
    if not first.bold and text.startswith(bold) and is_run_in_heading(bold, rest):
        return [Block(bold, Kind.HEADING), Block(rest)]
    if first.hanging_marker:
        return [Block(text, Kind.LIST_ITEM)]
    return [Block(text, Kind.SENTENCE if is_marked(text) else fragment_kind(text))]
