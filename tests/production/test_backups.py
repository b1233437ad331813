"""One backup, taken while a campaign runs, and the places that it is restored to."""

import json
from zipfile import ZipFile

import httpx
import pytest

from tests.production.shifts import Crowd, query
from tests.stack import Site, start_postgres, wait_for

# A restore changes these on purpose: it freezes campaigns and rebuilds the search index.
CHANGED = {"tables/hits_campaign.jsonl", "tables/documents_indexing.jsonl", "manifest.json"}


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


def test_an_instance_moves_to_postgresql_and_back_unchanged(backup, servers_installed):
    archive, acknowledged = backup
    with Site() as postgres, Site() as sqlite:
        postgres.env["DATABASE_URL"] = start_postgres(postgres)
        postgres.corpus("set_up")  # As Compose does before anything else.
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

        postgres.serve()
        found = httpx.get(f"{postgres.url}/search/?q=1234+days", timeout=60)
        assert "<mark>1234</mark>" in found.text
        (postgres.folder / "new.txt").write_text("New rows get new ids.")
        postgres.corpus("import_documents", "new.txt")


def test_a_backup_from_an_older_schema_is_migrated_as_it_is_restored(backup):
    with Site() as old, Site() as new:
        old.corpus("restore", backup[0])
        old.corpus("migrate", "operations", "zero")
        old.corpus("backup", "old.zip")
        new.migrated().corpus("set_up")
        new.corpus("restore", old.folder / "old.zip")
        new.corpus("backup", "new.zip")

        assert "tables/operations_takedown.jsonl" not in contents(old.folder / "old.zip")
        assert contents(new.folder / "new.zip") == contents(backup[0])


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
