"""Putting answers into a pool."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, Max
from django.utils.timezone import now

from db.bulk import insert
from quality.models import Answer, Author
from quality.tasks import judge_answers


@transaction.atomic(savepoint=False)
def add_answers(answers: Sequence[Answer]) -> None:
    """Store new answers, due to be judged."""
    moment = now()
    for answer in answers:
        answer.created_at = answer.due_at = moment
        insert(answer)
    judge_answers.wake()


def mended_copy(original: Answer, author: Author, text: str) -> Answer:
    """Return it unsaved. Its author may have answered the item before."""
    own = author.answers.filter(item=original.item_id)
    earlier = own.aggregate(next=Max(F("earlier") + 1, default=0))["next"]
    return Answer(
        item_id=original.item_id, author=author, text=text, mends=original, earlier=earlier
    )


def with_originals(answer_ids: Iterable[int]) -> list[int]:
    """Add the answers that these mend. They hold nearly the same text, so a takedown needs them."""
    found, ids = set(), set(answer_ids)
    while ids:
        found |= ids
        fixes = Answer.objects.filter(pk__in=ids, mends__isnull=False)
        ids = set(fixes.values_list("mends", flat=True))
    return sorted(found)
