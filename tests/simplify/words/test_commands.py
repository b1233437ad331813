import json

import pytest
from django.core.management import CommandError, call_command

from corpus_text.errors import InputError
from simplify.words.target_rows import read_target_rows


def test_substitutes_prints_a_row_for_each_word_and_keeps_to_the_list(corpus, tmp_path):
    (tmp_path / "in.tsv").write_text(
        "Sentence\tWord\nShe purchased a car.\tpurchased\nIt is a zzyzx.\tzzyzx\n"
    )
    (tmp_path / "list.txt").write_text("buy\ncar\n")

    result = corpus("substitutes", "in.tsv", "--vocabulary", "list.txt")

    assert result.stdout == "She purchased a car.\tpurchased\tbought\nIt is a zzyzx.\tzzyzx\n"


def test_substitutes_can_keep_to_the_likely_words(tmp_path, capsys):
    (path := tmp_path / "in.tsv").write_text("They utilize a stout rope.\tutilize\n")

    call_command("substitutes", path, likely=True)
    assert capsys.readouterr().out == "They utilize a stout rope.\tutilize\tuse\n"
    call_command("substitutes", path)
    assert capsys.readouterr().out.startswith("They utilize a stout rope.\tutilize\tuse\t")


def test_marks_around_a_whole_sentence_do_not_make_it_a_quotation(tmp_path, capsys):
    (path := tmp_path / "in.tsv").write_text('"Today, she purchased a car."\tpurchased\n')

    call_command("substitutes", path)

    assert capsys.readouterr().out.split("\t")[2].strip() == "bought"


def test_substitutes_says_so_if_it_cannot_fetch_its_models(corpus, tmp_path):
    (tmp_path / "in.tsv").write_text("She purchased a car.\tpurchased\n")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "CORPUS_MODELS": ""}

    result = corpus("substitutes", "in.tsv", CORPUS_MODELS_DIR=str(tmp_path), **offline)

    assert "is not installed" in result.stderr
    assert result.stdout.strip().split("\t")[2] == "bought"


def test_the_word_is_found_whole_and_a_first_row_is_not_mistaken_for_a_header():
    [row] = read_target_rows(b"A password is one word.\tword\n", "in.tsv")

    assert row.target.start == len("A password is one ")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Pay it.\tPay\nPay it.\tremit\n", "in.tsv, row 2: “remit” is not in the sentence"),
        (b"Pay it.\tPay\nPay it.\n", "in.tsv, row 2 needs a sentence, a tab and a word"),
        (b"", "in.tsv has no rows"),
    ],
)
def test_a_faulty_row_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read_target_rows(data, "in.tsv")


def test_the_ranker_is_fitted_from_peoples_answers(tmp_path):
    (tmp_path / "in.tsv").write_text("She purchased a car.\tpurchased\tbought\tbought\tgot\n" * 5)

    call_command("fit_word_ranker", tmp_path / "in.tsv", output=tmp_path / "out.json")

    assert json.loads((tmp_path / "out.json").read_text())["default"]["frequency"] > 0


def test_building_the_tables_names_the_missing_wordnet_file(tmp_path):
    with pytest.raises(CommandError, match=r"data\.noun: there is no such file"):
        call_command("build_word_tables", wordnet=tmp_path, output=tmp_path)
