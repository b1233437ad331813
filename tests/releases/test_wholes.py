import csv
import io
import json
import zipfile

import pyarrow.parquet
import pytest

from corpus_text.reading import read_document
from documents.alignment import LineRewrite, Link
from documents.models import Document, Version
from documents.versions.contributions import create_version
from documents.versions.linking import correct_links, store_alignment
from operations.purging import purge
from releases.exports import context
from releases.exports.files import FILES, export
from releases.exports.selection import Selection
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release, read_train_pairs
from tests.factories import make_document, make_user
from tests.releases.corpus import make_release

pytestmark = pytest.mark.django_db
NOTICE = """# Benefits

Your benefits expire soon. Please furnish:

- Identification
- Verification of rent

You may appeal. Appeals cost nothing.

Retain this notice.
"""
LISTED = "Your aid ends:\n- in May\n- or in June"


def lines_of(markdown):
    return read_document(markdown.encode(), "text.md").lines


def add_version(document, title, rewrites, state="published"):
    fields = {"origin": "person", "title": title, "method": "", "state": state}
    return create_version(document, rewrites, contributor=make_user(), **fields)


@pytest.fixture
def notice():
    document = make_document(lines_of(NOTICE), "notice", part="train")
    texts = {1: LISTED, 2: "Bring:", 3: "ID", 4: "Proof of rent", 6: "It is free. Keep this."}
    rewrites = [LineRewrite(line, "rewritten", text) for line, text in texts.items()]
    merged = [LineRewrite(5, "deleted"), LineRewrite(7, "merged", merged_into=6)]
    add_version(document, "plain", [*rewrites, *merged])
    return document


@pytest.fixture
def reorganised(notice):
    version = add_version(notice, "guide", [], Version.State.READING)
    sentences = lines_of(
        "## Can I appeal?\n\nYou should keep this. You must bring:\n\n- ID\n\nIt is free."
    )
    links = [Link((5,), (0,)), Link((7,), (1,)), Link((2,), (2, 3)), Link((6,), (4,), 0.6)]
    store_alignment(version, sentences, links, 1)
    Version.objects.filter(pk=version.pk).update(state="published")
    return version


def content(name, **filters):
    return b"".join(export(FILES[name], Selection(Document.objects.published(), **filters)))


def rows(table, *names, **filters):
    found = map(json.loads, content(f"{table}.jsonl", **filters).splitlines())
    return [tuple(row[name] for name in names) for row in found]


def test_a_pair_says_what_stands_around_it(notice, client, monkeypatch):
    names = ("line", "heading", "lead_in", "previous_line", "next_line")
    found = rows("pairs", *names)
    assert found[3] == (5, "Benefits", "Please furnish:", "Identification", "You may appeal.")
    assert found[-1] == (8, "Benefits", None, "Appeals cost nothing.", None)

    monkeypatch.setattr(context, "LOOK_BACK_LINES", 2)
    address, paged = "/api/v1/pairs/?page_size=2", []
    while address:
        page = client.get(address).json()
        address, paged = page["next"], paged + page["results"]
    assert [tuple(row[name] for name in names) for row in paged] == found


def test_line_breaks_stay_except_in_line_aligned_files(notice):
    assert rows("pairs", "simplified")[0] == (LISTED,)
    table = csv.DictReader(io.StringIO(content("pairs.csv").decode("utf-8-sig"), newline=""))
    assert next(table)["simplified"] == LISTED
    parquet = pyarrow.parquet.read_table(io.BytesIO(content("pairs.parquet")))
    assert parquet["simplified"][0].as_py() == LISTED
    files = zipfile.ZipFile(io.BytesIO(content("pairs.zip")))
    assert {files.read(name).count(b"\n") for name in files.namelist()} == {4}
    assert files.read("everyday.train.simp.0").startswith(b"Your aid ends: in May; or in June.\n")


def test_a_paragraph_comes_with_its_list_and_only_if_it_is_whole(notice):
    original = (
        "Your benefits expire soon. Please furnish:\n- Identification\n- Verification of rent"
    )
    assert rows("paragraph_pairs", "first_line", "last_line", "original", "simplified") == [
        (2, 5, original, f"{LISTED}\nBring:\n- ID\n- Proof of rent")
    ]


def test_a_document_pair_has_the_whole_of_both_texts(reorganised):
    guide, plain = rows("document_pairs", "simplified", "uncovered", "coverage", "original")
    assert guide[:3] == (
        "Can I appeal?\n\nYou should keep this. You must bring:\n\n• ID\n\nIt is free.",
        [],
        1,
    )
    assert plain[0].startswith("Benefits\n\nYour aid ends:\n• in May")
    assert plain[1:3] == ([1], 7 / 8)
    assert plain[3].endswith("You may appeal. Appeals cost nothing.\n\nRetain this notice.")
    for extension in ("csv", "parquet"):
        assert content(f"document_pairs.{extension}")


def test_a_doubtful_link_is_no_pair_until_it_is_confirmed(reorganised):
    def pairs(**filters):
        return rows("pairs", "line", "simplified", "alignment", version=["guide"], **filters)

    assert pairs() == [
        (3, "You must bring:\n- ID", "automatic"),
        (8, "You should keep this.", "automatic"),
    ]
    assert (6, "Can I appeal?", "doubtful") in pairs(alignment=["doubtful"])

    Version.objects.filter(pk=reorganised.pk).update(state="draft")
    correct_links(reorganised, reorganised.contributor, {5: [7]})
    Version.objects.filter(pk=reorganised.pk).update(state="published")
    assert pairs(alignment=["confirmed"]) == [(7, "It is free.", "confirmed")]


def test_a_release_sets_doubtful_links_apart_and_imports_whole(reorganised, tmp_path):
    first = make_release("first").editions.get()
    tables = {file["table"] for file in first.manifest["files"]}
    assert {"paragraph_pairs", "document_pairs", "doubtful_pairs"} <= tables
    (path := tmp_path / "first.zip").write_bytes(first.file.read())
    learned = [pair.simplified for pair in read_train_pairs(path)]
    assert "Can I appeal?" not in learned
    assert "You must bring: ID." in learned

    purge(Document.objects.all())
    with open_release(path) as files:
        import_release(files)
    assert make_release("second").editions.get().manifest["hash"] == first.manifest["hash"]
