import csv
import io

import pytest
from django.core.management import CommandError, call_command

from quality.checks.meaning import PASS_MARK

LINE = "You must notify the department within 30 days."
GOOD = "You must tell the department within 30 days."


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "answers.csv").write_text(text, encoding="utf-8")
        call_command("check_answers", str(tmp_path / "answers.csv"), *options)
        return capsys.readouterr().out

    return run


def rows(output):
    return list(csv.DictReader(io.StringIO(output)))


def test_the_command_keeps_rows_in_order_and_needs_no_database(corpus, tmp_path):
    (tmp_path / "answers.csv").write_text(
        f"id,Original,Answer\n1,{LINE},{GOOD}\n2,Stop here.,Stop here.\n"
        f"3,{LINE},{GOOD.replace('30', '60')}\n4,{LINE},asdf jkl\n5,{LINE},\n"
    )
    result = corpus("check_answers", "answers.csv")

    assert [(row["id"], row["verdict"], row["findings"]) for row in rows(result.stdout)] == [
        ("1", "accepted", ""),
        ("2", "accepted", ""),
        ("3", "held", "changed_number"),
        ("4", "excluded", "garbage"),
        ("5", "excluded", "empty"),
    ]
    assert result.stdout.startswith("id,Original,Answer,verdict,findings,meaning,rank\n")
    assert [path.name for path in tmp_path.iterdir()] == ["answers.csv"]


@pytest.mark.parametrize(
    ("confidence", "seconds", "findings"),
    [
        ("4", "30", ""),
        ("", "NA", ""),
        ("1.0", "0:45", "low_confidence"),
        ("Not at all", "1,200", "low_confidence"),
        ("5", "1,5", "too_fast"),
    ],
)
def test_confidence_and_seconds_are_read_as_people_write_them(check, confidence, seconds, findings):
    output = check(f"original;answer;confidence;seconds\n{LINE};{GOOD};{confidence};{seconds}\n")
    assert rows(output)[0]["findings"] == findings


def test_the_default_install_uses_the_model_and_quick_says_that_it_does_not(
    with_model, tmp_path, capsys
):
    line = "Do not take this medicine if you are pregnant."
    table = tmp_path / "answers.csv"
    table.write_text(f"original,answer\n{line},{line.replace('pregnant', 'tired')}\n")

    call_command("check_answers", str(table), "--quick")
    quick = capsys.readouterr()
    call_command("check_answers", str(table))
    full = capsys.readouterr()

    assert float(rows(quick.out)[0]["meaning"]) > PASS_MARK and "meaning:rules|" in quick.err
    assert float(rows(full.out)[0]["meaning"]) < PASS_MARK and "meaning:nli-" in full.err


def test_the_rank_follows_the_target_level(check):
    hard = "The lessee shall remit the outstanding balance prior to the expiration of the lease."
    middling = "The lessee shall pay the outstanding balance before the end of the lease."
    plain = "You must pay all the money that you still owe before the end of the lease."
    table = f"original,answer\n{hard},{middling}\n{hard},{plain}\n"

    def lead(*options):
        first, second = (float(row["rank"]) for row in rows(check(table, *options)))
        return second - first

    assert lead("--target-level", "4") > lead() > lead("--target-level", "14")


def test_a_worker_who_changes_nothing_is_found(check):
    lines = "".join(f"Stop at gate {n}.,Stop at gate {n}.,w1\n" for n in range(12))
    found = {row["findings"] for row in rows(check(f"original,answer,worker\n{lines}"))}
    assert found == {"always_unchanged"}


def test_checking_the_output_again_gives_the_same_table(check):
    once = check(f"original,answer\n{LINE},Tell us within 60 days.\n", "--explain")
    assert "“60 days”" in rows(once)[0]["messages"]
    assert check(once, "--explain") == once


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"original,rewrite\n{LINE},{GOOD}\n", "no column named “answer”"),
        (f"original,answer\n{LINE},{GOOD}\n,{GOOD}\n", "row 3: the original is empty"),
        (f"original,answer,confidence\n{LINE},{GOOD},9\n", "row 2: the confidence is “9”"),
        (f"original,answer,seconds\n{LINE},{GOOD},-4\n", "row 2: the seconds are “-4”"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(check, text, message):
    with pytest.raises(CommandError, match=f"answers.csv.*{message}"):
        check(text)


def test_best_is_the_accepted_answer_with_the_highest_rank(check):
    plain = "You must tell the office within 30 days."
    table = (
        f"original,answer,confidence\n{LINE},{GOOD},2\n{LINE},{GOOD},4\n{LINE},{plain},1\nGo.,,\n"
    )
    worse, best, held, _ = rows(check(table))
    assert held["verdict"] == "held" and held["rank"] > best["rank"] > worse["rank"]
    assert rows(check(table, "--best")) == [best]
