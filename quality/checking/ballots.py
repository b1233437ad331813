"""Opening and closing the questions that a line's answers call for."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import ceil

from quality.checking.steps import Ask
from quality.models import Answer, Ballot, Item

Kind = Ballot.Kind
# Two sentences of twenty words take twelve seconds to read. Mending is a guess.
VOTE_SECONDS, MEND_SECONDS = 15, 30
USUAL_CHARACTERS = 200  # A longer original is given more time.


def seconds_for(kind: str, original: str) -> int:
    usual = MEND_SECONDS if kind == Kind.MEND else VOTE_SECONDS
    return ceil(usual * max(len(original) / USUAL_CHARACTERS, 1))


def leave_to_twins(answer_ids: Collection[int]) -> None:
    """Before answers are erased. Equal answers share one check, which must stay with the others."""
    for ballot in Ballot.objects.filter(answer__in=answer_ids, kind=Kind.CHECK).order_by("pk"):
        twins = Answer.objects.filter(item=ballot.item_id, text=ballot.shown)
        if twin := twins.exclude(pk__in=answer_ids).exclude(ballots__kind=Kind.CHECK).first():
            Ballot.objects.filter(pk=ballot.pk).update(answer=twin)


class Ballots:
    """The ballots that decide on some items' answers. The caller holds the items' locks."""

    def __init__(self, item_ids: Collection[int]) -> None:
        self.by_item: defaultdict[int, list[Ballot]] = defaultdict(list)
        kinds = [Kind.CHECK, Kind.COMPARE, Kind.MEND]
        for ballot in Ballot.objects.filter(item__in=item_ids, kind__in=kinds).order_by("pk"):
            self.by_item[ballot.item_id].append(ballot)
        self.new: list[Ballot] = []
        self.turned: dict[bool, list[int]] = {True: [], False: []}

    def of(self, item: Item) -> Sequence[Ballot]:
        return self.by_item[item.pk]

    def keep_open(self, item: Item, ask: Ask | None, meaning: float | None) -> None:
        """Leave the item with this question open, and no other."""
        asked = {Ask(b.kind, b.answer_id, b.rival_id): b for b in self.of(item)}
        for question, ballot in asked.items():
            if ballot.is_open != (question == ask):
                self.turned[question == ask].append(ballot.pk)
        if ask and ask not in asked:
            ballot = Ballot(pool_id=item.pool_id, item=item, **ask._asdict())
            ballot.meaning, ballot.seconds = meaning or 0, seconds_for(ask.kind, item.text)
            self.new.append(ballot)

    def save(self) -> None:
        for is_open, ids in self.turned.items():
            Ballot.objects.filter(pk__in=ids).update(is_open=is_open)
        Ballot.objects.bulk_create(self.new)
