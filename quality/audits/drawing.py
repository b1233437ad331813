"""Drawing an audit's sample, and letting reviewers judge it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from accounts.models import User
from corpus_text.errors import InputError
from documents.models import Version
from quality.census import discard_counts
from quality.checking.ballots import seconds_for
from quality.checking.voting import Reply, cast
from quality.models import Audit, Ballot, Placement, Pool, Review, Verdict, Vote
from quality.pools.authors import author_for
from quality.review.sampling import in_random_order

USUAL_SIZE, MAX_SIZE = 100, 2000
VOTES_PER_AUDITED = 2.9  # See benchmarks/checking.py.


def published(pool: Pool) -> QuerySet[Verdict]:
    standing = Version.objects.published()
    placed = Placement.objects.filter(answer=OuterRef("pk"), rewrite__version__in=standing)
    return Verdict.objects.present().filter(Exists(placed), pool=pool)


def require_may_draw(user: User, pool: Pool) -> None:
    if not pool.is_run_by(user):  # A running campaign pays for the judging.
        raise PermissionDenied("Only the pool's owner or an administrator can start an audit.")


@transaction.atomic
def start_audit(user: User, pool: Pool, size: int) -> Audit:
    """Until what is published changes, the sample can only grow. Nobody can draw for a better."""
    require_may_draw(user, pool)
    Pool.objects.select_for_update(no_key=True).get(pk=pool.pk)
    drawn_from = published(pool).aggregate(published=Count("pk"), last_answer=Max("pk"))
    if not drawn_from["published"]:
        raise InputError("No answer is published yet, so there is nothing to audit.")
    audit = pool.audits.order_by("pk").last()
    if audit is None or not pool.audits.filter(pk=audit.pk, **drawn_from).exists():
        pool.ballots.filter(kind=Ballot.Kind.AUDIT, is_open=True).update(is_open=False)
        audit = pool.audits.create(**drawn_from)
    sample = in_random_order(published(pool), pool.pk + audit.pk)[:size]
    rows = sample.values_list("pk", "is_best", "answer__item", "answer__item__text")
    ballots = [
        Ballot(
            pool=pool,
            audit=audit,
            kind=Ballot.Kind.AUDIT,
            answer_id=pk,
            item_id=item,
            was_best=is_best,
            seconds=seconds_for("audit", original),
        )
        for pk, is_best, item, original in rows
    ]
    Ballot.objects.bulk_create(ballots, ignore_conflicts=True)
    discard_counts([pool.pk])
    return audit


def _open_to(user: User, pool: Pool) -> QuerySet[Ballot]:
    """A reviewer who wrote an answer, or decided on it, had a say."""
    decided = Review.objects.filter(answer=OuterRef("answer"), reviewer=user)
    ballots = Ballot.objects.present().readable_by(user).filter(pool=pool, is_open=True)
    return ballots.filter(~Exists(decided), ~Q(answer__author__user=user), kind=Ballot.Kind.AUDIT)


def next_in_audit(user: User, pool: Pool) -> int | None:
    """Return an answer's id."""
    return _open_to(user, pool).order_by("pk").values_list("answer", flat=True).first()


@transaction.atomic
def judge_for_audit(user: User, pool: Pool, answer_id: int, choice: str) -> None:
    """It counts only if the audit still waits for this answer, and the reviewer had no say."""
    if ballot := _open_to(user, pool).filter(answer=answer_id).first():
        judge = author_for(user, pool)
        vote, _ = ballot.votes.get_or_create(voter=judge, defaults={"state": Vote.State.LAPSED})
        cast(judge, {vote.pk: Reply(choice)})
