"""What any version has stored opens whole in this one. Never rewrite the files beside this."""

import json
import zipfile

import pytest

from tests.stack import Site
from tests.stored.snapshot import FOLDER, contents_of

SNAPSHOTS = sorted(path.parent for path in FOLDER.glob("*/contents.json"))


@pytest.fixture(params=SNAPSHOTS, ids=lambda folder: folder.name)
def stored(request):
    return request.param


@pytest.fixture
def site():
    with Site() as site:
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
    contents["rows"]["documents.UploadFile"] += contents["rows"].pop("documents.VersionFile", 0)
    assert {model: found["rows"][model] for model in contents["rows"]} == contents["rows"]


def test_there_is_stored_data_to_open():
    assert SNAPSHOTS


def test_a_data_folder_opens_whole(site, stored):
    zipfile.ZipFile(stored / "data-folder.zip").extractall(site.folder / "data")
    site.corpus("set_up")

    assert_whole(site, stored)


def test_a_backup_restores_whole(site, stored):
    site.corpus("restore", stored / "backup.zip")

    assert_whole(site, stored)


def test_a_release_imports_whole(site, stored):
    site.corpus("import_release", stored / "release.zip")

    expected = json.loads((stored / "contents.json").read_text())["exports"]
    del expected["answers"]  # A release holds the versions that answers made.
    assert_holds(contents_of(site)["exports"], expected)
