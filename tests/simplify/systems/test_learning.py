import gzip
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.errors import InputError
from simplify.baselines.tokens import rewrite
from simplify.runs.for_editor import learned_substitutes
from simplify.systems.folders import default_folder
from simplify.systems.interface import simplify_lines
from simplify.systems.loading import load_simplifier
from simplify.systems.saved import save_model
from simplify.systems.trained import train
from simplify.words.candidates import Target
from simplify.words.edits import Edit
from simplify.words.target_rows import TargetRow
from tests.simplify.systems.pairs import LINE, PEOPLE, THINGS, examples, pairs


def trained(system, rows=None, answers=()):
    path = save_model(train(system, examples(rows), answers), default_folder(), system)
    return load_simplifier(system, path, restricted=False)


def simplify(simplifier, line):
    return next(simplify_lines(simplifier, [line])).text


def test_lexical_applies_a_learned_word_to_a_new_line_and_offers_it_to_the_editor():
    assert learned_substitutes("furnish") == []
    rows = [(f"The {p} has a stout bag.", f"The {p} has a strong bag.") for p in PEOPLE]
    lexical = trained("lexical", rows)
    assert simplify(lexical, "Bring a stout box.") == "Bring a strong box."
    assert learned_substitutes("Stout") == ["strong"]


def test_the_ranker_follows_peoples_answers():
    target = Target("They purchased food.", 5, 14)
    weights = [
        train("lexical", examples(), [TargetRow("purchased", target, Counter([answer]))] * 20)
        for answer in ("bought", "got")
    ]
    assert (
        weights[0].parameters["ranker"]["frequency"] < weights[1].parameters["ranker"]["frequency"]
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a large fee", "a small fee"),
        ("a stout fee", "a slowly fee"),
        ("the fee", "a fee"),
        ("the Harbour fee", "the port fee"),
    ],
    ids=["opposite", "other part of speech", "stop word", "name"],
)
def test_an_accident_of_alignment_is_no_rule(before, after):
    rows = [(f"The {p} paid {before} there.", f"The {p} paid {after} there.") for p in PEOPLE]
    with pytest.raises(InputError, match="teach nothing"):
        train("lexical", examples(rows))


def test_phrase_rewords_and_deletes():
    rows = [
        (
            f"The {p} has quite a few {t}s (see the guide) at home.",
            f"The {p} has many {t}s at home.",
        )
        for p in PEOPLE
        for t in THINGS
    ]
    rows += [(f"The {p} can get hold of a map.", f"The {p} can find a map.") for p in PEOPLE]
    phrase = trained("phrase", rows)
    assert simplify(phrase, "You can get hold of a pen.") == "You can find a pen."
    assert simplify(phrase, "We have pens (blue ones) at work.") == "We have pens at work."


@pytest.mark.parametrize("system", ["lexical", "phrase"])
def test_a_verb_keeps_the_preposition_that_it_needs(system):
    rows = [(f"The {p} may ponder the plan.", f"The {p} may consider the plan.") for p in PEOPLE]
    simplifier = trained(system, rows)
    assert simplify(simplifier, "We may ponder the cost.") == "We may consider the cost."
    assert "consider on" not in simplify(simplifier, "We may ponder on the cost.")


@pytest.mark.parametrize("system", ["tree", "combined"])
def test_a_tree_loses_what_editors_drop_and_keeps_what_they_keep(with_parser, system):
    kept = [(f"The {p} signs the red {t}.",) * 2 for p in PEOPLE for t in THINGS]
    simplifier = trained(system, pairs() + kept)
    line = LINE.replace("card", "blue card")
    assert simplify(simplifier, line) == "The nurse must bring the blue card to the office."


def test_combined_splits_with_a_pronoun_only_where_it_knows_which(with_parser):
    simplifier = trained("combined")
    for line, expected in [
        ("The hall is a building that holds two schools.", "building. It holds two schools."),
        ("Jo Smith is a teacher who runs two schools.", "This teacher runs two schools."),
        ("The hall is not a building that holds two schools.", "building that holds two schools."),
        ("We sell bread as well as milk.", "bread and milk."),
        ("She sings as well as he does.", "as well as he does."),
    ]:
        assert simplify(simplifier, line).endswith(expected)


def test_tree_keeps_the_words_that_hold_a_clause_together(with_parser):
    rows = [
        (f"{opening} the {p} signs the {t} in the hall.", f"The {p} signs the {t}.")
        for opening in ("Below,", "In town,")
        for p in PEOPLE
        for t in THINGS
    ]
    simplifier = trained("tree", rows)
    assert simplify(simplifier, "Below are the forms you need.").startswith("Below are")
    assert "in which" in simplify(simplifier, "We own the hall in which the nurse signs forms.")


def test_tree_moves_an_opening_phrase(with_parser):
    rows = [
        (f"After the {t}, the {p} opens the door.", f"The {p} opens the door after the {t}.")
        for p in PEOPLE
        for t in ("test", "lesson")
    ]
    rows += [(f"In the town, the {p} sells food.",) * 2 for p in PEOPLE]
    moved = simplify(trained("tree", rows), "After the meal, the nurse shuts the gate.")
    assert moved == "The nurse shuts the gate after the meal."


def test_a_deletion_that_loses_a_fact_is_undone():
    line = "The nurse must show the card (within 30 days) to the office."
    [output] = simplify_lines(trained("phrase"), [line])
    assert "30" not in output.unchecked
    assert output.text == line


def test_a_model_is_plain_data_and_the_same_pairs_give_the_same_file(tmp_path):
    first, second = (
        save_model(train("phrase", rows), tmp_path / name, "phrase").read_bytes()
        for name, rows in (("a", examples()), ("b", examples()[::-1]))
    )
    assert first == second
    assert json.loads(gzip.decompress(first))["rules"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"text",
        gzip.compress(b"[]"),
        gzip.compress(b'{"format": 9}'),
        gzip.compress(b"{}")[:-3],
    ],
)
def test_a_damaged_model_says_what_to_do(tmp_path, content):
    (tmp_path / "phrase.json.gz").write_bytes(content)
    with pytest.raises(InputError, match="corpus train_simplifier phrase"):
        load_simplifier("phrase", tmp_path / "phrase.json.gz", restricted=False)


def test_any_line_gives_one_line():
    simplifiers = [trained("phrase"), trained("lexical")]

    @given(st.lists(st.sampled_from([*LINE.split(), *'İß.,;()"“”-', "a", "5"]), max_size=12))
    def check(pieces):
        line = " ".join(pieces)
        for simplifier in simplifiers:
            assert bool(simplify(simplifier, line)) == bool(line)

    check()


@pytest.mark.parametrize(
    ("line", "old", "new", "wanted"),
    [
        ("However, you may go.", "However", "", "You may go."),
        ("Bring a valid ID card or an old bill.", "old", "", "Bring a valid ID card or a bill."),
        ("Pay now, in full.", "in full", "", "Pay now."),
        ("Use the tenants’ door.", "tenants", "renters", "Use the renters’ door."),
        ("Purchase a map.", "Purchase", "buy", "Buy a map."),
        ('He said "go" loudly today.', "loudly", "", 'He said "go" today.'),
        ("Use approx. twenty sheets.", "twenty", "some", "Use approx. some sheets."),
    ],
)
def test_an_edit_leaves_a_tidy_line(line, old, new, wanted):
    start = line.index(old)
    assert rewrite(line, [Edit(start, start + len(old), new)]) == wanted
