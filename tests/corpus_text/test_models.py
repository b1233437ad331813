import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from corpus_text.errors import ModelUnavailable
from corpus_text.models import store
from corpus_text.models.encoder import encoder
from corpus_text.models.store import ENTAILMENT, fetch_meaning_models, problem
from quality.checks.meaning.entailment import entailment
from quality.judging import examine


@pytest.fixture
def empty_folder(with_model, monkeypatch, tmp_path):
    monkeypatch.setenv("CORPUS_MODELS_DIR", str(tmp_path / "models"))


@pytest.fixture
def hub_is_down(monkeypatch):
    def download(model):
        raise OSError("Connection refused.")

    monkeypatch.setattr(store, "download", download)


def test_the_converted_model_agrees_with_the_published_one(with_model):
    """The expected logits are those of transformers on torch, in float32."""
    pairs = [("A man eats pizza", "A man eats food"), ("A man eats pizza", "Nobody eats")]
    expected = [[-3.79, 3.75, -0.46], [5.01, -2.96, -1.72]]
    assert entailment(pairs) == pytest.approx(np.array(expected), abs=0.25)


def test_a_result_does_not_depend_on_its_batch_and_a_long_text_is_cut(with_model):
    pair = ("Pay the rent.", "You must pay rent.")
    together = entailment([("word " * 2000, "word"), ("Stop and wait for the bus.", "Go."), pair])
    assert together[2] == pytest.approx(entailment([pair])[0], abs=0.1)


def test_a_very_long_pair_is_cut_before_its_pieces_multiply(with_model):
    [pieces] = encoder(ENTAILMENT).run([("word " * 5000,) * 2], lambda t, _: len(t.overflowing))
    assert pieces < 50


def test_two_that_start_together_fetch_once_into_the_named_folder(empty_folder, capsys):
    ENTAILMENT.folder.with_suffix(".partial").mkdir(parents=True)  # A killed process left it.
    with ThreadPoolExecutor(2) as pool:
        for started in [pool.submit(fetch_meaning_models) for _ in range(2)]:
            started.result()

    assert capsys.readouterr().err.count("Fetching the model") == 1
    assert problem() == ""
    assert entailment([("It rains.", "It is dry.")]).argmax() == 0
    shutil.rmtree(ENTAILMENT.folder)


def test_without_the_model_nothing_is_judged_and_everyone_learns_why(
    empty_folder, hub_is_down, tmp_path, capsys
):
    table = tmp_path / "answers.csv"
    table.write_text("original,answer\nRemit the fee.,Pay the fee.\n")
    with pytest.raises(CommandError, match=r"Connection refused.*CORPUS_MODELS_DIR"):
        call_command("check_answers", str(table))
    assert capsys.readouterr().out == ""
    assert "Connection refused" in problem()
    with pytest.raises(ModelUnavailable, match="Connection refused"):
        examine([("Remit the fee.", "Pay the fee.")])

    call_command("check_answers", str(table), "--quick")
    assert "accepted" in capsys.readouterr().out


def test_fetch_models_fails_and_gives_the_cause(empty_folder, hub_is_down, capsys):
    with pytest.raises(CommandError, match="2 of 2 models"):
        call_command("fetch_models", "--required")
    assert "Connection refused" in capsys.readouterr().err


def test_a_damaged_model_says_how_to_mend_it(empty_folder):
    ENTAILMENT.folder.mkdir(parents=True)
    with pytest.raises(ModelUnavailable, match="Delete the folder"):
        encoder(ENTAILMENT)
