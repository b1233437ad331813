import csv
import io
import json

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from corpus_text.errors import InputError
from corpus_text.spreadsheet import csv_lines
from quality.models import Pool, Study
from quality.studies.reading import read_study
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, run_jobs

HARMFUL = SIMPLE_LEASE[2].replace("21", "60")
HEADER = [
    *("HITId", "Title", "WorkerId", "WorkTimeInSeconds"),
    *("Input.id1", "Input.sentence1", "Input.id2", "Input.sentence2", "Answer.comment"),
    *("Answer.conf_1", "Answer.conf_2", "Answer.simple_1", "Answer.simple_2"),
]


def table(header, *rows):
    return "".join(csv_lines(header, rows)).encode()


def assignment(worker, originals, answers, seconds=120):
    inputs = [1, originals[0], 2, originals[1]]
    return ["H1", "Simplify some lines", worker, seconds, *inputs, "A nice task", 4, 5, *answers]


BATCH = table(
    [*HEADER, "Approve", "Reject"],
    assignment("A1SECRET", [LEASE[0], LEASE[2]], [SIMPLE_LEASE[0], HARMFUL]),
    assignment("A2SECRET", [LEASE[0], LEASE[2]], ["{}", SIMPLE_LEASE[2]]),
    assignment("A1SECRET", [LEASE[0], ""], [SIMPLE_LEASE[0], "{}"], seconds=1),
)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_batch_results_file_is_imported_judged_and_downloaded(reviewer):
    client = client_of(reviewer)
    reply = client.post("/review/studies/new/", {"file": SimpleUploadedFile("batch.csv", BATCH)})
    assert "Reading batch.csv" in client.get(reply.url).text
    stored = Study.objects.get().content.name
    run_jobs()

    address = client.get(reply.url).url
    download = client.get(f"{address}answers.csv").getvalue().decode()
    rows = rows_of(download)
    assert [(r["row"], r["original"], r["verdict"], r["findings"]) for r in rows] == [
        ("2", LEASE[0], "accepted", ""),
        ("2", LEASE[2], "held", "changed_number"),
        ("3", LEASE[0], "excluded", "empty"),
        ("3", LEASE[2], "accepted", ""),
        ("4", LEASE[0], "held", "too_fast"),
    ]
    assert rows[0]["worker"] == rows[4]["worker"] != rows[2]["worker"]
    assert float(rows[0]["seconds"]) + float(rows[1]["seconds"]) == pytest.approx(120)
    assert "SECRET" not in download
    assert not default_storage.exists(stored)


def test_a_refused_file_says_why_and_leaves_no_pool(reviewer):
    api, file = api_of(reviewer), SimpleUploadedFile("old.csv", b"original,note\nPay.,Pay.\n")
    pk = api.post("/api/v1/studies/", {"file": file}).json()["id"]
    run_jobs()

    study = api.get(f"/api/v1/studies/{pk}/").json()
    assert (study["state"], study["pool"], Pool.objects.count()) == ("refused", None, 0)
    assert "no column named “answer”" in study["problem"]
    page = client_of(reviewer).get(f"/review/studies/{pk}/").text
    assert "no column named" in page
    assert 'value="old.csv"' not in page  # Or the next file's pool would get this one's name.


def test_the_command_agrees_with_check_answers_on_a_table_without_workers(db, tmp_path):
    free = "Each month you need to give your landlord the rent within 5 days of when it is due."
    path = tmp_path / "answers.csv"
    rows = [(LEASE[0], free), (LEASE[2], HARMFUL), (LEASE[0], free), (LEASE[1], LEASE[1])]
    path.write_bytes(table(["original", "answer"], *rows))

    results = []
    for command in ("import_study", "check_answers"):
        call_command(command, path, stdout=(out := io.StringIO()), stderr=io.StringIO())
        results.append(
            [(r["answer"], r["verdict"], r["findings"]) for r in rows_of(out.getvalue())]
        )

    assert len(results[0]) == 4
    assert results[0] == results[1]


def test_answers_packed_as_json_are_read():
    form = [{"simple": "Pay now.", "confidence": {"3": False, "4": True}}]
    data = table(["Input.text", "Answer.taskAnswers"], ["Remit &quot;now&quot;.", json.dumps(form)])

    [group] = read_study(data, "batch.csv")

    assert group.original == 'Remit "now".'
    assert (group.attempts[0].text, group.attempts[0].confidence) == ("Pay now.", 4)


def test_two_columns_of_sentences_are_never_guessed_between():
    header = ["Input.a1", "Input.b1", "Answer.c1"]
    data = table(header, ["Remit the rent.", "Vacate the unit.", "Leave the home."])

    with pytest.raises(InputError, match=r"which column holds the originals.*input_a1, input_b1"):
        read_study(data, "batch.csv")
    assert read_study(data, "batch.csv", "Input.b1")[0].original == "Vacate the unit."


def test_any_table_is_read_once_its_columns_are_named():
    data = table(["Hard", "Easy", "WorkerId"], ["Remit the rent.", "Pay the rent.", "A1"])

    [group] = read_study(data, "old.csv", "Hard", "Easy")

    assert (group.attempts[0].text, group.attempts[0].author) == ("Pay the rent.", "A1")
