"""What people's decisions on an answer come to."""

from collections.abc import Iterable
from typing import NamedTuple

from jobs.models import due_in
from quality.models import Fit, Pool, Review, Verdict

LEARNING_DELAY_SECONDS = 60
Decision = Review.Decision
ACCEPTED, EXCLUDED = Verdict.State.ACCEPTED.value, Verdict.State.EXCLUDED.value


class Decided(NamedTuple):
    """`state` is the verdict that people gave, and `merit` what they thought of the text.

    The two differ for an answer that was fixed or withdrawn, which must not cost its author.
    Either is None where it is left to the checks. Of an item's answers, the one with the highest
    `pin` was made the best most recently.
    """

    state: str | None = None
    merit: str | None = None
    pin: int = 0


def standing_decisions(item_ids: Iterable[int]) -> dict[int, Decided]:
    """Return people's decisions on the answers to these items, by answer id."""
    reviews = Review.objects.filter(answer__item_id__in=item_ids).order_by("pk")
    standing: dict[int, Decided] = {}
    for pk, answer_id, decision in reviews.values_list("pk", "answer_id", "decision"):
        earlier = standing.pop(answer_id, Decided())
        if decision in (Decision.FIXED, Decision.WITHDRAWN):
            standing[answer_id] = Decided(EXCLUDED, earlier.merit)
        elif decision == Decision.BEST:
            standing[answer_id] = Decided(ACCEPTED, ACCEPTED, pin=pk)
        elif decision != Decision.UNDONE:
            standing[answer_id] = Decided(decision, decision)
    return standing


def learn_later(pool_ids: Iterable[int]) -> None:
    """Have the pools look at their decisions soon. One that is waiting keeps its turn."""
    for pool in Pool.objects.filter(pk__in=pool_ids, kind=Pool.Kind.SIMPLIFY).order_by("pk"):
        Fit.objects.bulk_create([Fit(pool=pool)], ignore_conflicts=True)
        Fit.objects.filter(pool=pool, due_at=None).update(**due_in(LEARNING_DELAY_SECONDS))
