"""A language model's drafts of a writer's lines. None is in the text until the writer takes it."""

from typing import NamedTuple

from corpus_text.errors import InputError, ModelUnavailable
from corpus_text.lines import Kind
from corpus_text.outline import Outline
from documents.models import Document
from simplify.editor.counting import original_lines
from simplify.editor.drafts import brief_for
from simplify.editor.word_lists import vocabulary_of
from simplify.models import Draft, DraftLine
from simplify.runs.for_editor import editors_llm
from simplify.systems.catalogue import llm_is_on
from simplify.systems.llm import Drafted, batches

REACH_LINES = 200  # On each side: as far as a heading is looked for, and one request looks ahead.


class Proposed(NamedTuple):
    number: int
    proposal: str
    note: str


class Round(NamedTuple):
    lines: list[Proposed]
    next: int | None  # The line to go on from, if any is left.


def section_of(draft: Draft, number: int) -> tuple[int, int]:
    """Return the first and last lines between the headings on each side of a line."""
    headings = draft.lines.filter(kind=Kind.HEADING).order_by("number")
    before, after = (
        headings.filter(number__lte=number).last(),
        headings.filter(number__gt=number).first(),
    )
    return before.number if before else 1, after.number - 1 if after else draft.line_count


def propose(draft: Draft, first: int, last: int) -> Round:
    """Draft the next few lines that have no rewrite and no proposal, so none is paid for twice."""
    rows, outline = _near(draft, first)
    wanted = (i for i, row in enumerate(rows) if first <= row.number <= last)
    waiting = (i for i in wanted if not (rows[i].work or rows[i].proposal))
    batch = next(batches(outline.lines, waiting), [])
    lines = []
    for index, drafted in zip(batch, _drafted(draft, outline, batch), strict=True):
        proposal = "" if drafted.text == rows[index].original else drafted.text
        DraftLine.objects.filter(pk=rows[index].pk).update(proposal=proposal)
        lines.append(Proposed(rows[index].number, proposal, drafted.note))
    done = rows[batch[-1] if batch else -1].number
    return Round(lines, done + 1 if done < min(last, draft.line_count) else None)


def rewrites_of(draft: Draft, line: DraftLine) -> list[str]:
    """Draft one line of any kind, and store nothing."""
    rows, outline = _near(draft, line.number)
    [drafted] = _drafted(draft, outline, [line.number - rows[0].number])
    return [drafted.text] * (drafted.text != line.original)


def _near(draft: Draft, number: int) -> tuple[list[DraftLine], Outline]:
    near = draft.lines.filter(number__range=(number - REACH_LINES, number + REACH_LINES))
    if number > draft.line_count or not (rows := list(near.order_by("number"))):
        raise InputError(f"There is no line {number:,}. The draft has {draft.line_count:,} lines.")
    return rows, Outline(original_lines(rows))


def _drafted(draft: Draft, outline: Outline, batch: list[int]) -> list[Drafted]:
    if not llm_is_on():
        raise InputError("This site has no language model. Its operator can set one up.")
    document = draft.corpus_document
    llm = editors_llm(
        level=draft.target_level,
        vocabulary=vocabulary_of(draft.vocabulary),
        # Nobody has said that pasted or unpublished text may be passed on.
        restricted=not (
            document and document.redistributable and document.state == Document.State.PUBLISHED
        ),
        brief=brief_for(draft),
    )
    if not batch:
        return []
    if llm.endpoint.model not in draft.llm_models:
        Draft.objects.filter(pk=draft.pk).update(llm_models=[*draft.llm_models, llm.endpoint.model])
    try:
        return llm.draft(outline, batch)
    except ModelUnavailable:
        raise InputError(
            "The site lacks its meaning model, so it cannot check a language model's drafts. "
            "Its operator can run `corpus fetch_models`."
        ) from None
