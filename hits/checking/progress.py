"""What checking waits for, and for whom."""

from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from hits.marketplaces import marketplace_of
from hits.models import Campaign
from hits.models.campaigns import askable
from quality.authors import is_paused
from quality.checking.voters import may_vote, open_to
from quality.models import Ballot, Item, Vote

SMALL_CROWD = 30  # In a larger one, somebody can take any question.


class Waits(NamedTuple):
    """Counts of lines, except the last three.

    `for_newcomers` are the questions that none of the present workers may take.
    """

    for_writers: int
    for_checkers: int
    for_reviewer: int
    votes: int
    in_audit: int
    for_newcomers: int


def waits(campaign: Campaign) -> Waits:
    pool = campaign.pool
    is_written = Q(shortfall=0, judged__gte=F("quota"))
    is_asking = Q(stage=Item.Stage.ASKING)
    lines = askable(pool.items.filter(is_confirmed=False)).aggregate(
        writers=Count("pk", filter=~is_asking & ~is_written),
        checkers=Count("pk", filter=is_asking),
        reviewer=Count("pk", filter=~is_asking & is_written),
    )
    ballots = Ballot.objects.filter(pool=pool)
    needed = ballots.waiting().exclude(kind=Ballot.Kind.COMPARE)
    return Waits(
        *(count * pool.checking for count in lines.values()),
        votes=Vote.objects.filter(ballot__pool=pool, state=Vote.State.GIVEN).count(),
        in_audit=ballots.present().filter(is_open=True, kind=Ballot.Kind.AUDIT).count(),
        for_newcomers=_for_newcomers(campaign, needed),
    )


def _for_newcomers(campaign: Campaign, ballots: QuerySet[Ballot]) -> int:
    """A marketplace sends new people by itself."""
    present = campaign.enrolments.filter(blocked_at=None).select_related("author")
    if not marketplace_of(campaign).is_invited or present.count() > SMALL_CROWD:
        return 0
    left = set(ballots.values_list("pk", flat=True))
    for author in (enrolment.author for enrolment in present):
        if left and not is_paused(author) and may_vote(author):
            # Someone who has yet to write a line will be able to check it afterwards.
            left -= set(open_to(author, ballots, once_written=True).values_list("pk", flat=True))
    return len(left)
