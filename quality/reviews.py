"""The review queue, and people's decisions on answers."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from corpus_text.errors import InputError
from quality.authors import expected_reliability
from quality.models import Pool, Review, Verdict
from quality.verdicts import settle

MAX_DECISIONS = 500  # At once, so that the write lock is soon free again.
MAX_ID = 2**63 - 1


def with_held_counts(pools: QuerySet[Pool]) -> QuerySet[Pool]:
    held = Verdict.objects.present().filter(pool=OuterRef("pk"), state=Verdict.State.HELD)
    count = held.values("pool").annotate(count=Count("pk")).values("count")
    return pools.annotate(held=Coalesce(Subquery(count), 0))


def verdicts_for(
    user: User, pool: Pool, verdict: str = "", check: str = "", author: str = ""
) -> QuerySet[Verdict]:
    """Return the judged answers that the user may read, each with the latest `decision` on it."""
    found = Verdict.objects.readable_by(user).filter(pool=pool)
    if verdict:
        found = found.filter(state=verdict)
    if check:
        found = found.filter(checks__contains=f" {check} ")
    if author:
        found = found.filter(answer__author__pseudonym=author)
    latest = Review.objects.filter(answer=OuterRef("pk")).order_by("-pk").values("decision")[:1]
    return (
        found.annotate(decision=Subquery(latest))
        .select_related("answer__item__line__document", "answer__author", "answer__appraisal")
        .defer("evidence", "answer__item__line__document__sketch")
    )


def in_queue_order(verdicts: QuerySet[Verdict]) -> QuerySet[Verdict]:
    """The least reliable authors come first, since their answers most need a person."""
    return verdicts.order_by(expected_reliability("answer__author__").asc(), "pk")


def review(user: User, pool: Pool, answer_ids: Collection[int], decision: str) -> None:
    """Record one decision on several answers: on all of them, or on none."""
    wanted = set(answer_ids)
    if not 1 <= len(wanted) <= MAX_DECISIONS:
        raise InputError(f"Choose at least one answer, and at most {MAX_DECISIONS}.")
    readable = Verdict.objects.readable_by(user).filter(pool=pool, pk__in=wanted)
    rows = list(readable.values_list("pk", "answer__item_id", "answer__text"))
    if missing := wanted - {pk for pk, _, _ in rows}:
        raise InputError(f"This pool has no judged answer {min(missing)} that you may read.")
    empty = [pk for pk, _, text in rows if not text and pool.kind != Pool.Kind.RATE]
    if empty and decision == Review.Decision.ACCEPTED:
        raise InputError(f"Answer {empty[0]} is empty, so it cannot be accepted. Leave it out.")
    with transaction.atomic():
        Review.objects.bulk_create(
            Review(answer_id=pk, reviewer=user, decision=decision) for pk in sorted(wanted)
        )
        settle({item_id for _, item_id, _ in rows})
