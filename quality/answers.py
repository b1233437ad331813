"""Putting answers into a pool."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.timezone import now

from db.bulk import insert
from quality.models import Answer
from quality.tasks import judge_answers


@transaction.atomic(savepoint=False)
def add_answers(answers: Sequence[Answer]) -> None:
    """Store new answers, due to be judged."""
    moment = now()
    for answer in answers:
        answer.created_at = answer.due_at = moment
        insert(answer)
    judge_answers.wake()
