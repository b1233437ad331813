"""Text that runs another way than the rest of its page."""

from corpus_text.account import Reason
from corpus_text.formats.pdf.frame import Frame
from corpus_text.formats.pdf.layout import Dropped, Word, box_around
from corpus_text.formats.pdf.rows import Row, rows_of
from corpus_text.kinds import has_verb
from corpus_text.sentences import ends_with_stop

MARGIN_SHARE = 0.08
MAX_HEADING_WORDS = 8
MAX_WATERMARK_WORDS = 8  # Different ones, since a watermark may be tiled.


def take_headings(words: list[Word], turned: Frame, main: list[Word], frame: Frame) -> list[Word]:
    """Move the upright or slanted headings of a table's columns into `main`. Return the rest."""
    cells: list[Row] = []
    for row in rows_of(words):
        if cells and 0 < row[0].baseline - cells[-1][-1].baseline < 1.35 * row[0].size:
            cells[-1] += row
        else:
            cells.append(row)
    headings = []
    for cell in cells:
        whole = frame.box(turned.rect(box_around(cell)))
        is_slanted = (turned.degrees - frame.degrees) % 90
        foot = (
            frame.box(turned.rect(cell[0].box._replace(right=cell[0].left)))
            if is_slanted
            else whole
        )
        has_column = any(
            0 < word.baseline - whole.bottom < 12 * word.size
            and foot.left - word.size < word.left
            and word.right < foot.right + 2 * word.size
            for word in main
        )
        headings.append((whole.bottom, foot, cell, has_column))
    level = [
        heading
        for heading in headings
        if len(heading[2]) <= MAX_HEADING_WORDS
        and sum(abs(other[0] - heading[0]) < 3 * heading[2][0].size for other in headings) > 1
    ]
    if not any(has_column for *_, has_column in level):
        return words
    while level:
        bottom = max(heading[0] for heading in level)
        row_of = [heading for heading in level if bottom - heading[0] < 3 * heading[2][0].size]
        level = [heading for heading in level if heading not in row_of]
        beside = [w.baseline for w in main if -w.size < bottom - w.baseline < w.size]
        baseline = beside[-1] if beside else bottom
        at = next((i for i, word in enumerate(main) if word.baseline > baseline + 1), len(main))
        main[at:at] = [
            Word(
                " ".join(w.text for w in cell),
                foot.left,
                foot.right,
                baseline,
                cell[0].size,
                after_divider=True,
            )
            for _, foot, cell, _ in sorted(row_of, key=lambda heading: heading[1].left)
        ]
        taken = {word for _, _, cell, _ in row_of for word in cell}
        words = [word for word in words if word not in taken]
    return words


def without_stamps(words: list[Word], frame: Frame, dropped: list[Dropped]) -> list[Word]:
    """Drop a slanted watermark, and the job name that a printer stamps up the margin."""
    is_watermark = frame.degrees % 90 and len({word.text for word in words}) <= MAX_WATERMARK_WORDS
    rows = rows_of(words)
    texts = [" ".join(word.text for word in row) for row in rows]
    is_passage = any(ends_with_stop(text) or has_verb(text) for text in texts)
    kept = []
    for row in rows:
        is_in_margin = not MARGIN_SHARE < row[0].baseline / max(1, frame.height) < 1 - MARGIN_SHARE
        if (is_watermark and not any(map(ends_with_stop, texts))) or (
            is_in_margin and not is_passage
        ):
            dropped.append(Dropped(Reason.WATERMARK, row, is_apart=True))
        else:
            kept += row
    return kept
