"""A HIT's questions, and the server's check of every value that comes back."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.rewrites import clean_rewrite
from db.prepared import Given, Select
from documents.models import Line, is_withdrawn
from hits.campaigns.contexts import add_contexts
from hits.campaigns.passages import pack
from hits.kinds.base import Asking, Question
from hits.models import Advice, Campaign
from hits.models.campaigns import askable
from quality.models import Item
from quality.pools.items import brief_for


def _neighbour(offset: Any) -> Subquery:
    number = OuterRef("line__number") + offset
    lines = Line.objects.filter(document=OuterRef("line__document"), number=number)
    return Subquery(lines.values("text"))


def _in_context(items: QuerySet[Item]) -> QuerySet[Any]:
    """Add the lines on either side of each item, and what may change about its document."""
    return (
        askable(items)
        .annotate(
            before=_neighbour(-1),
            after=_neighbour(OuterRef("span")),
            title=F("line__document__title"),
            brief=F("line__document__brief"),
            is_open=F("line__document__redistributable"),
            is_hidden=Q(line=None) | is_withdrawn("line__document"),
        )
        .order_by("pk")
    )


_HIT_ITEMS = Select(lambda: _in_context(Item.objects.filter(entries__hit=Given("hit"))))


def hit_questions(hit_id: int) -> list[Question]:
    return _questions(lambda: _HIT_ITEMS.rows(hit=hit_id))


def questions_on(item_ids: Sequence[int]) -> list[Question]:
    return _questions(lambda: list(_in_context(Item.objects.filter(pk__in=item_ids))))


def _questions(read: Callable[[], list[Any]]) -> list[Question]:
    items = read()
    # After an upgrade, a correction or a takedown. One reading serves all of a document's items.
    if lacking := [item for item in items if item.context is None and not item.is_hidden]:
        documents = Line.objects.filter(pk__in=[item.line_id for item in lacking]).values(
            "document"
        )
        add_contexts(Item.objects.filter(pool=lacking[0].pool_id, line__document__in=documents))
        items = read()
    return [Question(item) if item.is_hidden else _question(item) for item in items]


def _question(item: Any) -> Question:
    return Question(
        item,
        item.before,
        item.after,
        item.title,
        brief=brief_for(item.text, Brief(*item.brief)) if item.brief else NO_BRIEF,
        has_section=item.is_open,
        **item.context or {},
    )


def sample_questions(campaign: Campaign) -> list[Question]:
    items = askable(campaign.pool.items.filter(is_ticked=True).order_by("pk"))
    first = items.values_list("pk", "size")[: campaign.lines_per_hit]
    hits = pack(first, itemgetter(1), campaign.lines_per_hit)
    return questions_on([pk for hit in hits[:1] for pk, _ in hit])


def add_suggestions(questions: Sequence[Question]) -> None:
    advice = Advice.objects.in_bulk([question.item.pk for question in questions])
    for question in questions:
        if question.item.pk in advice:
            question.suggestions = advice[question.item.pk].suggestions


def read_replies(
    kind: Asking, questions: Sequence[Question], posted: Mapping[str, str]
) -> list[Any] | None:
    """Return the replies, or None after noting on each question what the worker should fix."""
    replies = []
    for question in questions:
        suffix = f"-{question.id}"
        question.entered = {
            name.removesuffix(suffix): clean_rewrite(posted[name])
            for name in posted
            if name.endswith(suffix)
        }
        replies.append(kind.read(question))
    unseen = (q.warnings and q.warned != q.entered.get("warned") for q in questions)
    return None if any(q.errors for q in questions) or any(unseen) else replies
