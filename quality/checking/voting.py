"""Taking in votes, and working out what they come to."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.timezone import now

from quality.audits.estimating import Judged
from quality.checking.voters import record_of
from quality.checking.weighing import LEAST_TRUST, trust, weigh
from quality.models import Author, Ballot, Item, Vote
from quality.pools.answers import add_answers, mended_copy
from quality.verdicts.settling import settle_in_batches

Kind, Finding, Choice = Ballot.Kind, Ballot.Finding, Vote.Choice
# Below it, a voter's earlier votes are weighed again too, and none counts in an audit.
DOUBTFUL_TRUST = 0.5
VOTES_TO_OVERTAKE = 2  # The ranking has the casting vote.


class Reply(NamedTuple):
    """`text` is a mended answer. `lost` and `added` are the runs of words that were marked."""

    choice: str
    lost: Sequence[str] = ()
    added: Sequence[str] = ()
    text: str = ""


@transaction.atomic
def cast(voter: Author, replies: Mapping[int, Reply], seconds: float | None = None) -> None:
    """Store a voter's replies, by the id of each vote. One that was given before stays as it is."""
    ungiven = voter.votes.filter(pk__in=replies).exclude(state=Vote.State.GIVEN)
    votes = list(ungiven.select_related("ballot__answer").order_by("pk"))
    allowed = sum(vote.ballot.seconds for vote in votes)
    for vote in votes:
        vote.choice, vote.lost, vote.added, _ = replies[vote.pk]
        vote.state, vote.given_at = Vote.State.GIVEN, now()
        vote.seconds = seconds and round(seconds * vote.ballot.seconds / allowed, 2)
    known = [vote for vote in votes if vote.ballot.kind == Kind.KNOWN]
    trusted = 1.0 if voter.user_id else trust(record_of(voter, also=known))
    overrated = (
        voter.votes.filter(trust__gt=trusted) if trusted < DOUBTFUL_TRUST else Vote.objects.none()
    )
    touched = {vote.ballot_id for vote in votes} | set(overrated.values_list("ballot", flat=True))
    ballots = Ballot.objects.filter(pk__in=touched).exclude(kind=Kind.KNOWN)
    items = Item.objects.filter(pk__in=ballots.values("item")).order_by("pk")
    item_ids = list(items.select_for_update(no_key=True).values_list("pk", flat=True))

    overrated.update(trust=trusted)
    for vote in votes:
        vote.trust = trusted
    columns = ["choice", "lost", "added", "state", "given_at", "seconds", "trust"]
    Vote.objects.bulk_update(votes, columns)
    if mended := [
        mended_copy(vote.ballot.answer, voter, replies[vote.pk].text)
        for vote in votes
        if vote.choice == Choice.MENDED and vote.ballot.answer
    ]:
        add_answers(mended)
    _count(list(ballots))
    settle_in_batches(item_ids)


def counted_votes(ballots: Collection[Ballot]) -> defaultdict[int, list[Vote]]:
    """Return the votes that have any weight, by ballot, in the order that they came."""
    votes = Vote.objects.filter(ballot__in=ballots, state=Vote.State.GIVEN, trust__gte=LEAST_TRUST)
    # An audit takes its judges as equals, so one who passes everything would lower its figure.
    votes = votes.exclude(ballot__kind=Kind.AUDIT, trust__lt=DOUBTFUL_TRUST)
    grouped = defaultdict(list)
    for vote in votes.select_related("voter").order_by("given_at", "pk"):
        grouped[vote.ballot_id].append(vote)
    return grouped


def as_judged(votes: Sequence[Vote]) -> Judged:
    faults = [vote.choice != Choice.SAME for vote in votes if not vote.voter.user_id]
    reviewers = [vote.choice != Choice.SAME for vote in votes if vote.voter.user_id]
    return Judged(len(faults) - sum(faults), sum(faults), reviewers[-1] if reviewers else None)


def _count(ballots: list[Ballot]) -> None:
    votes = counted_votes(ballots)
    latest = ballots[0].pool.audits.order_by("pk").last() if ballots else None
    for ballot in ballots:
        ballot.finding = _FINDERS[ballot.kind](ballot, votes[ballot.pk])
        if ballot.kind == Kind.AUDIT:  # The others are opened and closed as their lines settle.
            is_current = latest is not None and ballot.audit_id == latest.pk
            ballot.is_open = is_current and ballot.finding == Finding.UNSURE
    Ballot.objects.bulk_update(ballots, ["finding", "is_open"])


def _checked(ballot: Ballot, votes: Sequence[Vote]) -> str:
    finding = weigh(ballot.meaning, [(vote.choice == Choice.SAME, vote.trust) for vote in votes])
    marked = [vote for vote in votes if vote.lost or vote.added]
    has_one_fault = marked and all(len(v.lost) <= 1 and len(v.added) <= 1 for v in marked)
    return Finding.MENDABLE if finding == Finding.FAULTY and has_one_fault else finding


def _compared(ballot: Ballot, votes: Sequence[Vote]) -> str:
    if any(vote.choice != Choice.RIVAL for vote in votes):
        return Finding.DONE
    return Finding.OVERTAKEN if len(votes) >= VOTES_TO_OVERTAKE else Finding.UNSURE


def _audited(ballot: Ballot, votes: Sequence[Vote]) -> str:
    judged = as_judged(votes)
    if not judged.is_enough:
        return Finding.UNSURE
    return Finding.FAULTY if judged.is_faulted else Finding.SOUND


_FINDERS = {
    Kind.CHECK.value: _checked,
    Kind.COMPARE.value: _compared,
    Kind.MEND.value: lambda ballot, votes: Finding.DONE,
    Kind.AUDIT.value: _audited,
}
