"""What people's votes make of a line's answers, and the one question worth asking next."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from documents.models import CheckedBy
from quality.checks.catalogue import FACT_CHECKS
from quality.models import Ballot, Item, Verdict
from quality.review.decisions import Decided

Kind, Finding, Stage = Ballot.Kind, Ballot.Finding, Item.Stage
ACCEPTED, HELD, EXCLUDED = Verdict.State.values
MACHINE, PEERS, REVIEWER = CheckedBy.values
UNDECIDED = (Finding.UNSURE, Finding.DOUBTED)

# Doubts that a vote on meaning and grammar can lift. It says nothing of haste, or of simplicity.
DOUBTS = frozenset(
    {
        *FACT_CHECKS,
        "contradiction",
        "low_meaning",
        "too_far",
        "outlier",
        "grammar",
        "low_confidence",
    }
)
CLOSE_RANKS = 0.02


class Candidate(NamedTuple):
    """A judged answer. `checked` and `findings` are the machine's."""

    pk: int
    text: str
    checked: str
    findings: Sequence[Sequence[Any]]
    rank: float
    is_mended: bool
    decided: Decided

    @property
    def is_in_running(self) -> bool:
        checks = {check for check, *_ in self.findings}
        return self.checked == ACCEPTED or (self.checked == HELD and checks <= DOUBTS)


class Standing(NamedTuple):
    state: str
    checked_by: str

    @property
    def is_confirmed(self) -> bool:
        return self.state == ACCEPTED and self.checked_by != MACHINE


class Ask(NamedTuple):
    kind: str
    answer_id: int | None
    rival_id: int | None = None


class Step(NamedTuple):
    standings: dict[int, Standing]
    merits: dict[int, str]  # The verdicts that they would have with no reviewer.
    best_first: list[int]  # The accepted answers.
    stage: str = ""
    ask: Ask | None = None


def without_votes(answers: Sequence[Candidate]) -> Step:
    standings = {answer.pk: _standing(answer, None) for answer in answers}
    accepted = [a.pk for a in _ranked(answers) if standings[a.pk].state == ACCEPTED]
    return Step(standings, {answer.pk: answer.checked for answer in answers}, accepted)


def next_step(answers: Sequence[Candidate], ballots: Sequence[Ballot], is_finished: bool) -> Step:
    """A line that `is_finished` buys no more votes for as long as it has a confirmed answer."""
    texts = {answer.pk: answer.text for answer in answers}
    # Equal answers share their votes.
    checks = {texts.get(b.answer_id or 0): b for b in ballots if b.kind == Kind.CHECK}
    found = {a.pk: checks[a.text].finding if a.text in checks else Finding.UNSURE for a in answers}
    standings = {answer.pk: _standing(answer, found[answer.pk]) for answer in answers}
    comparison = next((ballot for ballot in ballots if ballot.kind == Kind.COMPARE), None)
    ranked = _ranked(answers, comparison)
    confirmed = [a for a in ranked if standings[a.pk].is_confirmed]
    others = [a for a in ranked if standings[a.pk] == (ACCEPTED, MACHINE)]
    merits = {a.pk: _standing(a._replace(decided=Decided()), found[a.pk]).state for a in answers}
    step = Step(standings, merits, [a.pk for a in (*confirmed, *others)], Stage.FINISHED)
    if confirmed and (is_finished or confirmed[0].decided.pin):
        return step

    undecided = {a.pk for a in answers if not a.decided.state}
    untried = [a for a in ranked if a.pk in undecided and a.is_in_running]
    hopeful = {a.pk for a in untried if found[a.pk] in UNDECIDED}
    running = [a for a in ranked if a.pk in hopeful or standings[a.pk].is_confirmed]
    if not running:
        ask = _mending(untried, checks.values(), ballots)
        if ask is None:
            is_disputed = any(found[a.pk] == Finding.DISPUTED for a in untried)
            return step._replace(stage=Stage.DISPUTED if is_disputed else "")
    elif (leader := running[0]).pk in hopeful:
        # An equal answer's question serves, unless people have decided on that answer or hidden it.
        twin = checks[leader.text].answer_id if leader.text in checks else None
        ask = Ask(Kind.CHECK, twin if twin in undecided else leader.pk)
    else:
        rivals = [a for a in running if standings[a.pk].state == ACCEPTED and a.text != leader.text]
        ask = _comparing(leader, rivals, comparison)
    return step._replace(stage=Stage.ASKING, ask=ask) if ask else step


def _standing(answer: Candidate, finding: str | None) -> Standing:
    """`finding` is None where nobody votes."""
    if answer.decided.state:
        return Standing(answer.decided.state, REVIEWER)
    if finding is None or answer.checked == EXCLUDED:
        return Standing(answer.checked, MACHINE)
    if finding in (Finding.FAULTY, Finding.MENDABLE):
        return Standing(EXCLUDED, PEERS)
    if finding == Finding.SOUND and answer.is_in_running:
        return Standing(ACCEPTED, PEERS)
    if finding in (Finding.DOUBTED, Finding.DISPUTED):
        return Standing(HELD, PEERS)
    # The machine may have passed the fault that was to be mended, so its word is not enough.
    return Standing(HELD if answer.is_mended else answer.checked, MACHINE)


def _ranked(answers: Sequence[Candidate], comparison: Ballot | None = None) -> list[Candidate]:
    ranks = {answer.pk: (answer.rank, 0) for answer in answers}
    if comparison and comparison.finding == Finding.OVERTAKEN:
        loser, winner = comparison.answer_id or 0, comparison.rival_id or 0
        if loser in ranks and winner in ranks:
            ranks[winner] = max(ranks[winner], (ranks[loser][0], 1))
    return sorted(answers, key=lambda a: (a.decided.pin, ranks[a.pk], -a.pk), reverse=True)


def _mending(
    best_first: Sequence[Candidate], checks: Iterable[Ballot], ballots: Sequence[Ballot]
) -> Ask | None:
    """Mending is cheaper than a new answer. No text is mended twice."""
    mendable = {ballot.answer_id for ballot in checks if ballot.finding == Finding.MENDABLE}
    mendable -= {b.answer_id for b in ballots if b.kind == Kind.MEND and b.finding == Finding.DONE}
    asks = (Ask(Kind.MEND, a.pk) for a in best_first if a.pk in mendable and not a.is_mended)
    return next(asks, None)


def _comparing(
    leader: Candidate, rivals: Sequence[Candidate], earlier: Ballot | None
) -> Ask | None:
    """A line has one comparison. The rival's meaning is checked only if it wins."""
    if earlier is None:
        is_close = rivals and leader.rank - rivals[0].rank <= CLOSE_RANKS
        return Ask(Kind.COMPARE, leader.pk, rivals[0].pk) if is_close else None
    still_matters = earlier.answer_id == leader.pk and earlier.rival_id in {a.pk for a in rivals}
    if still_matters and earlier.finding == Finding.UNSURE:
        return Ask(Kind.COMPARE, leader.pk, earlier.rival_id)
    return None
