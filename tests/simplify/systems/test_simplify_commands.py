import pytest
from django.core.management import CommandError, call_command

from tests.corpus_text.test_tracking import field, marked, p, texts, word_file
from tests.simplify.systems.pairs import LINE, write_pairs

HARD = "You must notify us prior to the move; we will send a form."
PLAIN = "You must tell us before the move. We will send a form."


@pytest.fixture
def run(capsys):
    def run(*args):
        call_command(*map(str, args))
        return capsys.readouterr()

    return run


def test_the_default_needs_no_training_and_writes_nothing(corpus, tmp_path):
    (tmp_path / "in.txt").write_bytes(f"{HARD}\r\n\r\nPay $5.\r\n{HARD}".encode("utf-16"))
    assert corpus("simplify", "in.txt", "--lines").stdout == f"{PLAIN}\n\nPay $5.\n{PLAIN}\n"
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]


def test_a_heading_keeps_its_words_because_other_lines_refer_to_it(run, tmp_path):
    (tmp_path / "in.md").write_text(f"# Steps prior to the move\n\n{HARD} Thank you.")
    lines = run("simplify", tmp_path / "in.md").out.splitlines()
    assert lines == ["Steps prior to the move", PLAIN, "Thank you."]


def test_the_default_says_when_it_lacks_its_models(run, tmp_path):
    (tmp_path / "in.txt").write_text(HARD)
    assert "Models are off" in run("simplify", tmp_path / "in.txt").err


def test_a_word_file_comes_back_with_tracked_changes_and_misses_are_named(run, tmp_path):
    given, new = tmp_path / "in.docx", tmp_path / "new.docx"
    given.write_bytes(
        word_file(p("Call us prior to the move."), p("Pay ", field("REF a", "prior to noon"), "."))
    )
    said = run("simplify", given, "--tracked", new)
    assert marked(new.read_bytes(), "ins") == ["before"]
    assert texts(new.read_bytes()) == ["Call us before the move.", "Pay prior to noon."]
    assert "Line 2 is not changed" in said.err and "Pay before noon." in said.err
    with pytest.raises(CommandError, match="already exists"):
        run("simplify", given, "--tracked", given)


def test_a_simplifier_is_trained_on_parallel_files_and_then_found(run, tmp_path):
    (tmp_path / "in.txt").write_text(LINE)
    simplify = ("simplify", tmp_path / "in.txt", "--system", "phrase")
    with pytest.raises(CommandError, match="corpus train_simplifier phrase"):
        run(*simplify)
    training = run("train_simplifier", "phrase", "--pairs", *write_pairs(tmp_path))
    assert "Extracting phrases" in training.err
    assert training.out.strip() == str(tmp_path / "simplifiers" / "phrase.json.gz")
    assert "copy" not in run(*simplify).out
    with pytest.raises(CommandError, match="has not been trained"):
        run(*simplify, "--models", tmp_path / "elsewhere")


def test_failed_training_keeps_the_earlier_model(run, tmp_path):
    originals, simple = write_pairs(tmp_path)
    run("train_simplifier", "phrase", "--pairs", originals, simple)
    model = tmp_path / "simplifiers" / "phrase.json.gz"
    before = model.read_bytes()
    simple.write_text("One line.")
    for files, message in [
        ([originals, simple], "simple.txt has 1 lines"),
        ([originals, originals], "nothing to learn from"),
        ([originals], "nothing to pair with"),
    ]:
        with pytest.raises(CommandError, match=message):
            run("train_simplifier", "phrase", "--pairs", *files)
    assert model.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--system", "tree"], "needs the parser"),
        (["--system", "llm"], "CORPUS_LLM_URL"),
        (["--level", "5"], "cannot aim at a level"),
    ],
)
def test_a_simplifier_that_cannot_run_says_why(run, tmp_path, options, message):
    (tmp_path / "in.txt").write_text(LINE)
    with pytest.raises(CommandError, match=message):
        run("simplify", tmp_path / "in.txt", *options)
