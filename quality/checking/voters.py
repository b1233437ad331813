"""A voter's record, and which questions they may be shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from django.db.models import Exists, F, OuterRef, Q

from quality.checking.weighing import LEAST_TRUST, Record, trust
from quality.models import Answer, Author, Ballot, Vote

Kind, State = Ballot.Kind, Vote.State
# No answer to the ballot's item is on its way, or still to be asked for.
IS_WRITTEN = Q(item__shortfall=0, item__judged__gte=F("item__quota"))


def records_of(voters: Sequence[Author], also: Iterable[Vote] = ()) -> dict[int, Record]:
    """`also` are votes on known questions that are not yet stored."""
    known = Vote.objects.filter(voter__in=voters, ballot__kind=Kind.KNOWN, state=State.GIVEN)
    given = [*known.values_list("voter", "ballot__finding", "choice")]
    given += [(vote.voter_id, vote.ballot.finding, vote.choice) for vote in also]
    counts = Counter((voter, truth, choice == Vote.Choice.SAME) for voter, truth, choice in given)
    cases = list(product((Ballot.Finding.SOUND.value, Ballot.Finding.FAULTY.value), (True, False)))
    return {voter.pk: Record(*(counts[voter.pk, *case] for case in cases)) for voter in voters}


def record_of(voter: Author, also: Iterable[Vote] = ()) -> Record:
    return records_of([voter], also)[voter.pk]


def may_vote(voter: Author) -> bool:
    """Someone whom a person has resumed gets the chance to mend their record."""
    return voter.paused is False or trust(record_of(voter)) >= LEAST_TRUST


def may_see_answers(voter: Author) -> Q:
    """Of rows with an `item`: the voter has answered it, or cannot be asked to."""
    own = Answer.objects.filter(item=OuterRef("item"), author=voter)
    seen = Vote.objects.filter(seen=OuterRef("item"), voter=voter)
    return IS_WRITTEN | Q(Exists(own)) | Q(Exists(seen))


def is_open_to(voter: Author) -> Q:
    """Nobody votes twice, on their own words, or in an audit of a line that they had a say in."""
    answers = Answer.objects.filter(item=OuterRef("item"), author=voter)
    is_shown = Q()
    for side in ("answer", "rival"):
        is_shown |= Q(text=OuterRef(f"{side}__text")) | Q(pk=OuterRef(f"{side}__mends"))
    voted = voter.votes.filter(ballot=OuterRef("pk")).exclude(state=State.LAPSED)
    on_item = voter.votes.filter(seen=OuterRef("item")).exclude(ballot__kind=Kind.KNOWN)
    in_audit = Q(ballot__kind=Kind.AUDIT)
    may_audit = Q(~Exists(answers), ~Exists(on_item.filter(~in_audit)), kind=Kind.AUDIT)
    may_check = Q(~Exists(answers.filter(is_shown)), ~Exists(on_item.filter(in_audit)))
    return ~Q(Exists(voted)) & (may_audit | (may_check & ~Q(kind=Kind.AUDIT)))
