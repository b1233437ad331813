"""One backup, taken while a campaign runs, and the places that it is restored to."""

import json
import shutil
from zipfile import ZipFile

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from operations.backups.writing import write_backup
from tests.factories import api_of, make_user, run_jobs
from tests.production.shifts import Crowd, query
from tests.stack import ROOT, Site, wait_for

# A restore changes these on purpose: it freezes campaigns and rebuilds the search index.
CHANGED = {"tables/hits_campaign.jsonl", "tables/documents_indexing.jsonl", "manifest.json"}
CHANGED.add("tables/operations_hold.jsonl")  # These restores are given no list of removals.
OLDEST = ROOT / "tests" / "stored" / "0.1.0" / "backup.zip"


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """The archive, and the answers that had been acknowledged before it was begun."""
    archive = tmp_path_factory.mktemp("backup") / "corpus.zip"
    with Site() as site:
        crowd = Crowd(site.migrated().serve())
        crowd.api.post("releases/", json={"name": "first"})
        wait_for(lambda: query(site, "SELECT 1 FROM releases_release WHERE state = 'published'"))
        trained = site.folder / "data" / "simplifiers"
        trained.mkdir(exist_ok=True)
        (trained / "phrase.json.gz").write_bytes(b"weights")
        with crowd.working():
            acknowledged = list(crowd.acknowledged)
            site.corpus("backup", archive)
        assert not crowd.failures
    return archive, acknowledged


def contents(archive):
    def read(name):
        data = entries.read(name)
        return list(map(json.loads, data.splitlines())) if name.startswith("tables/") else data

    with ZipFile(archive) as entries:
        return {name: read(name) for name in set(entries.namelist()) - CHANGED}


def refusal(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_an_instance_moves_to_postgresql_and_back_unchanged(backup, postgres_url):
    archive, acknowledged = backup
    with Site(DATABASE_URL=postgres_url) as postgres, Site() as sqlite:
        postgres.corpus("restore", archive)
        postgres.corpus("backup", postgres.folder / "moved.zip")
        sqlite.corpus("restore", postgres.folder / "moved.zip")
        sqlite.corpus("backup", "back.zip")

        before = contents(archive)
        assert any(name.startswith("files/") for name in before)
        assert before["simplifiers/phrase.json.gz"] == b"weights"
        assert contents(sqlite.folder / "back.zip") == before
        assert archive.stat().st_mode & 0o077 == 0
        for site in (postgres, sqlite):
            stored = query(site, "SELECT item_id, text FROM quality_answer")
            assert {answer[1:] for answer in acknowledged} <= set(stored)
            assert query(site, "SELECT is_frozen FROM hits_campaign") == [(True,)]
            assert query(site, "SELECT count(*) FROM documents_search") == [(1600,)]
        assert "already has" in refusal(postgres, "restore", archive)
        assert "already exists" in refusal(sqlite, "backup", "back.zip")

        postgres.corpus("confirm_restore", "--nothing-to-remove")
        postgres.serve()
        found = httpx.get(f"{postgres.url}/search/?q=1234+days", timeout=60)
        assert "<mark>1234</mark>" in found.text
        (postgres.folder / "new.txt").write_text("New rows get new ids.")
        postgres.corpus("import_documents", "new.txt")


@pytest.mark.thorough
def test_an_older_backup_restores_after_set_up_has_made_a_later_schema(database_url):
    with Site(DATABASE_URL=database_url) as site:
        site.corpus("set_up")  # As Compose does before anything else.
        assert "held from the public" in site.corpus("restore", OLDEST)

        assert query(site, "SELECT 1 FROM documents_document WHERE name = 'lease'")
        assert "No planned" in site.corpus("migrate", "--plan")


def test_an_archive_that_cannot_be_used_changes_nothing(backup):
    data = backup[0].read_bytes()
    with ZipFile(backup[0]) as archive:
        inside = archive.getinfo("tables/documents_line.jsonl").header_offset + 500
        manifest = json.loads(archive.read("manifest.json"))
    manifest["migrations"].append(["documents", "9999_future"])
    with Site() as site:
        (site.folder / "cut.zip").write_bytes(data[:-1000])
        (site.folder / "rotten.zip").write_bytes(data[:inside] + bytes(8) + data[inside + 8 :])
        with ZipFile(site.folder / "future.zip", "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest))

        assert "cut.zip is damaged" in refusal(site, "restore", "cut.zip")
        assert "rotten.zip is damaged" in refusal(site, "restore", "rotten.zip")
        assert "newer version" in refusal(site, "restore", "future.zip")
        assert query(site, "SELECT name FROM sqlite_master") == []


def test_an_upload_that_a_job_reads_during_a_backup_is_not_lost(db, monkeypatch, tmp_path):
    files = [SimpleUploadedFile(f"{day}.txt", f"Pay on {day}.".encode()) for day in ("Mon", "Tue")]
    api_of(make_user()).post("/api/v1/uploads/", {"file": files, "licence": "CC0-1.0"})
    copy = shutil.copyfileobj

    def copy_slowly(*ends):
        copy(*ends)
        monkeypatch.undo()
        run_jobs()

    monkeypatch.setattr(shutil, "copyfileobj", copy_slowly)

    assert write_backup(tmp_path / "corpus.zip").missing_files == []
    assert "Pay on Tue." in str(contents(tmp_path / "corpus.zip")["tables/documents_line.jsonl"])
