import io
import json
import re

import pytest
import sacrebleu
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.errors import InputError
from evaluation.bleu import bleu_counts
from evaluation.metrics import COLUMNS, METRICS
from evaluation.scoring import (
    Statistics,
    compare,
    hold_out_references,
    intervals,
    line_sari,
    measure,
    scores,
)

ORIGINALS = [
    "Applicants must submit the completed form within 30 days.",
    "The tenant shall remit payment monthly, and the landlord shall issue a receipt.",
    "Smoking is prohibited in all communal areas of the building.",
    "Retain this notice for your records.",
]
OUTPUTS = [
    "Applicants must send the form within 60 days.",
    "The tenant must pay monthly. The landlord must give a receipt.",
    "smoking is prohibited in all communal areas of the building .",
    "Keep this notice for your records.",
]
FIRST = [
    "You must send the form within 30 days.",
    "The tenant must pay each month. The landlord must give a receipt.",
    "Do not smoke in shared areas of the building.",
    "Keep this notice.",
]
SECOND = ["Send the completed form in 30 days.", "", "No smoking in shared areas.", ""]
REFERENCES = list(zip(FIRST, SECOND, strict=True))


@pytest.fixture
def statistics():
    return measure(ORIGINALS, OUTPUTS, REFERENCES)


def test_sari_agrees_with_its_definition_on_a_worked_line():
    found = scores(measure(["a b c"], ["a b x"], [["a b x", "a y"]]))
    # Added: x of {x, y}; "b x" of {"b x", "a y"}; "a b x". No text has four words.
    assert found["sari_add"] == pytest.approx(100 * (2 / 3 + 2 / 3 + 1) / 4)
    # Kept: a and b, where the references keep a and half of b; "a b", which half keep.
    assert found["sari_keep"] == pytest.approx(100 * (3 / 3.5 + 1 / 1.5) / 4)
    # Deleted: c, where the references delete c and half of b; likewise "b c"; "a b c".
    assert found["sari_delete"] == pytest.approx(100 * (2 / 2.5 + 2 / 2.5 + 1) / 4)
    parts = [found[f"sari_{part}"] for part in ("add", "keep", "delete")]
    assert found["sari"] == pytest.approx(sum(parts) / 3)


def test_only_the_legacy_variant_sees_case_and_untokenised_originals():
    def sari(original, output, legacy):
        found = measure([original], [output], [["pay the rent now ."]], legacy=legacy)
        return scores(found)["sari"]

    tidy = ("remit the rent now .", "pay the rent now .")
    raw = ("Remit the rent now.", "Pay the rent now.")
    assert sari(*tidy, False) == sari(*raw, False) == sari(*tidy, True) > sari(*raw, True)


def test_bleu_is_sacrebleus(statistics):
    expected = sacrebleu.corpus_bleu(OUTPUTS, [FIRST, [text or None for text in SECOND]])
    assert scores(statistics)["bleu"] == pytest.approx(expected.score)


PIECES = ["a", "A", "é", "1", " ", " ", " a ", ".", ",", "-", "$", "'", "&amp;", "<skipped>"]
AWKWARD_TEXT = st.lists(st.sampled_from(PIECES), min_size=8, max_size=30).map("".join)


@given(AWKWARD_TEXT, st.lists(AWKWARD_TEXT, min_size=1, max_size=4))
def test_any_line_has_the_counts_that_sacrebleu_gives_it(output, references):
    expected = []
    for lowercase in (False, True):
        score = sacrebleu.sentence_bleu(output, references, lowercase=lowercase)
        expected += [*score.counts, *score.totals, score.sys_len, score.ref_len]
    assert bleu_counts(output, references) == expected


def test_a_line_weighs_no_more_for_having_more_references():
    once = [[text] for text in FIRST]
    uneven = [[FIRST[0]] * 5, *([text, " "] for text in FIRST[1:])]
    assert scores(measure(ORIGINALS, OUTPUTS, uneven)) == scores(measure(ORIGINALS, OUTPUTS, once))


def test_splits_copies_and_harmful_edits_are_counted_per_line(statistics):
    assert statistics.column("splits") == [0, 1, 0, 0]
    assert statistics.column("copies") == [0, 0, 1, 0]
    assert statistics.column("harmful_edits") == [1, 0, 0, 0]
    assert scores(statistics)["harmful_edits"] == 0.25
    assert scores(statistics)["flesch_kincaid_change"] < 0


def test_harmful_edits_counts_a_wrong_word_and_not_a_free_rewrite(with_model):
    originals = ["Do not consume this product if you are pregnant."] * 2
    outputs = ["Do not consume this product if you are tired.", "If you're pregnant, don't eat it."]
    assert measure(originals, outputs, [[], []]).column("harmful_edits") == [1, 0]


def test_copying_the_input_changes_nothing():
    found = scores(measure(ORIGINALS, ORIGINALS, REFERENCES))
    assert found["copies"] == found["compression"] == 1
    unchanged = ("sari_add", "sari_delete", "flesch_kincaid_change", "level_change", "splits")
    assert [found[name] for name in unchanged] == [0] * 5


def test_a_score_with_nothing_to_rest_on_is_none(statistics):
    found = scores(measure(ORIGINALS, [""] * 4, [[]] * 4))
    assert (found["sari"], found["flesch_kincaid"], found["deletions"]) == (None, None, 1)
    assert set(scores(statistics.subset([])).values()) == {None}
    assert intervals(statistics.subset([])) == intervals(statistics.subset([0])) == {}


def test_stored_statistics_give_the_scores_of_any_subset(statistics):
    stored = Statistics.from_json(json.loads(json.dumps(statistics.to_json())))
    alone = scores(measure(ORIGINALS[1:2], OUTPUTS[1:2], REFERENCES[1:2]))
    assert scores(stored.subset([1])) == pytest.approx(alone)
    assert line_sari(stored)[1] == alone["sari"]


def test_intervals_repeat_hold_the_score_and_narrow_with_more_lines(statistics):
    few, many = intervals(statistics), intervals(statistics.subset([0, 1, 2, 3] * 25))
    assert few == intervals(statistics)
    assert set(few) == set(METRICS)
    ends = [few["sari"][0], many["sari"][0], scores(statistics)["sari"]]
    ends += [many["sari"][1], few["sari"][1]]
    assert ends == sorted(set(ends))


def test_the_paired_test_tells_a_real_difference_from_none(statistics):
    many = [0, 1, 2, 3] * 10
    copying = measure(ORIGINALS, ORIGINALS, REFERENCES)
    better = compare(statistics.subset(many), copying.subset(many))["sari"]
    assert 0 < better.low < better.difference < better.high
    assert better.p_value < 0.01
    assert compare(statistics, statistics)["sari"] == (0, 0, 0, 1)
    with pytest.raises(InputError, match="different lines"):
        compare(statistics, copying.subset([0, 1]))


def test_no_reference_is_scored_against_itself():
    outputs, rest = hold_out_references([["a", "b"], ["c", "", "d"], ["e"], []])
    assert (outputs, rest) == (["a", "d", "e", ""], [["b"], ["c"], [], []])


def test_a_wrong_number_of_outputs_is_refused():
    with pytest.raises(InputError, match="4 original lines and 3 outputs"):
        measure(ORIGINALS, OUTPUTS[:3], REFERENCES)


EVALUATE = ["evaluate", "--originals", "in", "--references", "r1", "r2"]


@pytest.fixture
def write_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**changed):
        files = {"in": ORIGINALS, "out": OUTPUTS, "r1": FIRST, "r2": SECOND} | changed
        for name, lines in files.items():
            (tmp_path / name).write_text("\r\n".join(lines) + "\r\n\r\n", "utf-8-sig")

    return write


def evaluate(*options):
    printed, warned = io.StringIO(), io.StringIO()
    call_command(*EVALUATE, *options, stdout=printed, stderr=warned)
    return printed.getvalue(), warned.getvalue()


def test_the_command_prints_scores_intervals_and_a_paired_test(corpus, write_files, statistics):
    write_files()
    result = json.loads(corpus(*EVALUATE, "--outputs", "out", "--compare", "in", "--json").stdout)
    assert {name: result[name] for name in METRICS} == scores(statistics)
    assert result["intervals"]["bleu"] == list(intervals(statistics)["bleu"])
    assert result["comparison"]["sari"]["difference"] > 0
    assert "nrefs:var|sari:default" in result["signature"]


def test_one_line_has_scores_and_no_interval(write_files):
    write_files(**{"in": ORIGINALS[:1], "out": OUTPUTS[:1], "r1": FIRST[:1], "r2": SECOND[:1]})
    printed, _ = evaluate("--outputs", "out")
    assert re.search(r"SARI +\d+\.\d+ +-\n", printed)


def test_the_command_scores_the_references_against_each_other(write_files):
    write_files()
    printed, warned = evaluate("--leave-one-out", "--legacy")
    assert printed.splitlines()[1].startswith("SARI")
    assert "sari:legacy" in printed
    assert "left out of SARI and BLEU: 2" in warned


def test_people_are_compared_with_a_system_on_the_lines_that_they_rewrote(write_files):
    write_files(r1=[FIRST[0], "", *FIRST[2:]])
    result = json.loads(evaluate("--leave-one-out", "--compare", "out", "--json")[0])
    assert (result["lines"], result["deletions"]) == (3, 0)
    assert "sari" in result["comparison"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"out": [*OUTPUTS, "More."]}, "out has 5 lines, but the originals have 4"),
        ({"in": ["", *ORIGINALS[1:]]}, "r1, line 1 has text"),
    ],
)
def test_the_command_refuses_lines_that_may_have_shifted(write_files, capsys, files, message):
    write_files(**files)
    with pytest.raises(CommandError, match=message):
        call_command(*EVALUATE, "--outputs", "out")
    assert capsys.readouterr().out == ""


def test_simplicity_rewards_an_easier_line_and_ignores_a_deleted_one():
    hard, easy = "Remit the requisite remuneration forthwith.", "Pay the money now."

    def simplicity(originals, outputs):
        return scores(measure(originals, outputs, [[] for _ in originals]))["simplicity"]

    assert simplicity([hard], [easy]) > simplicity([hard], [hard]) == 0 > simplicity([easy], [hard])
    assert simplicity([hard, hard], [easy, ""]) == simplicity([hard], [easy])
    assert simplicity([hard], [""]) is None


def test_rows_that_were_stored_before_simplicity_still_give_their_scores():
    now = measure(["Remit the fee."], ["Pay the fee."], [["Pay the fee."]])
    old = [n for name, n in zip(COLUMNS, now.rows[0], strict=True) if "simplicity" not in name]
    read = Statistics.from_json({"rows": [old], "signature": "metrics:1"})
    assert scores(read) == scores(now) | {"simplicity": None}
