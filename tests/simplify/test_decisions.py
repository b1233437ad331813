import json

import pytest
from django.core.management import CommandError, call_command

from corpus_text.errors import InputError
from simplify.decisions.examples import delete_examples, split_examples
from simplify.decisions.features import NAMES, extract_features
from simplify.decisions.model import SHIPPED_MODEL, predict
from simplify.management.commands.train_decisions import Command

SHORT = "Rent is due on Monday."
LONG = (
    "The landlord, who lives in Leeds, repaired the roof of the building in March, and the tenants "
    "paid for the new windows, which the council had approved after a long public inquiry."
)


def write(path, lines):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def test_there_are_no_predictions_without_a_parser():
    assert predict([LONG]) is None


def test_a_long_compound_sentence_is_a_likelier_split(with_parser):
    short, long, blank = predict([SHORT, LONG, ""])

    assert short.split < 0.2 < 0.5 < long.split < 1
    assert blank == (0, 0)
    assert predict([]) == []


def test_position_counts_only_when_it_is_given(with_parser):
    first, *_, last = predict([SHORT] * 30)
    opening, late = predict([SHORT] * 2, positions=[0, 5000])

    assert first == pytest.approx(last)
    assert opening.delete < first.delete < late.delete


def test_features_come_from_universal_tags_in_any_language(with_parser):
    import spacy

    class Tagged:
        def pipe(self, texts, **options):
            yield spacy.tokens.Doc(
                spacy.blank("es").vocab,
                words=["Quiero", "que", "firmes", "el", "contrato", "nuevo", "."],
                pos=["VERB", "SCONJ", "VERB", "DET", "NOUN", "ADJ", "PUNCT"],
                morphs=["Mood=Ind|VerbForm=Fin", "", "Mood=Sub|VerbForm=Fin", "", "", "", ""],
                heads=[0, 2, 0, 4, 2, 4, 0],
                deps=["ROOT", "mark", "ccomp", "det", "obj", "amod", "punct"],
            )

    [row] = extract_features(Tagged(), ["Quiero que firmes el contrato nuevo."], [3])

    assert len(NAMES) == 24
    assert {name: count for name, count in zip(NAMES, row, strict=True) if count} == {
        **dict.fromkeys(["ind", "sub", "adj", "det", "n", "cs", "prem", "postm", "nh", "punc"], 1),
        "v": 2,
        "main": 2,
        "sent": 3,
        "char": 38,
        "words": 6,
    }


def test_most_versions_decide_a_split_and_reduced_lines_have_no_class():
    originals = ["Pay now and keep the receipt.", SHORT, LONG]
    split = ["Pay now. Keep the receipt.", "Rent is due. Pay on Monday.", "The roof was fixed."]
    mixed = [split[0], SHORT, ""]

    examples = split_examples(originals, [split, mixed, [*originals[:2], ""]])

    assert [(one.text, one.label) for one in examples] == [(originals[0], True), (SHORT, False)]


def test_a_blank_original_line_starts_a_new_document():
    examples = delete_examples(["One.", "Two.", "", "Three."], [["One.", "", "", "Three."]])

    assert [example[1:] for example in examples] == [(0, 0, False), (0, 1, True), (1, 0, False)]


def test_a_trained_model_follows_its_own_editors(with_parser, tmp_path, monkeypatch):
    """These editors split short sentences and delete long ones, unlike the shipped model's."""
    original = write(tmp_path / "original", [SHORT, LONG] * 10)
    split = write(tmp_path / "split", ["Rent is due. Pay on Monday.", LONG] * 10)
    cut = write(tmp_path / "cut", [SHORT, ""] * 10)
    model = tmp_path / "model.json"

    call_command(
        Command(), "--splits", original, split, "--deletions", original, cut, "--output", model
    )
    monkeypatch.setenv("CORPUS_DECISION_MODEL", str(model))
    short, long = predict([SHORT, LONG])

    assert short.split > 0.5 > long.split
    assert long.delete > 0.5 > short.delete


def test_a_decision_with_no_files_keeps_the_shipped_weights(with_parser, tmp_path):
    original = write(tmp_path / "original", [SHORT, LONG] * 10)
    cut = write(tmp_path / "cut", [SHORT, ""] * 10)

    call_command(Command(), "--deletions", original, cut, "--output", tmp_path / "model.json")

    saved, shipped = (
        json.loads(path.read_text()) for path in (tmp_path / "model.json", SHIPPED_MODEL)
    )
    assert saved["split"] == shipped["split"]
    assert saved["delete"] != shipped["delete"]


@pytest.mark.parametrize(
    ("simplified", "output", "message"),
    [
        ([SHORT] * 19, "model.json", "has 20 lines and .* has 19"),
        ([SHORT] * 20, "model.json", "0 lines were split and 20 were not"),
        ([SHORT] * 20, "original", "one of the files to learn from"),
        ([SHORT, "Rent is due. Pay on Monday."] * 10, "model.json", "corpus fetch_models"),
    ],
)
def test_training_says_what_is_wrong(tmp_path, simplified, output, message):
    files = write(tmp_path / "original", [SHORT] * 20), write(tmp_path / "simple", simplified)

    with pytest.raises(CommandError, match=message):
        call_command(Command(), "--splits", *files, "--output", tmp_path / output)

    assert not (tmp_path / "model.json").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"split": {"weights": {}}}'])
def test_a_file_that_is_no_model_is_named(with_parser, tmp_path, monkeypatch, text):
    monkeypatch.setenv("CORPUS_DECISION_MODEL", write(tmp_path / "other.json", [text]))

    with pytest.raises(InputError, match=r"other\.json is not a model"):
        predict([SHORT])
