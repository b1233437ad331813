"""What becomes of votes after a withdrawal, a correction or an erasure."""

import pytest

from documents.models import Document
from hits.campaigns.progress import progress
from hits.models import Visit
from operations.personal_data import erase, personal_data
from operations.withdrawal.service import remove
from quality.models import Ballot, Verdict, Vote
from quality.review.reviews import withdraw_answers
from quality.verdicts.settling import settle
from releases.models import Release
from tests.factories import LEASE, make_document, run_jobs
from tests.hits.checkers import (
    card_of,
    check,
    faulting,
    is_checking,
    passing,
    rows,
    until_done,
    written,
)

pytestmark = pytest.mark.django_db


def test_a_withdrawal_takes_the_votes_and_pays_whoever_was_checking():
    campaign, (_, first, second) = written()
    campaign.pool.ballots.update(meaning=0.1)
    check(first, lambda card: passing(card))
    second.take()
    assert is_checking(second)

    remove(Document.objects.get())
    run_jobs()

    assert not Ballot.objects.exists()
    assert second.enrolment.visits.filter(state=Visit.State.SUBMITTED).count() == 1


def test_a_correction_inherits_who_checked():
    _, people = written()
    until_done(people)
    make_document([*LEASE[:3], "Call us."], name="corrected", supersedes=Document.objects.get())
    run_jobs()

    assert len(rows("pairs", document=["corrected"], checked_by=["peers"])) == 3


def test_a_line_that_a_correction_replaced_is_not_checked():
    _, (_, checker, _) = written()
    make_document([*LEASE[:3], "Call us."], name="corrected", supersedes=Document.objects.get())
    run_jobs()
    checker.take()
    if not is_checking(checker):
        checker.post({"skip": ""})

    assert {card.original for card in check(checker)} == set(LEASE[:3])


def test_erasing_answers_that_peers_voted_out_pulls_the_release_that_held_them():
    campaign, (writer, checker, _) = written(reward_cents=0, approve_after_hours=0)
    card_of("1")
    campaign.pool.ballots.update(meaning=0.01)
    check(checker, lambda card: faulting(1, 3))
    run_jobs()

    erase(writer.enrolment.worker, with_answers=True)

    assert Release.objects.get(name="1").state == "withdrawn"


def test_votes_are_exported_and_erased_and_what_they_decided_stands():
    campaign, (_, checker, _) = written(reward_cents=0, approve_after_hours=0)
    campaign.pool.ballots.update(meaning=0.01)
    check(checker, lambda card: faulting(1, 3))
    run_jobs()
    worker = checker.enrolment.worker
    assert len(personal_data(worker)["votes"]) == Vote.objects.count() > 4

    erase(worker, with_answers=True)
    settle(campaign.pool.items.values_list("pk", flat=True))

    assert not Vote.objects.exists()
    assert set(Verdict.objects.values_list("state", flat=True)) == {"excluded"}


def with_twins():
    """Two workers gave the same answers, so one check serves each pair."""
    campaign, people = written(
        lines=LEASE[:3], crowd=4, wanted=2, reward_cents=0, approve_after_hours=0
    )
    people[1].do_hit()
    run_jobs()
    return campaign, people


def test_an_equal_answer_is_checked_when_the_one_in_question_is_withdrawn():
    campaign, people = with_twins()
    withdraw_answers(list(Ballot.objects.values_list("answer", flat=True)), None)

    until_done(people[2:])

    assert progress(campaign).items_done == 3


def test_erasing_a_faulty_answer_does_not_bring_back_an_equal_one():
    campaign, (writer, _, checker, _) = with_twins()
    campaign.pool.ballots.update(meaning=0.01)
    check(checker, lambda card: faulting(1, 3))
    run_jobs()

    erase(writer.enrolment.worker, with_answers=True)

    assert list(Verdict.objects.values_list("state", flat=True)) == ["excluded"] * 3
