"""A writer's own Word file: kept privately, given back with tracked changes, and erased."""

from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Role
from operations.backups.writing import write_backup
from operations.personal_data.holdings import holdings_of
from operations.withdrawal.service import withdraw
from simplify.editor import word_files
from simplify.models import Draft, DraftFile
from tests.corpus_text.test_tracking import marked, p, table, word_file
from tests.factories import LEASE, make_document, make_user, run_jobs
from tests.simplify.editor.writing import Writer

FILE = word_file(*map(p, LEASE), table(["Late charge", "$25"]))


@pytest.fixture(autouse=True)
def stored(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return lambda: [path.read_bytes() for path in tmp_path.glob("files/drafts/*")]


def send(writer, path, data=FILE, status=200):
    response = writer.api.post(f"/api/v1/{path}", {"file": SimpleUploadedFile("Lease.docx", data)})
    assert response.status_code == status, response.content
    return response.json()


def test_a_word_file_opens_and_comes_back_naming_what_it_lacks(writer):
    draft = send(writer, "drafts/", status=201)
    writer.path, last = f"drafts/{draft['id']}/", draft["line_count"]
    writer.write(1, LEASE[0].replace("remit", "pay"))
    writer.write(last, "The late fee is $25.")

    report, response = writer.get("file/").json(), writer.get("tracked.docx")
    assert (report["placed"], [each["number"] for each in report["remarks"]]) == (1, [last])
    assert marked(b"".join(response.streaming_content), "ins") == ["pay"]
    assert response["Unplaced-Lines"] == "1"
    assert Writer().api.get(f"/api/v1/{writer.path}tracked.docx").status_code == 404


def test_a_wrong_or_large_file_is_refused_and_the_kept_one_stays(writer, stored, monkeypatch):
    path = f"{writer.open(make_document()).path}file/"
    send(writer, path)
    assert "has only 0" in str(send(writer, path, word_file(p("Other words.")), 400))
    assert "not the DOCX file" in str(send(writer, "drafts/", b"Plain words.", 400))
    monkeypatch.setattr(word_files, "MAX_BYTES", 100)
    assert "larger than" in str(send(writer, path, status=400))
    run_jobs()
    assert stored() == [FILE]


@pytest.mark.parametrize("way", ["deleted", "taken down", "erased"])
def test_the_file_goes_with_its_draft_or_its_owner(writer, stored, way):
    draft = Draft.objects.get(pk=writer.open(make_document()).get().json()["id"])
    word_files._keep(draft, FILE, "Lease.docx")
    if way == "deleted":
        writer.api.delete(f"/api/v1/{writer.path}")
    elif way == "taken down":
        withdraw(draft.document, make_user(Role.MODERATOR), "Private.")
    else:
        for holding in holdings_of(writer.user):
            holding.erase(writer.user)
    run_jobs()
    assert (stored(), DraftFile.objects.count()) == ([], 0)


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_file(tmp_path):
    Writer().open(text=LEASE[0])
    word_files._keep(Draft.objects.get(), FILE, "Lease.docx")
    write_backup(tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as backup:
        assert FILE in map(backup.read, backup.namelist())
