"""The notes on a PDF: where each span is, which are in doubt, and what was dropped beside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from corpus_text.account import WITHHELD, Doubt, Note, Omission, Reason, count_letters
from corpus_text.formats.pdf.layout import Dropped, Page, Span, box_around
from corpus_text.letters import UNDECODED

MAX_INLINE_GAP = 3  # In ems.


def page_notes(pages: list[Page], printed: Iterable[Span]) -> Iterator[Note]:
    """`printed` is each span in the order of the blocks that were made of them."""
    starts: dict[Span, list[int]] = defaultdict(list)
    at = 0
    lengths = {}
    for span in printed:
        starts[span].append(at)
        at += (length := count_letters(span.text))
        lengths[span] = length
    end = 0
    for page in pages:
        for span in page.spans:
            for start in starts[span]:
                yield Note(start, page.frame.place(span.box), lengths[span])
                yield from _doubts(span, start)
        read = sorted((span for span in page.spans if starts[span]), key=lambda s: starts[s][0])
        end = starts[read[-1]][0] + lengths[read[-1]] if read else end
        for reason, words, is_apart in _runs(page.dropped):
            box = box_around(words)
            text = UNDECODED.sub("?", " ".join(word.text for word in words))
            if not (is_apart or any(map(str.isalnum, text))):
                continue
            omission = Omission(reason, text, page.frame.place(box))
            first = words[0]
            beside = [
                (max(span.left - first.right, first.left - span.right), span.position, span)
                for span in read
                if reason in WITHHELD and abs(span.baseline - first.baseline) < span.size / 2
            ]
            gap, _, span = min(beside, default=(0, 0, None))  # type: ignore[assignment]
            if (
                span is not None
                and not is_apart
                and gap < MAX_INLINE_GAP * span.size + box.right - box.left
            ):
                before = " ".join(w.text for w in span.words if w.left < first.left - 1)
                yield Note(
                    starts[span][0] + count_letters(before), omission, leans=-1 if before else 1
                )
            else:
                below = (starts[span][0] for span in read if span.baseline > first.baseline)
                yield Note(next(below, end), omission)


def _doubts(span: Span, at: int) -> Iterator[Note]:
    if span.has_doubts:
        for word in span.words:
            length = count_letters(word.text)
            if isinstance(word.doubt, Doubt):
                yield Note(at, word.doubt, length)
            at += length


def _runs(dropped: list[Dropped]) -> list[Dropped]:
    """Join the words that were dropped one after another for the same reason."""
    runs: list[Dropped] = []
    for one in dropped:
        if runs and runs[-1].reason == one.reason and _goes_on(runs[-1], one):
            words = runs[-1].words
            if words[-1].token == one.words[0].token >= 0 and one.reason != Reason.LINE_NUMBER:
                words[-1] = words[-1]._replace(
                    text=words[-1].text + one.words[0].text, right=one.words[0].right
                )
            else:
                words += one.words
        else:
            runs.append(one._replace(words=list(one.words)))
    return runs


def _goes_on(run: Dropped, following: Dropped) -> bool:
    last, word = run.words[-1], following.words[0]
    if run.reason == Reason.LINE_NUMBER:
        return True
    return last.first >= 0 and 0 <= word.first - last.first - len(last.text) <= 3
