"""Dealing a checking HIT its questions.

They are chosen when the seat is taken, so each is still worth asking and fits this very worker.
A checking HIT is as long as a writing HIT, and has the same reward.
"""

from django.db import transaction

from hits.checking import practice
from hits.checking.elsewhere import is_being_written
from hits.checking.questions import needs_practice
from hits.checking.supply import add_checking_hits, others_are_at_work, worth_asking
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Hit, Visit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.estimates import hit_seconds
from quality.checking.dealing import Hand, ask, choose


def checking_hit(visit: Visit) -> tuple[Hit, Hand] | None:
    """Return a locked HIT with a free seat, and its questions, if any wait for this worker."""
    campaign, author = visit.campaign, visit.enrolment.author
    if not campaign.pool.ballots.filter(is_open=True).exists():
        return None
    # Workers are dealt to in turn, so that no question goes to two of them.
    locked = Campaign.objects.select_for_update(no_key=True, of=["self"]).select_related("pool")
    campaign = locked.get(pk=campaign.pk)
    seconds = hit_seconds(campaign) - practice.SECONDS * needs_practice(author)
    waiting = worth_asking(campaign).filter(~is_being_written(visit.enrolment.worker_id))
    hand = choose(author, waiting, seconds)
    if hand.ballots and (hit := _free_hit(visit) or _new_hit(campaign, hand)):
        return hit, hand
    return None


@transaction.atomic(savepoint=False)
def deal(seat: Assignment, hand: Hand) -> None:
    votes = ask(seat.visit.enrolment.author, hand.ballots)
    # A seat that lapsed with some of these questions must not be sent late, and paid as well.
    for earlier in {seat, *Assignment.objects.filter(votes__in=votes)}:
        earlier.votes.clear()
    seat.votes.add(*votes)


def _free_hit(visit: Visit) -> Hit | None:
    hits = visit.campaign.hits.filter(HAS_FREE_SEAT, is_checking=True)
    own = visit.enrolment.assignments.exclude(state=Assignment.State.EXPIRED)
    if "hit" in visit.details:
        hits = hits.filter(pk=visit.details["hit"])
    hits = hits.exclude(pk__in=own.values("hit"))
    return hits.select_for_update(no_key=True, skip_locked=True).order_by("pk").first()


def _new_hit(campaign: Campaign, hand: Hand) -> Hit | None:
    """Spare a worker who is here the wait for a job. A small crowd has no other way to go on."""
    market = marketplace_of(campaign)
    if market.lists_each_hit:
        return None
    if market.pays_per_hit and (  # Elsewhere their visit is paid for already.
        campaign.state != Campaign.State.RUNNING
        or campaign.is_frozen
        or (not hand.is_full and others_are_at_work(campaign))  # A short HIT costs as much.
    ):
        return None
    return next(iter(add_checking_hits(campaign, 1)), None)
