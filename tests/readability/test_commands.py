import csv
import json
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command

from corpus_text.errors import InputError
from readability.management.commands import fit_readability, readability
from readability.scoring import MEASURES, line_levels, score_text, signature
from readability.word_difficulty import word_difficulty
from tests.readability.samples import LEGAL, PLAIN

EASY = [" ".join(texts) for texts in permutations(PLAIN, 3)][::8]
HARD = [" ".join(texts) for texts in permutations(LEGAL, 2)]


def run(command, *arguments):
    output = StringIO()
    call_command(command.Command(), *map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def write_table(path, rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return write(path, text.getvalue())


def test_each_file_gets_a_json_line_and_a_missing_one_is_named(corpus, tmp_path):
    write(tmp_path / "plain.txt", " ".join(PLAIN))
    write(tmp_path / "legal.txt", " ".join(LEGAL))

    result = corpus("readability", "plain.txt", "gone.txt", "legal.txt", "--json")

    plain, legal = map(json.loads, result.stdout.splitlines())
    assert (plain["file"], plain["sentences"], plain["signature"]) == ("plain.txt", 6, signature())
    assert set(MEASURES) <= set(plain)
    assert plain["level"] < legal["level"]
    assert result.returncode == 1
    assert "gone.txt" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["legal.txt", "plain.txt"]


def test_lines_are_taken_as_given_and_each_can_be_shown(tmp_path):
    texts = [" ".join(PLAIN[:2]), LEGAL[0]]
    path = write(tmp_path / "lines.txt", "\n".join(texts))

    result = json.loads(run(readability, path, "--lines", "--per-line", "--json"))

    assert [line["text"] for line in result["lines"]] == texts
    plain, legal = (line["level"] for line in result["lines"])
    assert plain < legal
    assert (plain + legal) / 2 == pytest.approx(result["level"], abs=0.02)


def test_the_table_gives_grades_or_says_why_not(tmp_path):
    graded = run(readability, write(tmp_path / "a.txt", " ".join(PLAIN)), "--per-line")
    short = run(readability, write(tmp_path / "b.txt", "Sign here."))

    assert "Flesch-Kincaid" in graded
    assert PLAIN[0] in graded
    assert "Too short to grade" in short


def test_an_operators_grades_set_the_scale_and_change_the_signature(tmp_path, monkeypatch):
    rows = [("Grade", "Text"), *((8, text) for text in EASY), *((16, text) for text in HARD)]
    shipped, lines = signature(), line_levels(PLAIN)

    run(fit_readability, write_table(tmp_path / "graded.csv", rows), "--output", tmp_path / "own")
    monkeypatch.setenv("CORPUS_READABILITY_MODEL", str(tmp_path / "own"))

    assert score_text(" ".join(PLAIN)).level == pytest.approx(8, abs=1)
    assert score_text(" ".join(LEGAL)).level == pytest.approx(16, abs=1)
    assert line_levels(PLAIN) == lines
    assert signature() != shipped


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(EASY[0], "easy")], "row 2: the grade “easy”"),
        ([(EASY[0], 3), (HARD[0], 12)], "fitting needs 20"),
        ([(text, 5) for text in EASY + HARD], "the same grade"),
    ],
)
def test_a_table_that_cannot_be_fitted_is_refused(tmp_path, rows, message):
    table = write_table(tmp_path / "graded.csv", [("text", "grade"), *rows])
    with pytest.raises(CommandError, match=message):
        run(fit_readability, table, "--output", tmp_path / "own")
    assert not (tmp_path / "own").exists()


@pytest.mark.parametrize("files", [[], ["lexicon.npz", "levels.npz"]])
def test_a_missing_or_damaged_model_is_named(tmp_path, monkeypatch, files):
    for name in files:
        write(tmp_path / name, "junk")
    monkeypatch.setenv("CORPUS_READABILITY_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="no usable readability model"):
        score_text(EASY[0])


def test_a_whole_model_is_fitted_from_a_folder_of_data_sets(tmp_path, monkeypatch):
    data, words = tmp_path / "data", ["house", "water", "policy", "economic"]
    excerpts = [*((1, text) for text in EASY), *((-2, text) for text in HARD)]
    write_table(data / "clear/clear.csv", [("BT_easiness", "Excerpt"), *excerpts])
    sentences = [*((text, 1, 2) for text in PLAIN), *((text, 5, 5) for text in LEGAL)]
    write_table(data / "cefr-sp/CEFR-SP_Wikiauto_train.txt", sentences, "\t")
    rated = [(word, word_difficulty(word)) for word in words]
    write_table(data / "complex-lcp/train/lcp_single_train.tsv", [("token", "c"), *rated], "\t")
    write_table(data / "word-complexity-lexicon/lexicon.tsv", rated, "\t")
    for name in ("cefrj-vocabulary-profile-1.5", "octanove-vocabulary-profile-c1c2-1.0"):
        write(data / f"cefrj/{name}.csv", "headword,CEFR\nhouse,A1\n")
    versions = data / "onestopenglish/Texts-SeparatedByReadingLevel"
    for level, text in [("Ele", EASY[0]), ("Int", f"{EASY[0]} {HARD[0]}"), ("Adv", HARD[0])]:
        write(versions / f"{level}-Txt/Rent-{level.lower()}.txt", text)

    run(fit_readability, data, "--output", tmp_path / "model", "--words", 1000)
    monkeypatch.setenv("CORPUS_READABILITY_MODEL", str(tmp_path / "model"))

    assert score_text(EASY[1]).level == pytest.approx(3, abs=1.5)
    assert score_text(HARD[1]).level == pytest.approx(12, abs=1.5)
    assert max(line_levels(PLAIN)) < min(line_levels(LEGAL))


def test_a_hard_line_is_told_why_and_what_to_do(tmp_path):
    hard = (
        "The lessee shall be notified of any determination concerning the termination or "
        "modification of the lease by the office of the manager of the building in writing."
    )
    path = write(tmp_path / "a.txt", f"We will call you.\n{hard}")

    easy, found = json.loads(run(readability, path, "--lines", "--per-line", "--json"))["lines"]

    assert easy["advice"] == []
    for said in ("27 words", "“lessee”", "“termination”", "“be notified”", "“must”"):
        assert said in " ".join(found["advice"])
        assert said in run(readability, path, "--lines")
