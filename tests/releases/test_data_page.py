"""The data page's files have the filters that it shows, and the rows that it counts."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from documents.intake.drafts import start_correction
from documents.models import Document, Rewrite
from documents.publishing.originals import publish_document
from releases import counting
from releases.exports.files import FILES
from releases.exports.selection import Selection
from tests.documents.sending import prose
from tests.factories import SIMPLE_LEASE, make_answer, make_document, make_pool, make_user, run_jobs
from tests.releases.corpus import add_version, fetch, records, unzip

FILTERS = {
    "domain": "Health",
    "type": "Form",
    "part": "train",
    "licence": "MIT",
    "origin": "system",
    "target_level": "4",
    "operation": "deleted",
    "checked_by": "reviewer",
}


@pytest.fixture
def browser_of_researcher(db):
    add_version(make_document(part="test"), SIMPLE_LEASE)
    form = make_document(prose(1, 3), "form", "MIT", part="train", domain="Health", type="Form")
    add_version(form, ["Pay.", "", None], origin="system", target_level=4)
    client = Client()
    client.post("/data/access/", {"name": "Lab", "intended_use": "Training"})
    return client


def test_every_count_is_that_of_its_file_and_unused_filters_are_named(browser_of_researcher):
    client, lease = browser_of_researcher, Document.objects.get(name="lease")
    make_answer(make_pool(lease).items.order_by("pk").first(), SIMPLE_LEASE[0])
    lease.versions.get().own_sentences.create(number=1, text="Pay.", lines=[1], confidence=1)
    publish_document(start_correction(lease, make_user()))
    add_version(make_document(prose(2, 3), "closed", "restricted"), ["Go."])
    run_jobs()
    unfiltered = {}
    for filters in ({}, *({name: value} for name, value in FILTERS.items())):
        cache.clear()  # Of the rate limit.
        for offer in client.get("/data/", filters | {"count": ""}).context["tables"]:
            name = offer["table"].name
            rows = len(records(client, name, **filters))
            assert offer["rows"] == rows, (name, filters)
            if filters and unfiltered[name]:
                assert bool(offer["unused"]) == (rows == unfiltered[name]), (name, filters)
            unfiltered.setdefault(name, rows)
    assert [name for name, rows in unfiltered.items() if not rows] == ["votes"]
    originals = unzip(fetch(client, "exports/pairs.zip"))["everyday.test.orig"].splitlines()
    open_ = Selection(Document.objects.published().filter(redistributable=True))
    assert counting.count_rows(FILES["pairs.zip"], open_) == len(originals)


@pytest.mark.parametrize(
    ("sent", "outcome"),
    [
        ("file=pairs.csv&part=train&domain=", "/api/v1/exports/pairs.csv?part=train"),
        ("file=lines.txt", "/api/v1/exports/lines.txt"),
        ("file=pairs.csv&part=dev", "would have no rows with these filters"),
        ("file=pairs.zip&part=train", "would have no rows"),
        ("file=paragraph_pairs.csv&part=dev", "would have no rows"),
        ("file=pairs.csv&part=Train", "cannot be used"),
        ("file=pairs.csv&domain=Pets", "cannot be used"),
    ],
)
def test_a_button_gives_the_rows_on_show_or_says_why_not(browser_of_researcher, sent, outcome):
    response = browser_of_researcher.get(f"/data/?{sent}")
    assert response.get("Location") == outcome or outcome in response.text


def test_paragraphs_that_are_not_counted_still_make_no_empty_file(
    browser_of_researcher, monkeypatch
):
    monkeypatch.setattr(counting, "MOST_PUT_TOGETHER", 0)
    asked = "/data/?file=paragraph_pairs.csv"
    assert browser_of_researcher.get(asked).status_code == 302

    Rewrite.objects.filter(line__number=1).delete()  # So no paragraph is whole.

    page = browser_of_researcher.get(asked).text
    assert "would have no rows" in page and "Not counted" in page


def test_a_stranger_comes_back_to_their_filters_once_they_have_access(db, client):
    asked = client.get("/data/?file=pairs.csv&part=train").url
    page = client.post(asked, {"name": "Lab", "intended_use": "Training"}, follow=True)
    assert 'href="/data/?part=train#live"' in page.text


def test_the_page_counts_only_when_asked_and_stops_at_a_limit(browser_of_researcher, monkeypatch):
    with CaptureQueriesContext(connection) as queries:
        browser_of_researcher.get("/data/")
        Client().get("/data/?count")
    assert not any("documents_line" in query["sql"].split("WHERE")[0] for query in queries)

    monkeypatch.setattr(counting, "MOST_PUT_TOGETHER", 5)
    everything = Selection(Document.objects.published())
    assert counting.count_rows(FILES["lines.csv"], everything, most=2) == 3
    assert counting.count_rows(FILES["paragraph_pairs.csv"], everything) is None
