"""Choosing the questions for one voter's turn, with some whose answers are known."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from documents.models import CheckedBy, Document
from quality.checking.ballots import VOTE_SECONDS, seconds_for
from quality.checking.faults import with_fault
from quality.checking.voters import is_open_to, may_see_answers, may_vote, record_of
from quality.checking.weighing import PROVEN_TRUST, trust
from quality.models import Answer, Author, Ballot, Item, Vote
from quality.models.pools import item_within

Kind, Finding, State = Ballot.Kind, Ballot.Finding, Vote.State
# Someone who passes everything shows only on a faulty text, so most are faulty.
TRUTHS = (Finding.FAULTY, Finding.SOUND, Finding.FAULTY)
KNOWN_SHARE_AT_FIRST, KNOWN_SHARE = 0.35, 0.09
LINES_TO_TRY = 30


class Hand(NamedTuple):
    """`is_full` says that more was waiting than there was time for."""

    ballots: list[Ballot]
    is_full: bool = False


def choose(voter: Author, waiting: QuerySet[Ballot], seconds: float) -> Hand:
    """Return about this much work, or less if less waits. Nothing is written.

    Two calls for one pool must take turns, up to the `ask` that follows.
    """
    if not may_vote(voter):
        return Hand([])
    waiting = waiting.filter(is_open_to(voter), may_see_answers(voter))
    slots = int(seconds / VOTE_SECONDS)
    # Lines with no confirmed answer come first. An audit comes last, in the order of its draw.
    urgency = Case(When(kind=Kind.AUDIT, then=2), When(item__is_confirmed=True, then=1), default=0)
    found = list(waiting.order_by(urgency, "pk")[: slots + 1])
    if not found:
        return Hand([])
    random = Random(f"{voter.pseudonym}:{voter.votes.count()}")
    room = min(seconds / 2, seconds - found[0].seconds)  # A known passage takes long to read.
    known = list(_known(voter, slots, room, {ballot.item_id for ballot in found}, random))
    left, chosen = seconds - sum(ballot.seconds for ballot in known), dict[int, Ballot]()
    for ballot in found:
        if ballot.item_id not in chosen and (ballot.seconds <= left or not chosen):
            chosen[ballot.item_id] = ballot
            left -= ballot.seconds
    ballots = [*chosen.values(), *known]
    return Hand(
        random.sample(ballots, len(ballots)), left < VOTE_SECONDS or len(chosen) < len(found)
    )


def ask(voter: Author, ballots: Sequence[Ballot]) -> list[Vote]:
    """Put the questions to the voter. Nobody else gets them until they reply or are released."""
    Ballot.objects.bulk_create(ballot for ballot in ballots if ballot.pk is None)
    return Vote.objects.bulk_create(
        [Vote(ballot=b, voter=voter, seen_id=b.item_id if b.answer_id else None) for b in ballots],
        update_conflicts=True,
        unique_fields=["ballot", "voter"],
        update_fields=["state"],
    )


def release(votes: QuerySet[Vote], *, for_good: bool) -> None:
    votes.exclude(state=State.GIVEN).update(state=State.SKIPPED if for_good else State.LAPSED)


def _known(
    voter: Author, slots: int, room: float, busy: set[int], random: Random
) -> Iterator[Ballot]:
    record = record_of(voter)
    if trust(record) < PROVEN_TRUST:
        count = min(round(slots * KNOWN_SHARE_AT_FIRST), len(TRUTHS))
        truths = [TRUTHS[(record.total + n) % len(TRUTHS)] for n in range(count)]
    else:
        truths = random.choices(TRUTHS, k=int(slots * KNOWN_SHARE + random.random()))
    sources = _sound_texts(voter, busy, random) if truths else []
    for truth in truths:
        for place, (item, answer) in enumerate(sources):
            sound = answer.text if answer else item.text
            if (seconds := seconds_for(Kind.KNOWN, item.text)) > room:
                continue
            if text := sound if truth == Finding.SOUND else with_fault(sound, random):
                del sources[place]
                room -= seconds
                yield Ballot(
                    pool_id=voter.pool_id,
                    item=item,
                    answer=answer,
                    text=text,
                    kind=Kind.KNOWN,
                    finding=truth,
                    is_open=False,
                    seconds=seconds,
                )
                break


def _sound_texts(voter: Author, busy: set[int], random: Random) -> list[tuple[Item, Answer | None]]:
    """Return some lines, each with its confirmed answer or else standing for itself."""
    used = voter.votes.filter(ballot__kind=Kind.KNOWN, ballot__item=OuterRef("pk"))
    present = item_within("pk", Document.objects.present())
    fresh = Item.objects.filter(present, ~Exists(used), pool=voter.pool_id).order_by("key")
    key = f"{random.getrandbits(128):032x}"  # Keys are hashes, so this starts at a random line.
    items = list(fresh.filter(key__gte=key)[:LINES_TO_TRY])
    items += fresh.filter(key__lt=key)[: LINES_TO_TRY - len(items)]
    confirmed = _confirmed(voter, [item for item in items if item.pk not in busy])
    items.sort(key=lambda item: (item.pk in busy, item.pk not in confirmed))
    return [(item, confirmed.get(item.pk)) for item in items]


def _confirmed(voter: Author, items: Iterable[Item]) -> dict[int, Answer]:
    best = Answer.objects.filter(may_see_answers(voter), item__in=items, verdict__is_best=True)
    others = best.exclude(verdict__checked_by=CheckedBy.MACHINE).exclude(author=voter)
    return {answer.item_id: answer for answer in others}
