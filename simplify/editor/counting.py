"""Keeps a draft's totals, and so its live figures, up to date."""

from collections.abc import Iterable
from typing import Any

from corpus_text.lines import Kind, TextLine
from corpus_text.rewrites import graded_lines
from jobs.models import due_in
from readability.scoring import signature
from simplify.editor.figures import Figures, figures_of, total
from simplify.editor.loading import load_words
from simplify.editor.word_lists import vocabulary_of
from simplify.models import Draft, DraftLine, WordList
from simplify.words.vocabulary import Vocabulary

MAX_LINES_COUNTED_AT_ONCE = 1000  # A longer draft is counted by a job.


def current_totals(draft: Draft) -> dict[str, Any] | None:
    """Totals from another level model do not count."""
    return draft.totals if draft.totals and draft.totals["signature"] == signature() else None


def draft_figures(draft: Draft) -> dict[str, Figures] | None:
    """Return the figures of the original and the rewrite, or None until they are counted."""
    if not (totals := current_totals(draft)):
        return None
    return {side: figures_of(totals[side]) for side in ("original", "rewrite")}


def count_soon(draft: Draft) -> None:
    if draft.line_count <= MAX_LINES_COUNTED_AT_ONCE:
        count(draft)
    else:
        Draft.objects.filter(pk=draft.pk).update(**due_in())


def count(draft: Draft) -> None:
    """Count the whole draft. If it is edited meanwhile, it falls due to be counted again."""
    vocabulary = _vocabulary(draft)
    lines = list(draft.lines.order_by("number"))
    original = total(original_lines(lines), vocabulary)
    rewrite = total(rewritten_lines(lines), vocabulary) if draft.lines_done else original
    totals = {"signature": signature(), "original": original.tolist(), "rewrite": rewrite.tolist()}
    row = Draft.objects.filter(pk=draft.pk)
    if row.filter(revision=draft.revision).update(totals=totals):
        draft.totals = totals
    else:
        row.update(**due_in())


def totals_after(draft: Draft, before: list[TextLine], after: list[TextLine]) -> dict[str, Any]:
    """Return the columns to store when a stretch of the rewrite changes."""
    if not (totals := current_totals(draft)):
        return {"totals": None, **due_in()}
    vocabulary = _vocabulary(draft)
    rewrite = totals["rewrite"] + (total(after, vocabulary) - total(before, vocabulary))
    return {"totals": totals | {"rewrite": rewrite.tolist()}}


def original_lines(lines: Iterable[DraftLine]) -> list[TextLine]:
    return [TextLine(line.original, Kind(line.kind), line.paragraph) for line in lines]


def rewritten_lines(lines: Iterable[DraftLine]) -> list[TextLine]:
    """Each sentence or item of a rewrite is a line of its own, as the level model expects."""
    return [
        TextLine(text, Kind(line.kind), line.paragraph)
        for line in lines
        for text in ([line.original] if line.text == line.original else graded_lines(line.text))
    ]


def _vocabulary(draft: Draft) -> Vocabulary:
    load_words()
    lists = WordList.objects.defer("entries")
    return vocabulary_of(
        lists.filter(pk=draft.vocabulary_id).first() if draft.vocabulary_id else None
    )
