"""What any version has stored opens whole in this one. Never rewrite the files beside this."""

import json
import zipfile

import pytest

from tests.stack import Site
from tests.stored.snapshot import FOLDER, contents_of

SNAPSHOTS = sorted(path.parent for path in FOLDER.glob("*/contents.json"))
# No PostgreSQL folder is stored, so the backup is loaded into the schema of its day.
AS_IT_WAS = """
from pathlib import Path
from django.db import transaction
from operations.backups.restoring import load_as_it_was, verify
with transaction.atomic():
    load_as_it_was(Path("{backup}"), verify(Path("{backup}")))
"""


def on_each_database(**usual):
    """Every snapshot on both databases. Only the pairs that are named run by default."""
    return pytest.mark.parametrize(
        ("database_url", "stored"),
        [
            pytest.param(
                database,
                stored,
                id=f"{database}-{stored.name}",
                marks=[] if stored in usual.get(database, []) else [pytest.mark.thorough],
            )
            for database in ("sqlite", "postgresql")
            for stored in SNAPSHOTS
        ],
        indirect=["database_url"],
    )


@pytest.fixture
def site(database_url):
    with Site(DATABASE_URL=database_url) as site:
        yield site


def assert_holds(found, expected):
    """Later versions may add columns."""
    for table, rows in expected.items():
        assert len(found[table]) == len(rows), table
        for now, then in zip(found[table], rows, strict=True):
            assert {column: now[column] for column in then} == then


def assert_whole(site, stored):
    contents = json.loads((stored / "contents.json").read_text())
    found = contents_of(site)
    assert_holds(found["exports"], contents["exports"])
    del contents["rows"]["accounts.SetupLink"]  # Every start replaces or removes it.
    del contents["rows"]["documents.Indexing"]  # Of the search index, which is made again.
    contents["rows"].pop("operations.Hold", None)  # A restore with no list of removals adds one.
    contents["rows"]["documents.UploadFile"] += contents["rows"].pop("documents.VersionFile", 0)
    assert {model: found["rows"][model] for model in contents["rows"]} == contents["rows"]


def test_there_is_stored_data_to_open():
    assert SNAPSHOTS


@on_each_database(sqlite=SNAPSHOTS, postgresql=SNAPSHOTS[:1])
def test_a_database_in_use_is_upgraded_whole(site, stored):
    if site.env["DATABASE_URL"]:
        site.corpus("shell", "-c", AS_IT_WAS.format(backup=stored / "backup.zip"))
    else:
        zipfile.ZipFile(stored / "data-folder.zip").extractall(site.folder / "data")
    site.corpus("set_up")

    assert_whole(site, stored)


@on_each_database(sqlite=SNAPSHOTS[:1])
def test_a_backup_restores_whole(site, stored):
    site.corpus("restore", stored / "backup.zip")

    assert_whole(site, stored)


def pairs_of(release):
    """Its format, and the checksums of tables that hold no scores, since scores may change."""
    manifest = json.loads(zipfile.ZipFile(release).read("manifest.json"))
    pairs = [file for file in manifest["files"] if file["table"] in ("pairs", "answers", "votes")]
    return manifest["format_version"], pairs


@on_each_database(sqlite=SNAPSHOTS[:1])
def test_a_release_imports_whole(site, stored):
    if not site.env["DATABASE_URL"]:
        site.migrated()
    site.corpus("import_release", stored / "release.zip")

    expected = json.loads((stored / "contents.json").read_text())["exports"]
    for table in ("answers", "votes"):  # Those of an import go only into releases.
        expected.pop(table, None)
    assert_holds(contents_of(site)["exports"], expected)

    with_answers = ["--with-answers"] * (pairs_of(stored / "release.zip")[0] > 1)
    site.corpus("release", "again", *with_answers, "--output", site.folder)
    again = max(site.folder.glob("*again*.zip"), key=lambda path: path.stat().st_size)
    assert pairs_of(again) == pairs_of(stored / "release.zip")
