import hashlib
import io
import json
import logging
import os
from datetime import date
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Role
from corpus_text.errors import InputError
from corpus_text.lines import Kind, TextLine
from documents.models import Document, Measure, Score, Version
from releases.building import build_release, start_release
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release, read_train_pairs
from releases.models import Release
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_answer,
    make_document,
    make_pool,
    make_user,
    run_jobs,
)
from tests.releases.corpus import add_version, fetch, make_release, records, researcher_api, unzip

pytestmark = pytest.mark.django_db
SECRET = "Members may not disclose the vault code."


@pytest.fixture
def documents():
    lease = make_document(part="train", accessed_on=date(2026, 5, 1), source="A landlord")
    add_version(lease, SIMPLE_LEASE, target_level=6)
    short = add_version(lease, ["Pay, and change nothing.", 1, ""], "short", is_partial=True)
    for number, (text, lines) in enumerate([("Hello.", []), ("Pay, and change nothing.", [1, 2])]):
        short.own_sentences.create(
            number=number + 1, kind="sentence", text=text, lines=lines, confidence=0.9
        )
    add_version(lease, ["Pay rent."], "machine", "system")
    add_version(lease, SIMPLE_LEASE[:1], "crowd-1-grade-6", "crowd", is_selection=True)
    lines = [TextLine("Fees", Kind.HEADING, 1), TextLine("Remit the “fee” of €5.", paragraph=2)]
    form = make_document(lines, "form", "MIT", part="dev", supersedes=lease)
    add_version(form, [None, "Pay €5."], "crowd-1-1", "crowd")
    rules = make_document([SECRET], "rules", "restricted", part="train")
    add_version(rules, ["Do not tell anyone the vault code."])
    measure = Measure.objects.create(name="cloze", title="Cloze", state="published")
    Score.objects.create(measure=measure, document=lease, value=0.4, signature="A study")
    return lease, form, rules


@pytest.fixture
def folder(documents, researcher, tmp_path):
    """The open edition, unpacked."""
    make_release()
    with ZipFile(io.BytesIO(fetch(researcher, "releases/1.0/open.zip"))) as archive:
        archive.extractall(tmp_path / "release")
    return tmp_path / "release"


def hashes(release):
    return {edition.kind: edition.manifest["hash"] for edition in release.editions.all()}


def stored_files(settings):
    return list(settings.MEDIA_ROOT.rglob("*.zip"))


def test_the_hash_depends_on_the_data_alone_and_a_release_never_changes(
    documents, researcher, clock
):
    first = make_release("1.0")
    before = fetch(researcher, "releases/1.0/open.zip")
    clock.advance(days=3)
    assert hashes(make_release("1.1")) == hashes(first)

    add_version(documents[0], ["Pay on time."], "new")
    assert hashes(make_release("1.2"))["open"] != hashes(first)["open"]
    assert fetch(researcher, "releases/1.0/open.zip") == before


def test_the_hash_can_be_checked_as_the_card_says(folder):
    files = sorted((folder / "data").iterdir())
    listing = "".join(
        f"{hashlib.sha256(f.read_bytes()).hexdigest()}  data/{f.name}\n" for f in files
    )
    manifest = json.loads((folder / "manifest.json").read_text())
    assert manifest["hash"] == hashlib.sha256(listing.encode()).hexdigest()
    assert manifest["hash"] in (folder / "README.md").read_text()
    assert manifest["parts"]["train"]["pairs"] == 8


def test_the_citation_gives_the_hash_and_the_public_address(settings, client):
    settings.PUBLIC_URL = "https://corpus.example.org"
    make_document()
    release = make_release()
    page = client.get(release.get_absolute_url()).text
    assert "url = {https://corpus.example.org/data/releases/1.0/}" in page
    assert f"SHA-256 {hashes(release)['open']}" in page


def test_restricted_text_is_only_in_the_edition_that_needs_the_licence(
    documents, researcher, client
):
    make_release()
    assert "vault" not in "".join(unzip(fetch(researcher, "releases/1.0/open.zip")).values())
    for path in ("full.zip", "full/data/lines-train.jsonl"):
        assert researcher.get(f"/api/v1/releases/1.0/{path}").status_code == 403
    assert client.get("/api/v1/releases/1.0/open.zip").status_code == 401
    licensed = researcher_api(accept_licence=True)
    assert SECRET in fetch(licensed, "releases/1.0/full/data/lines-train.jsonl").decode()
    assert "Do not share" in unzip(fetch(licensed, "releases/1.0/full.zip"))["README.md"]


def test_it_loads_in_hugging_face_datasets_and_pandas(folder):
    import datasets
    import pandas

    def load(*table):
        return datasets.load_dataset(str(folder), *table)

    def written(name):
        return list(map(json.loads, (folder / "data" / name).read_bytes().splitlines()))

    pairs = load()
    assert list(pairs["train"]) == written("pairs-train.jsonl")
    assert list(pairs["validation"]["simplified"]) == ["Pay €5."]
    for table in ("versions", "sentences"):
        assert list(load(table)["train"]) == written(f"{table}.jsonl")
    lines = pandas.read_json(folder / "data/lines-train.jsonl", lines=True)
    assert list(lines["text"]) == LEASE


def test_its_croissant_metadata_is_valid_and_leads_to_the_data(folder, caplog):
    import mlcroissant

    with caplog.at_level(logging.WARNING):
        dataset = mlcroissant.Dataset(folder / "croissant.json")
    assert not caplog.messages
    (pair,) = dataset.records("pairs-dev")
    assert pair["pairs-dev/simplified"].decode() == "Pay €5."
    assert len(list(dataset.records("pairs-train"))) == 8


def test_it_imports_into_an_empty_site_with_nothing_lost(documents, corpus, migrated, tmp_path):
    run_jobs()
    printed = io.StringIO()
    call_command("release", "1.0", output=tmp_path, stdout=printed)

    imported = corpus("import_release", "everyday-corpus-1.0-full.zip")
    assert "3 documents and 6 versions" in imported.stdout, imported.stderr
    assert corpus("release", "1.0").stdout == printed.getvalue()


def test_the_export_command_says_that_it_leaves_out_restricted_text(documents, tmp_path):
    file, warned = tmp_path / "lines.txt", io.StringIO()
    call_command("export", "lines.txt", "--part", "train", output=file, stderr=warned)
    assert file.read_text().splitlines() == LEASE
    assert "left out: 1" in warned.getvalue()


def test_the_export_command_names_a_bad_filter_and_what_it_takes():
    with pytest.raises(CommandError, match=r"--part cannot be “dev tset”\. It takes one of: train"):
        call_command("export", "lines.txt", "--part", "dev", "tset")


def test_a_release_is_not_taken_for_a_damaged_backup(documents):
    with pytest.raises(CommandError, match="use `corpus import_release`"):
        call_command("restore", make_release().editions.first().file.path)


def test_an_export_replaces_nothing_but_an_ordinary_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(CommandError, match="not an ordinary file"):
        call_command("export", "lines.txt", output=pipe)
    assert pipe.is_fifo()


def test_exporting_from_the_wrong_folder_is_an_error(corpus):
    done = corpus("export", "pairs.jsonl")
    assert done.returncode == 1
    assert "There is no corpus in" in done.stderr


def test_a_campaign_on_an_imported_release_adds_versions_of_its_own(folder, researcher):
    with open_release(folder) as files:
        with pytest.raises(InputError, match="already has a document named form"):
            import_release(files)
        for document in Document.objects.all():
            Document.objects.filter(pk=document.pk).update(name=f"old-{document.name}")
        import_release(files)
    make_answer(make_pool(Document.objects.get(name="form")).items.last(), "Pay the fee of €5.")
    run_jobs()
    assert len(records(researcher, "pairs", document="form")) == 2


def test_train_pairs_are_people_s_rewrites_of_single_lines(folder):
    pairs = read_train_pairs(folder)
    assert [pair[:2] for pair in pairs] == list(zip(LEASE, SIMPLE_LEASE, strict=True))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("data/pairs-train.jsonl", "5 days", "6 days", "pairs-train.jsonl .* has changed"),
        ("manifest.json", '"format_version": 2', '"format_version": 3', "Upgrade"),
        ("manifest.json", "data/pairs-train", "../pairs-train", "manifest.json .* has changed"),
        ("manifest.json", '"format_version"', '"format"', "For a backup, use `corpus restore`"),
        ("manifest.json", "{", "", "manifest.json .* has changed"),
    ],
)
def test_a_changed_release_is_refused(folder, name, old, new, message):
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_train_pairs(folder)


@pytest.mark.parametrize("taken_down", ["document", "version", "licence"])
def test_a_takedown_stops_downloads_at_once_and_issues_another(
    documents, researcher, settings, client, taken_down
):
    make_release()
    old_files = stored_files(settings)
    form = Document.objects.filter(name="form")
    if taken_down == "version":
        Version.objects.filter(document__in=form).update(state="withdrawn")
    elif taken_down == "document":
        form.update(state="withdrawn")
    else:
        form.update(licence="restricted", redistributable=False)

    for path in ("open.zip", "open/data/pairs-dev.jsonl"):
        assert "withdrawn" in researcher.get(f"/api/v1/releases/1.0/{path}").text
    run_jobs()

    assert not any(file.exists() for file in old_files)
    assert dict(Release.objects.values_list("name", "state")) == {
        "1.0": "withdrawn",
        "1.0-r2": "published",
    }
    assert "Pay €5" not in "".join(unzip(fetch(researcher, "releases/1.0-r2/open.zip")).values())
    assert "/data/releases/1.0-r2/" in client.get("/data/releases/1.0/").text


def test_a_release_with_a_file_struck_from_its_manifest_is_refused(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["files"] = [file for file in manifest["files"] if file["table"] != "pairs"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match=r"manifest\.json .* has changed"):
        read_train_pairs(folder)


def test_a_takedown_spares_releases_that_never_held_the_text():
    make_document()
    make_release()
    Document.objects.filter(pk=make_document(name="later").pk).update(state="withdrawn")
    run_jobs()
    assert Release.objects.available().get().name == "1.0"


def test_taking_down_the_last_document_leaves_no_release(settings):
    make_document()
    make_release()
    Document.objects.update(state="withdrawn")
    run_jobs()
    assert list(Release.objects.order_by("pk").values_list("state", flat=True)) == [
        "withdrawn",
        "failed",
    ]
    assert stored_files(settings) == []


def test_two_builds_of_one_release_leave_one_file(settings):
    make_document()
    first, second = start_release("1.0"), Release.objects.get()
    build_release(first)
    build_release(second)
    assert len(stored_files(settings)) == first.editions.count() == 1


def test_only_administrators_make_and_withdraw_releases(researcher):
    administrator = make_user(Role.ADMINISTRATOR)
    api, pages = api_of(administrator), client_of(administrator)
    assert "nothing to release" in api.post("/api/v1/releases/", {"name": "1.0"}).text
    make_document()
    assert researcher.post("/api/v1/releases/", {"name": "1.0"}).status_code == 403
    assert api.post("/api/v1/releases/", {"name": "1.0"}).json()["state"] == "building"
    assert "still being built" in researcher.get("/api/v1/releases/1.0/open.zip").text
    assert "already a release" in pages.post("/data/new-release/", {"name": "1.0"}).text
    assert "at most 60" in api.post("/api/v1/releases/", {"name": "1" * 61}).text
    assert "cannot name" in pages.post("/data/new-release/", {"name": "../x"}).text
    run_jobs()

    (edition,) = researcher.get("/api/v1/releases/1.0/").json()["editions"]
    known = {"If-None-Match": f'"{edition["sha256"]}"'}
    assert (
        hashlib.sha256(researcher.get(edition["url"]).getvalue()).hexdigest() == edition["sha256"]
    )
    assert researcher.get(edition["url"], headers=known).status_code == 304
    why = {"reason": "A worker's answers were erased."}
    assert researcher.post("/api/v1/releases/1.0/withdraw/", why).status_code == 403
    assert api.post("/api/v1/releases/1.0/withdraw/", why).json()["name"] == "1.0-r2"
    run_jobs()
    pages.post("/data/releases/1.0-r2/withdraw/", why)
    assert Release.objects.get(state="building").name == "1.0-r3"
