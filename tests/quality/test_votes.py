"""The rules of checking and auditing, on plain values."""

import random

import pytest

from quality.audits.estimating import Judged, agreement, faulty_share
from quality.checking.faults import with_fault
from quality.checking.steps import Ask, Candidate, next_step
from quality.checking.weighing import LEAST_TRUST, PROVEN_TRUST, Record, trust, weigh
from quality.models import Ballot
from quality.review.decisions import Decided

YES, NO = (True, 1), (False, 1)


@pytest.mark.parametrize(
    ("meaning", "votes", "finding"),
    [
        (1.0, [], "unsure"),
        (0.0, [], "unsure"),
        (0.99, [YES], "sound"),
        (0.99, [(True, 0.3)], "unsure"),
        (0.99, [NO], "doubted"),
        (0.99, [NO] * 3, "faulty"),
        (0.01, [NO], "faulty"),
        (0.01, [YES] * 3, "unsure"),
        (0.01, [YES] * 4, "sound"),
        (0.5, [YES, NO, YES, NO, YES], "disputed"),
        (0.99, [(True, 0.05)] * 9, "unsure"),
    ],
)
def test_votes_stop_when_sure(meaning, votes, finding):
    assert weigh(meaning, votes) == finding


def test_known_questions_tell_the_careful_from_the_careless():
    assert trust(Record(1, 0, 0, 2)) > PROVEN_TRUST
    assert trust(Record(1, 0, 1, 1)) > 0.5  # One slip is forgiven.
    assert trust(Record(2, 0, 3, 0)) < LEAST_TRUST
    assert trust(Record(500, 500, 500, 500)) < LEAST_TRUST


def answer(pk, rank, *checks, decided=None, text=None, is_mended=False):
    findings, state = [[check] for check in checks], "held" if checks else "accepted"
    return Candidate(
        pk, text or f"text {pk}", state, findings, rank, is_mended, decided or Decided()
    )


def ballot(answer_id, finding, kind="check", rival=None):
    return Ballot(answer_id=answer_id, finding=finding, kind=kind, rival_id=rival)


def test_a_held_answer_is_asked_about_only_if_it_would_be_best_and_votes_could_free_it():
    assert next_step([answer(1, 0.9, "low_meaning"), answer(2, 0.5)], [], False).ask == Ask(
        "check", 1
    )
    assert next_step([answer(1, 0.1, "low_meaning"), answer(2, 0.5)], [], False).ask == Ask(
        "check", 2
    )
    assert next_step([answer(1, 0.9, "too_fast"), answer(2, 0.5)], [], False).ask == Ask("check", 2)
    rescued = next_step(
        [answer(1, 0.9, "low_meaning"), answer(2, 0.5)], [ballot(1, "sound")], False
    )
    assert (rescued.best_first, rescued.ask) == ([1, 2], None)


def test_confirmed_answers_come_first():
    step = next_step([answer(1, 0.9), answer(2, 0.5)], [ballot(2, "sound")], True)
    assert (step.best_first, step.ask) == ([2, 1], None)


def test_the_easier_of_two_close_answers_wins_once_it_is_confirmed():
    close, ballots = [answer(1, 0.5), answer(2, 0.499)], [ballot(1, "sound")]
    assert next_step(close, ballots, False).ask == Ask("compare", 1, 2)
    ballots.append(ballot(1, "overtaken", "compare", 2))
    step = next_step(close, ballots, False)
    assert (step.best_first, step.ask) == ([1, 2], Ask("check", 2))
    step = next_step(close, [*ballots, ballot(2, "sound")], False)
    assert (step.best_first, step.stage) == ([2, 1], "finished")


def test_disagreement_goes_to_a_reviewer_while_the_next_answer_is_tried():
    step = next_step([answer(1, 0.9), answer(2, 0.5)], [ballot(1, "disputed")], False)
    assert (step.standings[1].state, step.ask) == ("held", Ask("check", 2))
    assert next_step([answer(1, 0.9)], [ballot(1, "disputed")], False).stage == "disputed"


def test_equal_answers_fall_together():
    twins = [answer(1, 0.5, text="same"), answer(2, 0.5, text="same")]
    assert next_step(twins, [ballot(1, "faulty")], False).best_first == []


def test_a_mended_answer_is_not_published_on_the_machines_word_nor_mended_again():
    answers = [answer(1, 0.5), answer(2, 0.5, is_mended=True)]
    ballots = [ballot(1, "mendable"), ballot(1, "done", "mend")]
    assert next_step(answers, ballots, False).best_first == []
    assert next_step(answers, [*ballots, ballot(2, "mendable")], False).stage == ""


@pytest.mark.parametrize(
    ("text", "faulty"),
    [
        ("You must sign.", {"You must not sign."}),
        ("Do not sign.", {"Do sign."}),
        ("Call us at once if it leaks.", {"Call us at once."}),
        ("Pay $5.", {f"Pay ${n}." for n in range(7, 15)}),
        ("1. File Form W-4.", {None}),
        ("Tell us whether or not it leaks.", {None}),
    ],
)
def test_a_planted_fault_changes_what_a_reader_does(text, faulty):
    assert {with_fault(text, random.Random(seed)) for seed in range(60)} == faulty


def test_the_audits_interval_allows_for_judges_who_err():
    chance, covered = random.Random(0), 0
    for _ in range(40):
        sample = []
        for _ in range(100):
            is_faulty, judged = chance.random() < 0.03, Judged(0, 0)
            while not judged.is_enough:
                faults = is_faulty != (chance.random() < 0.13)
                judged = Judged(judged.passes + (not faults), judged.faults + faults)
            sample.append(judged)
        _, low, high = faulty_share(sample)
        covered += low <= 0.03 <= high < 0.2
    assert covered >= 36


def test_the_audit_does_not_run_low_when_some_faults_are_subtle():
    chance, sample = random.Random(0), []
    for number in range(2000):
        # As real raters do: they fault sound answers evenly, and miss the same few faults.
        passing = chance.betavariate(1.1, 5.4) if number % 10 < 3 else chance.betavariate(17, 3)
        judged = Judged(0, 0)
        while not judged.is_enough:
            passes = chance.random() < passing
            judged = Judged(judged.passes + passes, judged.faults + (not passes))
        sample.append(judged)
    assert faulty_share(sample).rate == pytest.approx(0.3, abs=0.015)


def test_agreement():
    assert agreement([]) is None
    assert agreement([(True, True)]) == (1, None)
    assert agreement([(True, True), (False, False), (True, False), (False, True)]) == (
        0.5,
        pytest.approx(0.125),
    )
