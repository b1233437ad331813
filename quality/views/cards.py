"""What the pages show of one judged answer."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, Window
from django.db.models.functions import RowNumber

from quality.checks.catalogue import CHECKS
from quality.models import Ballot, Verdict, Vote
from quality.pools.authors import reliability_of
from quality.reliability import Reliability
from quality.review.marking import Marked, marked_differences

MAX_PEERS = 10


class Peer(NamedTuple):
    answer_id: int
    state: str
    is_best: bool
    text: str


class Card(NamedTuple):
    verdict: Verdict
    before: list[Marked]
    after: list[Marked]
    findings: list[tuple[str, str]]
    peers: list[Peer]
    reliability: Reliability
    votes: list[Vote]


def cards_of(verdicts: Iterable[Verdict]) -> list[Card]:
    verdicts = list(verdicts)
    peers = _best_peers({verdict.answer.item_id for verdict in verdicts})
    votes = defaultdict(list)
    given = Vote.objects.filter(state=Vote.State.GIVEN, ballot__answer__in=[v.pk for v in verdicts])
    # An audit's votes stay hidden for as long as a reviewer may be its next judge.
    audited = Q(ballot__kind=Ballot.Kind.AUDIT, ballot__is_open=False)
    checks = given.filter(Q(ballot__kind=Ballot.Kind.CHECK) | audited)
    for vote in checks.select_related("ballot", "voter").order_by("pk"):
        votes[vote.ballot.answer_id].append(vote)
    return [_card(v, peers[v.answer.item_id], votes[v.pk]) for v in verdicts]


def _card(verdict: Verdict, peers: list[Peer], votes: list[Vote]) -> Card:
    answer = verdict.answer
    phrases = [phrase for _, _, words in verdict.findings for phrase in words]
    phrases += [phrase for vote in votes for phrase in (*vote.lost, *vote.added)]
    return Card(
        verdict,
        *marked_differences(answer.item.text, answer.text, phrases),
        findings=[(CHECKS[check].title, message) for check, message, _ in verdict.findings],
        peers=[peer for peer in peers if peer.answer_id != verdict.pk and peer.text][:MAX_PEERS],
        reliability=reliability_of(answer.author),
        votes=votes,
    )


def _best_peers(item_ids: set[int]) -> defaultdict[int, list[Peer]]:
    place = Window(RowNumber(), partition_by="answer__item", order_by=["-is_best", "-rank", "pk"])
    ranked = Verdict.objects.filter(answer__item__in=item_ids).annotate(place=place)
    best = ranked.filter(place__lte=MAX_PEERS + 1).order_by("place")
    peers = defaultdict(list)
    for item_id, *peer in best.values_list(
        "answer__item", "pk", "state", "is_best", "answer__text"
    ):
        peers[item_id].append(Peer._make(peer))
    return peers
