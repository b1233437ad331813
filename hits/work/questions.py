"""A HIT's questions, and the server's check of every value that comes back."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from corpus_text.normalise import clean
from db.prepared import Given, Select
from documents.models import Line, is_withdrawn
from hits.kinds.base import Asking, Question
from hits.models import Advice, Campaign
from hits.models.campaigns import askable
from quality.models import Item


def _neighbour(offset: int) -> Subquery:
    number = OuterRef("line__number") + offset
    lines = Line.objects.filter(document=OuterRef("line__document"), number=number)
    return Subquery(lines.exclude(is_withdrawn("document")).values("text"))


def _in_context(items: QuerySet[Item]) -> QuerySet[Any]:
    """Add the lines on either side of each item."""
    return askable(items).annotate(before=_neighbour(-1), after=_neighbour(1)).order_by("pk")


_HIT_ITEMS = Select(lambda: _in_context(Item.objects.filter(entries__hit=Given("hit"))))


def hit_questions(hit_id: int) -> list[Question]:
    return [Question(item, item.before, item.after) for item in _HIT_ITEMS.rows(hit=hit_id)]


def questions_on(item_ids: Sequence[int]) -> list[Question]:
    items = _in_context(Item.objects.filter(pk__in=item_ids))
    return [Question(item, item.before, item.after) for item in items]


def sample_questions(campaign: Campaign) -> list[Question]:
    items = askable(campaign.pool.items.order_by("pk"))[: campaign.lines_per_hit]
    return questions_on(list(items.values_list("pk", flat=True)))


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
            name.removesuffix(suffix): clean(posted[name])
            for name in posted
            if name.endswith(suffix)
        }
        replies.append(kind.read(question))
    unseen = (q.warnings and q.warned != q.entered.get("warned") for q in questions)
    return None if any(q.errors for q in questions) or any(unseen) else replies
