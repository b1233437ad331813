import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from corpus_text import limits
from documents.models import Document, Upload
from tests.documents.sending import API, LEASE_TEXT, file, prose, texts, upload, uploaded, zipped
from tests.factories import LEASE, api_of, client_of, make_document, run_jobs


@pytest.fixture
def stored_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_list_of_flagged_documents_takes_no_query_for_each(
    contributor, django_assert_max_num_queries
):
    make_document(name="first")
    upload(contributor, *(file(f"copy-{number}.txt") for number in range(8)))
    api = api_of(contributor)
    with django_assert_max_num_queries(6):
        listed = api.get(f"{API}/contributions/documents/").json()["results"]
    assert [[flag["document"] for flag in row["flags"]] for row in listed] == [["first"]] * 8


def test_a_file_goes_from_the_upload_page_to_the_catalogue(contributor, moderator, client):
    browser = client_of(contributor)
    sent = {
        "files": file("lease.txt"),
        "licence": "CC0-1.0",
        "title": "A lease",
        "domain": "leasing",
    }
    progress = browser.post("/upload/", sent).url
    assert not Document.objects.exists()
    assert "data-refresh" in browser.get(progress).text

    run_jobs()
    preview = browser.get(progress).url
    assert LEASE[0] in browser.get(preview).text
    browser.post(preview, {"revision": 0, "submit": ""})
    assert client.get("/documents/lease/").status_code == 404

    assert "A lease" in client_of(moderator).get("/moderation/").text
    client_of(moderator).post("/documents/lease/publish/")
    assert "A lease" in client.get("/").text
    assert LEASE[3] in client.get("/documents/lease/").text
    (listed,) = client.get(f"{API}/documents/").json()["results"]
    assert (listed["name"], listed["domain"], listed["sentences"]) == ("lease", "Leasing", 4)
    assert listed["words"] == len(LEASE_TEXT.split())
    assert listed["flesch_kincaid"] == listed["scores"]["flesch_kincaid"] > 0


def test_a_refusal_shows_beside_the_field_that_it_is_about(contributor):
    sent = {"files": file("set.zip", "Not an archive."), "licence": "MIT"}

    form = client_of(contributor).post("/upload/", sent).context["form"]

    assert list(form.errors) == ["files"]


def test_pasted_text_can_be_submitted_at_once(contributor):
    sent = {"text": LEASE_TEXT, "title": "My lease", "submit": True}
    api_of(contributor).post(f"{API}/uploads/", sent, format="json")
    run_jobs()

    document = Document.objects.get()
    assert (document.name, document.state, texts(document)) == ("my-lease", "submitted", LEASE)
    assert not document.redistributable


def test_a_bad_file_stops_no_other_and_no_file_is_kept(contributor, stored_files):
    sent = file("empty.txt", ""), file("lease.txt"), file("rents.csv", "a,b\n1,2")
    empty, good, stray = upload(contributor, *sent)

    assert empty["state"] == "refused" and "empty.txt is empty" in empty["message"]
    assert (good["document"], stray["state"]) == ("lease", "refused")
    assert stored_files() == []


def test_a_table_in_a_zip_describes_each_file(contributor, stored_files):
    table = (
        "Our documents\r\n\r\nFile;TITLE;License;Date accessed\r\n"
        "a.txt;Café rules;cc by 4.0;25/12/2024\r\nsub\\B.txt;None;N/A;\r\n"
    )
    archive = {
        "set/metadata.csv": table.encode("cp1252"),
        "set/a.txt": LEASE_TEXT,
        "set/sub/b.txt": " ".join(prose(1)),
        "set/c.txt": " ".join(prose(2)),
    }
    upload(contributor, file("set.zip", zipped(archive)), licence="CC0-1.0")

    rows = Document.objects.order_by("name").values_list("title", "licence", "accessed_on")
    assert list(rows) == [
        ("Café rules", "CC-BY-4.0", date(2024, 12, 25)),
        ("None", "restricted", None),
        ("c", "CC0-1.0", None),
    ]
    assert stored_files() == []


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("file,title\na.txt,Rent, and more\n", "row 2"),
        ("file,title\nb.txt,Rent\n", "row 2: No file named “b.txt”"),
        ("file,title\na.txt,Rent\na.txt,Lease\n", "row 3: Row 2 already describes"),
        ("file,licence\na.txt,ours\n", "row 2: The licence “ours” is unknown"),
        ("file,accessed_on\na.txt,01/02/2024\n", "row 2: The date “01/02/2024”"),
        ("document,licence\na.txt,MIT\n", "no column named “file”"),
    ],
)
def test_a_doubtful_table_adds_nothing_and_names_the_cause(contributor, table, cause):
    (result,) = upload(contributor, file("a.txt"), file("metadata.csv", table))

    assert cause in result["message"]
    assert not Document.objects.exists()


@pytest.mark.parametrize("limit", ["MAX_UPLOAD_BYTES", "MAX_UNPACKED_BYTES"])
def test_an_upload_past_a_limit_stores_nothing(contributor, stored_files, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    archive = file("set.zip", zipped({"a.txt": LEASE_TEXT}))

    response = api_of(contributor).post(f"{API}/uploads/", {"file": archive})

    assert response.status_code == 400 and "MB" in response.json()["error"]["message"]
    assert not Upload.objects.exists() and stored_files() == []


def test_uploads_are_private_and_only_moderators_publish(contributor, stranger, moderator, client):
    uploaded(contributor)
    pk = Upload.objects.get().pk

    assert client.post(f"{API}/uploads/", {"text": LEASE_TEXT}).status_code == 401
    assert api_of(stranger).get(f"{API}/uploads/{pk}/").status_code == 404
    assert client_of(stranger).get(f"/upload/{pk}/").status_code == 404
    assert client_of(moderator).get("/documents/lease/").status_code == 404
    asked = {"text": LEASE_TEXT, "publish": True}
    assert api_of(stranger).post(f"{API}/uploads/", asked).status_code == 403
    assert uploaded(moderator, publish=True).state == "published"


def test_several_drafts_are_submitted_and_published_together(contributor, moderator):
    upload(contributor, file("a.txt"), file("b.txt", " ".join(prose(1))))

    client_of(contributor).post(f"/upload/{Upload.objects.get().pk}/submit/")
    client_of(moderator).post("/moderation/publish/", {"documents": ["a", "b"]})

    assert Document.objects.published().count() == 2


def test_the_import_command_scores_skips_bad_files_and_never_duplicates(corpus, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "lease.txt").write_text("\n".join(LEASE))
    (folder / "lease_copy.txt").write_text("\n".join(LEASE))
    (folder / "empty.txt").write_text("")
    (folder / ".DS_Store").write_bytes(b"\0\1")

    first = corpus("import_documents", "texts", "--lines", "--licence", "CC0-1.0")
    (folder / "empty.txt").unlink()
    second = corpus("import_documents", "texts", "--lines")

    assert first.returncode == 1 and "texts/empty.txt is empty" in first.stderr
    assert second.returncode == 0 and second.stdout.count("already imported") == 2
    with closing(sqlite3.connect(tmp_path / "corpus-data" / "corpus.sqlite3")) as database:
        query = "SELECT name, state, flags, flesch_kincaid FROM documents_document ORDER BY id"
        lease, copy = database.execute(query)
        (searchable,) = database.execute("SELECT COUNT(*) FROM documents_search").fetchone()
    assert searchable == len(LEASE)
    assert lease[:3] == ("lease", "published", "[]") and lease[3] > 0
    assert copy[1] == "submitted" and json.loads(copy[2])[0]["kind"] == "duplicate"
