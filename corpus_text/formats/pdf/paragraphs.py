"""From the spans of a page to its paragraphs and table rows."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from corpus_text.formats.pdf.layout import Box, Page, Paragraph, Span, same_size
from corpus_text.formats.pdf.tables import with_table_rows
from corpus_text.kinds import (
    BULLET,
    has_letters,
    has_verb,
    is_marked,
    is_title_case,
)
from corpus_text.sentences import ends_with_stop
from corpus_text.wrapping import (
    breaks_address,
    dangles,
    ends_clause,
    is_finished,
    runs_on,
    starts_mid_sentence,
)

# In ems. Leading is the distance from one baseline to the next.
USUAL_LEADING = 1.3
MAX_SINGLE_SPACING = 1.7
MAX_LEADING = 2.7
MIN_COLUMN_WIDTH = 9
MAX_INDENT = 12

MAX_SPANS_ABOVE = 80

_STEP = re.compile(r"\w+ \d+(?: \(\w+\))?:")

Stack = list[Span]


def find_paragraphs(pages: list[Page]) -> Iterator[list[Paragraph]]:
    """Yield the paragraphs of each page, in the file's own order."""
    by_page = [[(stack, _wrap_gaps(stack)) for stack in _stacks(page.spans)] for page in pages]
    gaps = [gap for stacks in by_page for _, wrapped in stacks for gap in wrapped]
    leading = median_low(gaps or [USUAL_LEADING])
    for page, stacks in zip(pages, by_page, strict=True):
        paragraphs = [
            found for stack, wrapped in stacks for found in _split(stack, wrapped, page, leading)
        ]
        paragraphs.sort(key=lambda paragraph: paragraph.spans[0].position)
        yield with_table_rows(paragraphs, page)


def _wrap_gaps(stack: Stack) -> list[float]:
    """Return the leading wherever a sentence plainly wraps."""
    widest = max(span.right - span.left for span in stack)
    return [
        _leading(line, following)
        for line, following in pairwise(stack)
        if line.right - line.left > widest / 2 and runs_on(line.text, following.text)
    ]


def _leading(line: Span, following: Span) -> float:
    return (following.baseline - line.baseline) / max(line.size, following.size)


def _stacks(spans: list[Span]) -> list[Stack]:
    """Chain each span to the one of its size that stands just above it."""
    downwards = sorted(spans, key=lambda span: span.baseline)
    links = []
    for index, span in enumerate(downwards):
        nearest = None
        for above in reversed(downwards[max(0, index - MAX_SPANS_ABOVE) : index]):
            if span.baseline - above.baseline > MAX_LEADING * span.size:
                break
            if nearest is not None and nearest - above.baseline > 0.5 * span.size:
                break
            in_order = span.position == above.position + 1
            slack = 3 * span.size if in_order else 0  # A short last line under an indented first.
            overlaps = above.left - slack < span.right and span.left < above.right
            if overlaps and _leading(above, span) > 0.6:
                nearest = above.baseline if nearest is None else nearest
                if same_size(above.size, span.size) or (in_order and _is_mixed_type(above, span)):
                    links.append((not in_order, abs(span.left - above.left), above, span))
    below: dict[Span, Span] = {}
    linked = set()
    for *_, above, span in sorted(links, key=lambda link: link[:2]):
        if above not in below and span not in linked:
            below[above] = span
            linked.add(span)
    stacks = [[span] for span in spans if span not in linked]
    for stack in stacks:
        while stack[-1] in below:
            stack.append(below[stack[-1]])
    return stacks


def _is_mixed_type(above: Span, span: Span) -> bool:
    """Small capitals or a quoted phrase may set most of a line in another size."""
    return same_size(above.words[-1].size, span.words[0].size) or (
        0.8 < above.size / span.size < 1.25 and runs_on(above.text, span.text)
    )


def _split(
    stack: Stack, wrapped: list[float], page: Page, usual_leading: float
) -> Iterator[Paragraph]:
    # One or two widely spaced pairs may be items of a list, so they do not set the leading.
    is_sure = len(wrapped) > 2 or min(wrapped, default=MAX_LEADING) < MAX_SINGLE_SPACING
    leading = median_low(wrapped) if is_sure else usual_leading
    paragraph = Paragraph([stack[0]], page.frame.number, page.is_turned, opens_column=True)
    for index, following in enumerate(stack[1:]):
        nearby = stack[max(0, index - 3) : index + 7]
        is_ruled_off = _is_ruled_off(stack[index], following, page.rules)
        if not is_ruled_off and _continues(paragraph.spans, following, nearby, leading):
            paragraph.spans.append(following)
        else:
            yield paragraph
            paragraph = Paragraph([following], page.frame.number, page.is_turned)
    paragraph.closes_column = True
    paragraph.runs_to_edge = _is_full(stack[-1], 5 * stack[-1].size, stack[-5:])
    yield paragraph


def _is_ruled_off(line: Span, following: Span, rules: list[Box]) -> bool:
    """Does a border part the two? An underline is nearer its text, and no longer than it."""
    if not rules:
        return False
    first, last = (
        bisect(rules, depth, key=lambda rule: rule.top)
        for depth in (line.baseline + 0.1 * line.size, following.baseline - 0.6 * following.size)
    )
    left, right = min(line.left, following.left), max(line.right, following.right)
    return any(
        rule.left < left + 1
        and right - 1 < rule.right
        and rule.right - rule.left > right - left + line.size
        for rule in rules[first:last]
    ) and not runs_on(line.text, following.text)


def _is_full(line: Span, next_word_width: float, nearby: Stack) -> bool:
    """Was there no room on this line for the next word?"""
    left, right = min([span.left for span in nearby]), max([span.right for span in nearby])
    room = right - line.right
    return not line.before_leader and room < max(next_word_width + line.size, 0.2 * (right - left))


def _continues(lines: list[Span], following: Span, nearby: Stack, leading: float) -> bool:
    line, first_word = lines[-1], following.words[0]
    if line.before_leader or following.hanging_marker:
        return False
    if line.text.endswith(",") and _is_in_brackets(lines) and not is_marked(following.text):
        return True
    if line.before_amount and not runs_on(line.text, following.text):
        return False
    is_step = _STEP.fullmatch(line.text) and abs(line.left - following.left) < 1
    if is_step and line.bold and following.bold and _leading(line, following) < MAX_SINGLE_SPACING:
        return True  # "Step 1:" over its name.
    if line.has_neighbours and not has_letters(line.text):
        return False  # A figure in a table.
    if breaks_address(line.text, following.text) and not following.has_neighbours:
        return True
    is_full = _is_full(line, first_word.right - first_word.left, nearby)
    is_spaced = _leading(line, following) > 1.2 * leading + 0.05
    if is_marked(following.text):
        return is_full and not is_spaced and _is_marker_in_sentence(lines, following)
    if is_spaced:
        is_long = is_full and len(line.words) > 4 and not ends_clause(line.text)
        return is_long and starts_mid_sentence(following.text) and not is_finished(line.text)
    if line.has_neighbours and following.has_neighbours and len(line.words) < 4:
        return dangles(line.text) or (runs_on(line.text, following.text) and len(lines) > 1)
    if runs_on(line.text, following.text):
        # Bullets that are drawn as shapes leave only a short line to show where an item ends.
        return is_full or not (ends_clause(line.text) or (line.bold and not following.bold))
    if is_finished(line.text):
        is_indented = following.left > line.left + line.size / 2 and not is_marked(line.text)
        is_heading = line.bold != following.bold and (following.bold or len(lines) == 1)
        return starts_mid_sentence(following.text) or (is_full and not (is_indented or is_heading))
    return _wraps_before_a_capital(lines, following, nearby, is_full)


def _is_in_brackets(lines: list[Span]) -> bool:
    return sum(line.text.count("(") - line.text.count(")") for line in lines[-5:]) > 0


def _is_marker_in_sentence(lines: list[Span], following: Span) -> bool:
    """Tell "see line / 4. Then" and "either (1) this or / (2) that" from the next list item."""
    line = lines[-1]
    if BULLET.match(following.text) and following.text[0] not in "–—":
        return False
    if len(following.words) == 1 and not following.has_neighbours:
        return True  # An item would have text after its number.
    if is_finished(line.text) or line.bold != following.words[0].bold or len(line.words) < 4:
        return False
    is_next_item = is_marked(lines[0].text) and abs(following.left - lines[0].left) < line.size / 2
    if is_next_item and (len(lines) == 1 or line.left > following.left + line.size / 2):
        return dangles(line.text) and not ends_clause(line.text)
    return following.left < line.left + line.size / 2 or is_marked(line.text)


def _wraps_before_a_capital(
    lines: list[Span], following: Span, nearby: Stack, is_full: bool
) -> bool:
    """Decide for a line with no stop, followed by one that begins with a capital or a number."""
    line = lines[-1]
    all_bold = all(span.bold for span in lines)
    type_changes = all_bold != following.bold and line.words[-1].bold != following.words[0].bold
    if type_changes and (all_bold or not is_full):
        return False
    if all_bold and following.bold:
        is_centred = abs(line.left + line.right - following.left - following.right) < line.size
        return (is_full or is_centred) and has_letters(line.text) and not line.has_neighbours
    if is_marked(line.text) and following.left < line.left - MAX_INDENT * line.size:
        return False  # A choice at the right of a form, above other text.
    is_running_text = any(
        ends_with_stop(span.text) or starts_mid_sentence(span.text)
        for span in nearby[nearby.index(following) :]
    )
    if not is_full:
        needs_more = line.text.endswith(",") or (following.text[0].isdigit() and is_running_text)
        return needs_more and len(line.words) > 4 and not is_title_case(line.text)
    if (
        len(lines) > 1
        or (line.text.endswith(",") and len(line.words) > 3)
        or line.text.count(", ") > 2
    ):
        return True
    if line.has_neighbours and following.has_neighbours and len(line.words) < 6:
        return False
    if line.text.isupper() and following.text.isupper():  # As in a disclaimer of warranties.
        is_running_text |= has_verb(f"{line.text} {following.text}")
    if is_title_case(line.text):
        return is_running_text and line.right - line.left > MIN_COLUMN_WIDTH * line.size
    return len(line.words) > 2 and (is_running_text or len(line.words) > 9)
