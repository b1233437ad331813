"""What checking waits for, and for whom."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from hits.checking.elsewhere import saw_answers
from hits.checking.supply import worth_asking
from hits.marketplaces import marketplace_of
from hits.models import Campaign
from hits.models.campaigns import worth_buying
from hits.money.estimates import audit_cents
from quality.audits.drawing import USUAL_SIZE, published
from quality.checking.voters import is_open_to, may_vote
from quality.models import Ballot, Item, Vote
from quality.pools.authors import is_paused

SMALL_CROWD = 30  # In a larger one, somebody can take any question.


class Waits(NamedTuple):
    """Lines by whom they wait for, the votes given, and the answers that an audit waits on.

    `for_newcomers` counts the lines and questions that none of the present workers may take.
    `to_audit` is the size of the first audit, until one is drawn, and `audit_cents` its cost.
    """

    for_writers: int
    for_checkers: int
    for_reviewer: int
    votes: int
    in_audit: int
    for_newcomers: int
    to_audit: int
    audit_cents: int


def waits(campaign: Campaign) -> Waits:
    pool = campaign.pool
    unconfirmed = worth_buying(
        pool.items.filter(is_confirmed=False) if pool.checking else Item.objects.none()
    )
    is_written, is_asking = Q(shortfall=0, judged__gte=F("quota")), Q(stage=Item.Stage.ASKING)
    lines = unconfirmed.aggregate(
        for_writers=Count("pk", filter=~is_asking & ~is_written),
        for_checkers=Count("pk", filter=is_asking),
        for_reviewer=Count("pk", filter=~is_asking & is_written),
    )
    ballots = Ballot.objects.filter(pool=pool)
    needed = worth_asking(campaign).exclude(kind=Ballot.Kind.COMPARE)
    # An audit speaks only for what is published when it is drawn.
    is_audit_due = not pool.audits.exists() and _is_over(campaign, unconfirmed)
    to_audit = published(pool)[:USUAL_SIZE].count() if is_audit_due else 0
    return Waits(
        **lines,
        votes=Vote.objects.filter(ballot__pool=pool, state=Vote.State.GIVEN).count(),
        in_audit=ballots.present().filter(is_open=True, kind=Ballot.Kind.AUDIT).count(),
        for_newcomers=_for_newcomers(campaign, needed, unconfirmed.filter(~is_asking, ~is_written)),
        to_audit=to_audit,
        audit_cents=audit_cents(campaign, to_audit),
    )


def _is_over(campaign: Campaign, unconfirmed: QuerySet[Item]) -> bool:
    """Nothing more is coming from the workers."""
    if campaign.state in (Campaign.State.CLOSING, Campaign.State.CLOSED):
        return True
    unwritten = worth_buying(
        campaign.pool.items.filter(Q(shortfall__gt=0) | Q(judged__lt=F("quota")))
    )
    return not (unwritten.exists() or unconfirmed.filter(stage=Item.Stage.ASKING).exists())


def _for_newcomers(campaign: Campaign, ballots: QuerySet[Ballot], unwritten: QuerySet[Item]) -> int:
    """A marketplace sends new people by itself."""
    present = campaign.enrolments.filter(blocked_at=None).select_related("author")
    if not marketplace_of(campaign).is_invited or not 0 < present.count() <= SMALL_CROWD:
        return 0
    # Each worker's conditions take milliseconds to build, so none are built for nothing.
    has_lines, has_ballots = unwritten.exists(), ballots.exists()
    for worker, author in ((e.worker_id, e.author) for e in present if not is_paused(e.author)):
        if has_lines:
            answered = author.answers.filter(item=OuterRef("pk"))
            unwritten = unwritten.filter(Exists(answered) | saw_answers(worker, author.pk, item=""))
        if has_ballots and may_vote(author):
            # Someone who has yet to write a line will be able to check it afterwards.
            ballots = ballots.exclude(is_open_to(author))
    return ballots.count() + unwritten.count()
