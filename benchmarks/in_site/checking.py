"""Campaigns whose checkers vote as real raters did. See benchmarks/checking.py."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from django.db import transaction
from django.test import override_settings
from django.urls import reverse
from django.utils.timezone import now

from benchmarks.in_site.raters import Output, Raters, rated_outputs
from hits.campaigns.supply import supply
from hits.models import Assignment, Campaign, Invitation
from hits.money.estimates import PAPER_ANSWERS_PER_LINE, hit_seconds
from hits.work.enrolments import invite
from hits.work.seats import take_seat_ahead
from hits.work.submitting import submit
from hits.work.visits import invited_visit
from quality.audits.drawing import USUAL_SIZE, published, start_audit
from quality.audits.estimating import Judged, faulty_share
from quality.audits.results import audit_findings
from quality.checking.ballots import MEND_SECONDS, VOTE_SECONDS
from quality.checking.waiting import WAITING
from quality.checks.garbage import check_garbage
from quality.models import Answer, Author, Ballot, Item, Vote
from quality.pools.items import NewItem
from quality.review.reviews import review
from quality.tasks import judge_answers
from tests.factories import make_document
from tests.hits.checkers import Card, faulting, is_checking, known_truth, send
from tests.hits.crowd import Person, make_campaign

HITS_PER_WORKER = 5  # A visit on Prolific. Then a newcomer, with no record, takes over.
BAD_SHARE = 0.15  # As Pellow and Eskenazi (2014) found.
DIRECT_AUDITS = 500
NUMBERS = count()


class Crowd:
    def __init__(
        self, raters: Raters, lines: int, careless: bool = False, **fields: object
    ) -> None:
        self.raters, self.random, self.workers = raters, raters.random, count()
        self.habits = ["real"] * 6 + (["random", "agrees"] if careless else [])
        self.mends = fields.get("cap") != 1
        texts = [f"{n}: {self.random.choice(raters.outputs).original}" for n in range(lines)]
        if fields["checking"]:
            fields["items"] = list(map(NewItem, texts))  # No version is needed.
        else:
            fields["documents"] = [make_document(texts, name=f"audited-{next(NUMBERS)}")]
        self.campaign: Campaign = make_campaign(budget_cents=10**8, **fields)

    def work(self) -> None:
        """Until three newcomers in a row find nothing to do."""
        idle = 0
        while idle < 3:
            while judge_answers.step() or supply(self.campaign):
                pass
            invitation = self._newcomer()
            idle = 0 if self._write(invitation) or self._check(invitation) else idle + 1

    def _newcomer(self) -> Invitation:
        (invitation,) = invite(self.campaign, count=1)
        enrolment = invitation.enrolment
        enrolment.consented_at = enrolment.trained_at = now()
        enrolment.save()
        # The pseudonym seeds the choice of known questions.
        Author.objects.filter(pk=enrolment.author_id).update(pseudonym=f"w{enrolment.pk}")
        return invitation

    def _write(self, invitation: Invitation) -> int:
        for done in range(HITS_PER_WORKER):
            visit = invited_visit(self.campaign, invitation.enrolment)
            with transaction.atomic():
                if not (seat := take_seat_ahead(visit)):
                    return done
                items = Item.objects.filter(entries__hit=seat.hit_id)
                submit(seat, [Answer(item=item, text=self.raters.write()) for item in items])
        return HITS_PER_WORKER

    def _check(self, invitation: Invitation) -> int:
        person = Person(reverse("work:join", args=[invitation.token]))
        habit = self.habits[next(self.workers) % len(self.habits)]
        for done in range(HITS_PER_WORKER):
            if not is_checking(person.take()):
                if person.questions:  # A top-up, which is for the next writer.
                    person.post({"skip": ""})
                if not is_checking(person):
                    return done
            send(person, lambda card: self._reply(card, habit), careful=False)
            while judge_answers.step():
                pass
        return HITS_PER_WORKER

    def _reply(self, card: Card, habit: str) -> dict[str, str]:
        """The raters marked no words, compared nothing and mended nothing, so those are chance."""
        if card.form == "compare":
            return {"easier": self.random.choice("123")}
        if card.form == "mend":
            return {"text": self._mended(card)} if self.mends else {"beyond": "on"}
        if habit != "real":
            passes = habit == "agrees" or self.random.random() < 0.5
        elif (is_sound := known_truth(card)) is not None:
            passes = next(self.raters.draw(is_sound).votes)  # They err as often as on real ones.
        else:
            passes = next(self.raters.answers[card.texts[0]].votes)
        return {"choice": "same"} if passes else faulting(*self.random.choice([[0], [0, 2]]))

    def _mended(self, card: Card) -> str:
        """Texts are drawn by chance, and the page refuses one with another line's names."""
        original = Item.objects.get(ballots__votes=card.id).text
        return next(t for t in iter(self.raters.write, None) if not check_garbage(original, t))

    def votes(self) -> Counter[str]:
        given = Vote.objects.filter(ballot__pool=self.campaign.pool, state=Vote.State.GIVEN)
        return Counter(given.values_list("ballot__kind", flat=True))

    def review_disputes(self) -> int:
        """A rater who gave neither a vote nor the truth decides each. Return how many."""
        pool = self.campaign.pool
        assert pool.owner
        disputed = list(pool.verdicts.filter(WAITING["disputed"]).values_list("pk", "answer__text"))
        for pk, text in disputed:
            passes = self.raters.answers[text].reviewer_passes
            review(pool.owner, pool, [pk], "accepted" if passes else "excluded")
        return len(disputed)

    def report_checks(self, title: str, reviews: int = 0) -> None:
        checks = self.campaign.pool.ballots.filter(kind=Ballot.Kind.CHECK).exclude(votes=None)
        rows = checks.values_list("answer__text", "answer__verdict__state")
        fates = Counter((self.raters.answers[t].is_good, state == "accepted") for t, state in rows)
        bad, good = (fates[truth, True] + fates[truth, False] for truth in (False, True))
        votes = self.votes()
        bought = votes["check"] + reviews
        print(
            f"{title}: {fates[False, False] / bad:.1%} of {bad} bad kept out, "
            f"{fates[True, True] / good:.1%} of {good} good let in, "
            f"{bought / len(rows):.2f} votes for each answer checked "
            f"({(bought + votes['known']) / len(rows):.2f} with known questions)"
        )

    def report_lines(self) -> None:
        pool = self.campaign.pool
        best = pool.verdicts.filter(is_best=True, checked_by="peers")
        truths = [
            self.raters.answers[t].is_good for t in best.values_list("answer__text", flat=True)
        ]
        done = Assignment.objects.filter(hit__campaign=self.campaign, state="submitted")
        lines, hits = pool.items.count(), Counter(done.values_list("hit__is_checking", flat=True))
        worth = {kind: n * self.campaign.lines_per_hit / lines for kind, n in hits.items()}
        votes = self.votes()
        print(
            f"  {len(truths)} of {lines} lines confirmed, of which {truths.count(False)} bad "
            f"({truths.count(False) / len(truths):.2%}). Paid time for a line: "
            f"{hits.total() * hit_seconds(self.campaign) / lines:.0f} s, which is "
            f"{sum(worth.values()):.2f} answers' worth of the paper's {PAPER_ANSWERS_PER_LINE} "
            f"({worth[True]:.2f} for checking). Questions for a line: "
            + ", ".join(f"{n / lines:.2f} {kind}" for kind, n in votes.most_common())
        )


@contextmanager
def replaying(raters: Raters) -> Iterator[Raters]:
    with (
        patch("quality.verdicts.examining.examine_gently", raters.examine),
        patch("quality.verdicts.settling.decide", raters.decide),
        override_settings(ALLOWED_HOSTS=["testserver"]),
    ):
        yield raters


def audit_coverage(outputs: list[Output], bad_share: float, lines: int, runs: int) -> None:
    # Whatever the model says is published, so that the true rate is the one asked for.
    passed = [o._replace(judgement=o.judgement._replace(verdict="accepted")) for o in outputs]
    with replaying(Raters(passed, 4, bad_share)) as raters:
        crowd = Crowd(raters, lines, checking=False, wanted=1, cap=1)
        crowd.work()
        pool, covered, widths = crowd.campaign.pool, 0, 0.0
        texts = list(published(pool).values_list("answer__text", flat=True))
        truth = sum(not raters.answers[text].is_good for text in texts) / len(texts)
        for _ in range(runs):
            for text in texts:
                raters.answers[text] = raters.draw(raters.answers[text].is_good)
            pool.audits.update(published=0)  # Or it would refuse a second draw.
            assert pool.owner
            start_audit(pool.owner, pool, USUAL_SIZE)
            crowd.work()
            found = audit_findings(pool)
            assert found and found.judged == USUAL_SIZE
            covered += found.share.low <= truth <= found.share.high
            widths += found.share.high - found.share.low
    print(
        f"Audit of {USUAL_SIZE} at a true {truth:.1%}, through the pages: covered in {covered} of "
        f"{runs}, {100 * widths / runs:.1f} points wide, "
        f"{crowd.votes()['audit'] / runs / USUAL_SIZE:.2f} votes an answer"
    )


def direct_coverage(outputs: list[Output], bad_share: float) -> None:
    """The same votes and the same stopping rule with no pages, to afford many more runs."""
    raters, covered, rates = Raters(outputs, 5, bad_share), 0, 0.0
    for _ in range(DIRECT_AUDITS):
        sample = []
        for answer in (raters.new_answer() for _ in range(USUAL_SIZE)):
            judged = Judged(0, 0)
            while not judged.is_enough:
                passes = next(answer.votes)
                judged = Judged(judged.passes + passes, judged.faults + (not passes))
            sample.append(judged)
        rate, low, high = faulty_share(sample)
        covered, rates = covered + (low <= bad_share <= high), rates + rate
    print(
        f"Audit at a true {bad_share:.0%}, without pages: covered in {covered / DIRECT_AUDITS:.1%} "
        f"of {DIRECT_AUDITS}, mean estimate {rates / DIRECT_AUDITS:.1%}"
    )


def measure(data: str, half: str, parts: list[str], lines: int, audits: int) -> None:
    outputs = rated_outputs(Path(data), half)
    print(f"The {half} half. A vote is paid as {VOTE_SECONDS} s, and a mend as {MEND_SECONDS} s.")
    for careless, who in ((False, "real raters"), (True, "a quarter careless")):
        if "votes" in parts:
            with replaying(Raters(outputs, 1)) as raters:
                crowd = Crowd(raters, lines, careless, checking=True, wanted=1, cap=1)
                crowd.work()
                crowd.report_checks(f"Every output checked, {who}")
                reviews = crowd.review_disputes()
                crowd.report_checks(f"  Then a reviewer decides {reviews}, each a vote", reviews)
        if "lines" in parts:
            with replaying(Raters(outputs, 2, BAD_SHARE)) as raters:
                crowd = Crowd(raters, lines, careless, checking=True)
                crowd.work()
                crowd.report_checks(f"A default campaign with {BAD_SHARE:.0%} bad, {who}")
                crowd.report_lines()
    if "audit" in parts:
        for bad_share in (0.02, BAD_SHARE):
            audit_coverage(outputs, bad_share, 2 * USUAL_SIZE, audits)
        for bad_share in (0.02, 0.05, BAD_SHARE, 0.3):
            direct_coverage(outputs, bad_share)
