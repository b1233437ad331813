import json

import pytest
from django.core.management import call_command

from quality.checks.meaning import ENTAILMENT_MODEL, meaning_signature
from quality.judging import Attempt, Rules, examine, judge

ORIGINAL = "You must notify the department within 30 days of any change of address."
FAITHFUL = "You must tell the department within 30 days if your address changes."


def test_a_faithful_rewrite_scores_above_a_harmful_or_unrelated_one():
    rewrites = [ORIGINAL, FAITHFUL, ORIGINAL.replace("30", "60"), "Cats sleep a lot.", ""]
    found = examine([(ORIGINAL, rewrite) for rewrite in rewrites])
    same, faithful, harmful, unrelated, empty = (evidence.meaning.score for evidence in found)
    assert same == 1 > faithful > max(harmful, unrelated)
    assert min(harmful, unrelated) > empty == 0


def test_the_signature_says_that_no_model_was_used():
    assert meaning_signature().startswith("meaning:words|")


def test_the_model_holds_a_contradiction_that_no_rule_knows(with_transformer):
    original = "The novel received favorable reviews in several major newspapers."
    answers = [Attempt(original.replace("favorable", word)) for word in ("terrible", "good")]
    assert judge([(original, answers)], Rules())[0][0].verdict == "accepted"

    with_transformer(ENTAILMENT_MODEL)
    [[harmful, faithful]] = judge([(original, answers)], Rules())

    assert "contradiction" in [finding.check for finding in harmful.findings]
    assert faithful.verdict == "accepted"
    assert faithful.meaning > harmful.meaning
    assert meaning_signature().startswith("meaning:entailment")


@pytest.fixture
def rated_sets(tmp_path):
    """Twenty lines, each with a good rewrite and with a bad one that keeps two words."""
    lines = [
        f"The clerk at desk {n} checks every form and files it the same day." for n in range(20)
    ]
    rows = [(line, line.replace("every", "each"), True) for line in lines]
    rows += [(line, "The clerk.", False) for line in lines]
    files = {
        "simplicity-da/simplicity_DA.csv": "orig_sent,simp_sent,meaning\n"
        + "".join(f"{a},{b},{90 if good else 10}\n" for a, b, good in rows),
        "qats2016/train.shared-task.tsv": "Original\tSimplified\tM\n"
        + "".join(f"{a}\t{b}\t{'good' if good else 'bad'}\n" for a, b, good in rows),
    }
    for fault in ("Deletion", "Insertion", "Substitution"):
        labelled = [{"Complex": a, "Simplified": b, fault: int(not good)} for a, b, good in rows]
        files[f"factuality/datasets/wikilarge/wikilarge_{fault.lower()}.json"] = json.dumps(
            labelled
        )
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_fitting_learns_from_ratings_and_keeps_the_weights_for_models(rated_sets, capsys):
    call_command("fit_meaning", str(rated_sets), output=rated_sets / "weights.json")

    weights = json.loads((rated_sets / "weights.json").read_text())
    assert weights["words"]["words_kept"] > 0
    assert "follows" in weights["entailment"]
    assert "words, QATS: cross-validated AUC 1.000" in capsys.readouterr().out
