"""A correction repeats most of the document that it supersedes. Nothing may count twice."""

import pytest

from documents.models import Document, Rewrite
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release
from tests.factories import LEASE, SIMPLE_LEASE, make_document
from tests.releases.corpus import add_version, fetch, make_leaderboard, make_release, records, unzip

pytestmark = pytest.mark.django_db
MISREAD = [LEASE[0].replace("5 days", "S days"), *LEASE[1:]]


@pytest.fixture(autouse=True)
def corrected(db):
    old = make_document(MISREAD, "a-misread", part="test")
    add_version(old, SIMPLE_LEASE)
    add_version(make_document(LEASE, "lease", supersedes=old), [None, SIMPLE_LEASE[1]], "again")


def test_an_export_has_each_line_and_pair_once_and_loses_no_pair(researcher, client):
    assert fetch(researcher, "exports/lines.txt").decode().splitlines() == LEASE
    assert sorted(row["simplified"] for row in records(researcher, "pairs")) == sorted(SIMPLE_LEASE)
    assert len(client.get("/api/v1/pairs/").json()["results"]) == 4


def test_a_superseded_document_is_whole_when_asked_for_by_name(researcher):
    assert [row["text"] for row in records(researcher, "lines", document="a-misread")] == MISREAD
    assert len(records(researcher, "pairs", document="a-misread")) == 4


def test_a_release_counts_them_once_and_imports_both():
    edition = make_release().editions.get()
    sizes = edition.manifest["parts"]["test"]
    assert (sizes["documents"], sizes["lines"], sizes["pairs"]) == (1, 4, 4)

    for document in Document.objects.all():
        Document.objects.filter(pk=document.pk).update(name=f"old-{document.name}")
    with open_release(edition.file.path) as files:
        import_release(files)
    rewrites = Rewrite.objects.filter(line__document__name="a-misread").order_by("line")
    assert list(rewrites.values_list("line__text", "text")) == list(
        zip(MISREAD, SIMPLE_LEASE, strict=True)
    )
    assert Document.objects.get(name="lease").supersedes.name == "a-misread"


def test_the_leaderboard_scores_the_correction_with_the_references_that_still_fit(researcher):
    make_leaderboard()
    files = unzip(fetch(researcher, "leaderboards/1.0/references.zip"))
    assert {name: text.splitlines() for name, text in files.items()} == {
        "everyday.test.index": ["lease\t2", "lease\t3", "lease\t4"],
        "everyday.test.orig": LEASE[1:],
        "everyday.test.simp.0": SIMPLE_LEASE[1:],
    }
