import json
from dataclasses import replace
from pathlib import Path

import pytest

from corpus_text.errors import InputError
from quality.checks.catalogue import CHECKS
from quality.judging import Attempt, Evidence, Rules, decide, examine, judge

LINE = "You must notify the department within 30 days of any change of address."
GOOD = "You must tell the department within 30 days if you move."
HARD = "Notwithstanding the foregoing, the lessee shall indemnify the lessor against liabilities."
EASY = "Stop at the red light and wait there."


def alone(attempt, original=LINE, **rules):
    return judge([(original, [attempt])], Rules(**rules))[0][0]


def checks(judgement):
    return [finding.check for finding in judgement.findings]


def test_a_faithful_simpler_answer_is_accepted():
    judgement = alone(Attempt(GOOD, confidence=4, seconds=30, typed=len(GOOD)))
    assert (judgement.verdict, judgement.findings) == ("accepted", ())


@pytest.mark.parametrize(("text", "check"), [("", "empty"), ("asdf qwrt zxcv", "garbage")])
def test_empty_and_garbage_answers_are_excluded(text, check):
    judgement = alone(Attempt(text))
    assert (judgement.verdict, checks(judgement), judgement.meaning) == ("excluded", [check], 0)


def test_a_changed_fact_is_held_unless_the_rules_say_otherwise():
    attempt = Attempt(GOOD.replace("30", "60"))
    assert alone(attempt).verdict == "held"
    lenient = alone(attempt, hold_changed_facts=False)
    assert (lenient.verdict, checks(lenient)) == ("accepted", ["changed_number"])


def test_already_simple_is_honest_on_an_easy_line_but_not_on_a_hard_one():
    attempt = Attempt("", already_simple=True)
    assert alone(attempt, EASY).verdict == "accepted"
    assert checks(alone(attempt, HARD)) == ["too_near"]


def test_already_simple_is_held_on_an_ordinary_line_of_a_lease():
    line = "Landlord may enter the unit without notice in the event of an emergency."
    assert checks(alone(Attempt("", already_simple=True), line)) == ["too_near"]


def test_already_simple_is_held_once_most_peers_have_improved_the_line():
    line = "You are required to report any change in income."
    left = Attempt("", already_simple=True)
    better = [Attempt(f"You must tell us if your {word} changes.") for word in ("pay", "income")]

    def verdict_beside(peers):
        return judge([(line, [left, *peers])], Rules())[0][0].verdict

    assert verdict_beside(better) == "held"
    assert verdict_beside(better[:1]) == verdict_beside([*better, left]) == "accepted"


def test_a_token_edit_is_too_near_but_one_easier_word_or_a_split_is_not():
    line = (
        "The office will send a letter to your home to explain the decision and your rights, "
        "and it will commence a review of your case as part of the same process."
    )
    assert checks(alone(Attempt(line[:-1]), line)) == ["too_near"]
    assert checks(alone(Attempt(line.replace("commence", "start")), line)) == []
    assert checks(alone(Attempt(line.replace(", and it", ". It")), line)) == []


def test_an_unrelated_answer_is_too_far():
    assert "too_far" in checks(alone(Attempt("My cat likes to sleep on a warm bed."), HARD))


def test_clauses_that_changed_places_and_plainer_verbs_are_not_too_far(with_model):
    for line, answer in (
        (
            "Any overpayment must be repaid in full.",
            "If we paid you too much, you have to pay it all back.",
        ),
        ("We were unable to verify your identity.", "We could not confirm who you are."),
        ("Call us if the lift is out of order.", "If the lift is out of order, call us."),
    ):
        assert "too_far" not in checks(alone(Attempt(answer), line))


def test_a_low_meaning_score_holds_an_answer():
    assert checks(alone(Attempt(GOOD), min_meaning=0.95)) == ["low_meaning"]


def test_harder_words_are_named():
    judgement = alone(Attempt("Remit your rent expeditiously."), "Pay your rent quickly.")
    assert "expeditiously" in dict(f[::2] for f in judgement.findings)["not_simpler"]


def test_joining_short_sentences_into_a_long_one_is_not_simpler():
    original = "Fill in the form. Sign it at the end. Send it to us. We will write back."
    answer = "Fill in the form, which you sign at the end and then send to us so we can write back."
    assert "not_simpler" in checks(alone(Attempt(answer), original))


def test_low_confidence_is_held():
    assert checks(alone(Attempt(GOOD, confidence=1))) == ["low_confidence"]


def test_time_is_judged_by_the_length_of_the_line_and_can_be_turned_off():
    assert checks(alone(Attempt(GOOD, seconds=3))) == ["too_fast"]
    assert checks(alone(Attempt(GOOD, seconds=3), check_time=False)) == []
    assert checks(alone(Attempt("Stop.", seconds=3), "Stop now.")) == []
    assert checks(alone(Attempt("", already_simple=True, seconds=3), EASY)) == []


def test_text_that_came_without_input_events_is_held():
    text = "When you move to a different home, you must tell the department within 30 days."
    assert checks(alone(Attempt(text, typed=0))) == ["not_typed"]
    assert checks(alone(Attempt(text, typed=30))) == []  # Edited from the original.
    assert checks(alone(Attempt(text, typed=None))) == []


def test_a_worker_who_always_returns_the_original_is_held_once_it_is_sure():
    def after(answers, unchanged):
        attempt = Attempt(EASY, author_answers=answers, author_unchanged=unchanged)
        return checks(alone(attempt, EASY))

    assert after(4, 4) == after(100, 50) == []
    assert after(12, 12) == ["always_unchanged"]


def test_the_same_new_sentence_from_two_workers_is_held_but_the_same_small_edit_is_not():
    def both(text):
        attempts = [Attempt(text, author="a"), Attempt(text, author="b")]
        return [checks(judgement) for judgement in judge([(LINE, attempts)], Rules())[0]]

    invented = "When you move to a new home, you must let the department know within 30 days."
    assert both(invented) == [["same_text"], ["same_text"]]
    assert both(GOOD) == [[], []]


PEERS = [
    Attempt(f"You must {verb} the department within 30 days of any change of address.")
    for verb in ("tell", "call", "phone", "email")
]
ODD = Attempt("New address? Report it. Time limit: 30 days.")


def test_an_outlier_is_held_only_in_a_large_enough_group():
    def found(attempts):
        return ["outlier" in checks(j) for j in judge([(LINE, attempts)], Rules())[0]]

    assert found([*PEERS, ODD]) == [False, False, False, False, True]
    assert found([*PEERS[:2], ODD]) == [False, False, False]
    assert found([*PEERS[:2], Attempt("zzxq"), Attempt(""), ODD])[-1] is False
    assert sum(found([*PEERS * 100, ODD])) == 1


def test_rank_prefers_meaning_simplicity_and_confidence():
    sure = Attempt(GOOD, confidence=5)
    worse = [
        replace(sure, confidence=2),
        replace(sure, text=GOOD.replace("30", "60")),
        replace(sure, text="You must apprise the department within 30 days if you relocate."),
    ]
    assert all(alone(sure).rank > alone(attempt).rank for attempt in worse)


def test_a_real_simplification_ranks_above_the_line_left_as_it_was():
    line = "If too much is withheld, you will generally be due a refund."
    simple = Attempt("If too much is taken out, you will usually get money back.", confidence=3)
    left = Attempt(line, already_simple=True, confidence=5)
    [[first, second]] = judge([(line, [simple, left])], Rules(hard_level=12))

    assert first.verdict == second.verdict == "accepted"
    assert first.rank > second.rank


def test_stored_evidence_gives_the_same_judgements():
    attempts = [*PEERS, ODD, Attempt("zzxq"), Attempt("Apprise them within 60 days.")]
    evidence = examine([(LINE, attempt.text) for attempt in attempts])
    stored = [Evidence.from_json(json.loads(json.dumps(item.to_json()))) for item in evidence]
    assert stored == evidence
    assert decide(LINE, attempts, stored, Rules()) == judge([(LINE, attempts)], Rules())[0]


def test_rules_survive_storage_and_refuse_a_value_out_of_range():
    rules = Rules(outlier_similarity=0.65, check_time=False)
    assert Rules.from_json(json.loads(json.dumps(rules.to_json()))) == rules
    with pytest.raises(InputError, match="“Outlier” must be from 0 to 1, not 50"):
        Rules(outlier_similarity=50)


def test_every_check_has_an_entry_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [check for check in CHECKS if f"| `{check}` |" not in page] == []
