"""Putting items and answers into a pool."""

from collections.abc import Sequence

from django.utils.timezone import now

from quality.items import NewItem, add_items
from quality.models import Answer
from quality.tasks import judge_answers

__all__ = ["NewItem", "add_answers", "add_items"]


def add_answers(answers: Sequence[Answer]) -> None:
    """Store new answers, due to be judged."""
    moment = now()
    for answer in answers:
        answer.created_at = answer.due_at = moment
    Answer.objects.bulk_create(answers, batch_size=1000)
    judge_answers.wake()
