"""Every call names a stand-in on loopback as its endpoint."""

import io

import pytest
import yaml
from django.core.management import CommandError, call_command

from accounts.models import Role
from releases.frozen.reading import open_release
from releases.models import Release
from releases.withdrawal import withdraw_release
from tests.factories import SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.hits.stand_ins.server import start_server
from tests.releases.corpus import add_version, make_release, unzip
from tests.releases.stand_ins import TOKEN, Hub, Zenodo

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def server():
    server = start_server()
    yield server
    server.shutdown()
    server.server_close()


def serving(server, service, command, *fixed):
    def send(*options, name="1.0"):
        printed = io.StringIO()
        call_command(command, name, *fixed, *options, "--endpoint", server.url, stdout=printed)
        return printed.getvalue()

    server.stand_in, service.url, service.send = service, server.url, send
    yield service
    assert not service.breaches


@pytest.fixture
def hub(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", server.url)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    yield from serving(server, Hub(), "send_to_hub", "lab/everyday")


@pytest.fixture
def zenodo(server, monkeypatch):
    monkeypatch.setenv("ZENODO_TOKEN", TOKEN)
    yield from serving(server, Zenodo(), "send_to_zenodo")


@pytest.fixture(autouse=True)
def release(own_files):
    add_version(make_document(licence="CC-BY-NC-4.0", part="train"), SIMPLE_LEASE)
    make_document(["Keep the vault shut."], "rules", "restricted", part="train")
    return make_release(authors=["Lee, Ann"], notes="<b>New</b>")


def test_the_hub_gets_the_open_edition_once(hub, release, tmp_path):
    assert hub.send() == hub.send()
    assert (hub.commits, hub.tags, hub.is_private) == (1, {"1.0": 1}, False)
    assert b"vault" not in b"".join(hub.files.values())
    (tmp_path / "data").mkdir()
    for path, content in hub.files.items():
        (tmp_path / path).write_bytes(content)
    with open_release(tmp_path) as files:
        assert files.manifest["hash"] == release.editions.get(kind="open").manifest["hash"]
        assert len(list(files.rows("pairs"))) == 4


def test_a_takedown_names_the_copy_and_a_replacement_leaves_no_stale_file(hub, release):
    hub.send()
    release.editions.first().versions.update(state="withdrawn")
    with pytest.raises(CommandError, match="withdrawn"):
        hub.send()
    run_jobs()
    page = client_of(make_user(Role.MODERATOR)).get(release.get_absolute_url()).text
    assert "cannot remove" in page and f"{hub.url}/datasets/lab/everyday" in page
    hub.send(name="1.0-r2")
    assert "data/pairs-train.jsonl" not in hub.files
    assert hub.tags == {"1.0": 1, "1.0-r2": 2}


def test_the_hub_command_overwrites_nothing_else_and_keeps_private_private(hub, monkeypatch):
    hub.files = {"data/mine.csv": b"1"}
    with pytest.raises(CommandError, match="another data set"):
        hub.send()
    with pytest.raises(CommandError, match="public already"):
        hub.send("--private")
    hub.files = None
    hub.send("--private")
    assert hub.is_private
    monkeypatch.setenv("HF_TOKEN", "wrong")
    with pytest.raises(CommandError, match="did not take it"):
        hub.send()


def test_zenodo_gets_one_draft_and_publishes_only_when_told(zenodo, release, client):
    assert "is a draft" in zenodo.send() == zenodo.send()
    (record,), (archive,) = zenodo.records.values(), zenodo.files.values()
    assert not record["submitted"] and not Release.objects.get().doi
    assert record["metadata"]["license"] == "other-nc"
    assert record["metadata"]["creators"] == [{"name": "Lee, Ann"}]
    assert "<b>" not in record["metadata"]["description"]
    files = unzip(archive)
    assert "vault" not in "".join(files.values())
    assert yaml.safe_load(files["CITATION.cff"])["doi"] == "10.5281/zenodo.1"
    assert release.editions.get(kind="open").manifest["hash"] in files["README.md"]

    assert "is published" in zenodo.send("--publish") == zenodo.send("--publish") == zenodo.send()
    assert zenodo.calls["publish"] == 1
    assert "doi = {10.5281/zenodo.1}" in client.get(release.get_absolute_url()).text
    replacement = withdraw_release(Release.objects.get())
    assert (replacement.authors, replacement.doi) == (["Lee, Ann"], "")


@pytest.mark.parametrize("step", ["create", "update", "upload", "publish"])
@pytest.mark.parametrize("how", ["lost", "error"])
def test_a_second_run_finishes_what_a_fault_interrupted(zenodo, step, how):
    zenodo.fail(step, how)
    with pytest.raises(CommandError, match="safe to try again"):
        zenodo.send("--publish")
    zenodo.send("--publish")
    (published,) = (record for record in zenodo.records.values() if record["submitted"])
    assert Release.objects.get().doi == published["doi"]


def test_a_draft_that_was_discarded_is_made_again(zenodo):
    zenodo.send()
    zenodo.records.clear()
    assert "/deposit/2" in zenodo.send()


def test_a_release_with_no_open_edition_is_not_sent(zenodo, release):
    release.editions.filter(kind="open").delete()
    with pytest.raises(CommandError, match="only restricted"):
        zenodo.send()
    assert not zenodo.calls
