"""The questions of a checking HIT, and the replies to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from hits.checking.practice import PRACTICE, Practice
from hits.kinds.base import Asking, Question
from hits.kinds.simplify import Simplify
from hits.models import Assignment
from hits.work.questions import questions_on
from quality.checking.dealing import release
from quality.checking.voting import Reply, cast
from quality.models import Author, Ballot, Item, Vote

Kind, Choice = Ballot.Kind, Vote.Choice
CHOICES = {
    Choice.SAME.value: "Yes",
    Choice.UNGRAMMATICAL.value: "Yes, but it is not good English",
    Choice.DIFFERENT.value: "No",
}


@dataclass
class Poll(Question):
    """`texts` are the answers shown. An audit and a known question have a check's `form`."""

    key: str = ""
    form: str = Kind.CHECK.value
    texts: Sequence[str] = ()
    marked: Sequence[str] = ()  # The words that a mender is pointed to.
    rival_is_first: bool = False
    practice: Practice | None = None

    @property
    def id(self) -> str:
        return self.key


class Cast(NamedTuple):
    key: str
    reply: Reply


def needs_practice(author: Author) -> bool:
    return not author.votes.filter(state=Vote.State.GIVEN).exists()


def practice_questions() -> list[Question]:
    return [
        Poll(Item(text=one.original), key=key, texts=[one.text], practice=one)
        for key, one in PRACTICE.items()
    ]


def checking_questions(seat: Assignment) -> list[Question]:
    """Return what the seat was dealt, less whatever has been withdrawn since."""
    votes = seat.votes.filter(
        ballot__in=Ballot.objects.present().filter(pool=seat.visit.campaign.pool_id)
    )
    votes = votes.exclude(state=Vote.State.GIVEN).select_related("ballot__answer", "ballot__rival")
    dealt = list(votes.order_by("pk"))
    lines = {q.item.pk: q for q in questions_on([vote.ballot.item_id for vote in dealt])}
    polls: list[Question] = [_poll(vote, lines[vote.ballot.item_id]) for vote in dealt]
    is_first = polls and needs_practice(seat.visit.enrolment.author)
    return practice_questions() + polls if is_first else polls


def _poll(vote: Vote, line: Question) -> Poll:
    ballot = vote.ballot
    poll = Poll(**vars(line), key=str(vote.pk), texts=[ballot.shown])
    poll.errors = []  # Two questions may share a line.
    if ballot.rival:
        poll.form, poll.rival_is_first = ballot.kind, vote.pk % 2 == 1
        poll.texts = [ballot.shown, ballot.rival.text][:: -1 if poll.rival_is_first else 1]
    elif ballot.kind == Kind.MEND:
        checks = Vote.objects.filter(ballot__answer=ballot.answer_id, ballot__kind=Kind.CHECK)
        runs = (run for sides in checks.values_list("lost", "added") for s in sides for run in s)
        poll.form, poll.marked = ballot.kind, list(dict.fromkeys(runs))
    return poll


class Checking(Asking):
    name = "check"
    choices = CHOICES

    def read(self, question: Question) -> Cast:
        assert isinstance(question, Poll)
        readers = {Kind.COMPARE.value: _compared, Kind.MEND.value: self._mended}
        return Cast(question.key, readers.get(question.form, _checked)(question))

    def check(self, question: Question, text: str) -> tuple[list[str], list[str]]:
        return Simplify().check(question, text)

    def store(self, seat: Assignment, replies: Sequence[Cast], seconds: float) -> None:
        given = {int(key): reply for key, reply in replies if key not in PRACTICE}
        cast(seat.visit.enrolment.author, given, seconds)
        release(seat.votes.all(), for_good=False)

    def _mended(self, poll: Poll) -> Reply:
        text = poll.entered.get("text", "")
        if poll.entered.get("beyond"):
            return Reply(Choice.BEYOND_MENDING)
        if text == poll.texts[0]:
            poll.errors.append("Nothing was changed. Fix the text, or tick the box.")
        else:
            poll.note_on(text, *self.check(poll, text))
        return Reply(Choice.MENDED, text=text)


def _checked(poll: Poll) -> Reply:
    choice = poll.entered.get("choice", "")
    lost, added = _runs(poll, "lost", poll.item.text), _runs(poll, "added", poll.texts[0])
    if choice not in CHOICES:
        poll.errors.append("Pick one answer.")
    elif poll.practice and choice != poll.practice.right:
        poll.errors.append(poll.practice.why)
    elif choice == Choice.DIFFERENT and not (lost or added):
        poll.errors.append("Mark at least one word that is lost, changed or added.")
    return Reply(choice, lost, added) if choice == Choice.DIFFERENT else Reply(choice)


def _runs(poll: Poll, side: str, text: str) -> list[str]:
    """Join the marked words that stand together. Each run is one fault."""
    runs = groupby(enumerate(text.split()), lambda word: f"{side}{word[0]}" in poll.entered)
    return [" ".join(word for _, word in run) for is_marked, run in runs if is_marked]


def _compared(poll: Poll) -> Reply:
    sides = [Choice.ANSWER, Choice.RIVAL][:: -1 if poll.rival_is_first else 1]
    choices = {str(place): side for place, side in enumerate([*sides, Choice.EQUAL], 1)}
    return Reply(choices.get(str(poll.choice("easier", choices, "Pick one answer.")), ""))


CHECKING = Checking()
