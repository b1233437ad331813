"""What checking waits for, and for whom."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from hits.checking.supply import worth_asking
from hits.marketplaces import marketplace_of
from hits.models import Campaign
from hits.models.campaigns import worth_buying
from quality.checking.voters import is_open_to, may_vote
from quality.models import Ballot, Item, Vote
from quality.pools.authors import is_paused

SMALL_CROWD = 30  # In a larger one, somebody can take any question.


class Waits(NamedTuple):
    """Lines by whom they wait for, the votes given, and the answers that an audit waits on.

    `for_newcomers` counts the lines and questions that none of the present workers may take.
    """

    for_writers: int
    for_checkers: int
    for_reviewer: int
    votes: int
    in_audit: int
    for_newcomers: int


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
    return Waits(
        **lines,
        votes=Vote.objects.filter(ballot__pool=pool, state=Vote.State.GIVEN).count(),
        in_audit=ballots.present().filter(is_open=True, kind=Ballot.Kind.AUDIT).count(),
        for_newcomers=_for_newcomers(campaign, needed, unconfirmed.filter(~is_asking, ~is_written)),
    )


def _for_newcomers(campaign: Campaign, ballots: QuerySet[Ballot], unwritten: QuerySet[Item]) -> int:
    """A marketplace sends new people by itself."""
    present = campaign.enrolments.filter(blocked_at=None).select_related("author")
    if not marketplace_of(campaign).is_invited or not 0 < present.count() <= SMALL_CROWD:
        return 0
    for author in (one.author for one in present if not is_paused(one.author)):
        seen = author.votes.filter(seen=OuterRef("pk"))
        unwritten = unwritten.filter(
            Exists(author.answers.filter(item=OuterRef("pk"))) | Exists(seen)
        )
        if may_vote(author):
            # Someone who has yet to write a line will be able to check it afterwards.
            ballots = ballots.exclude(is_open_to(author))
    return ballots.count() + unwritten.count()
