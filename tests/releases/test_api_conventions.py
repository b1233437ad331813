import pytest

from tests.factories import SIMPLE_LEASE, make_document
from tests.releases.corpus import add_version, records, researcher_api

pytestmark = pytest.mark.django_db


def walk(client, url):
    pairs = []
    while url:
        page = client.get(url).json()
        pairs += page["results"]
        url = page["next"]
    return pairs


def test_paging_through_pairs_gives_what_the_export_holds(client, researcher):
    document = make_document()
    add_version(document, SIMPLE_LEASE, "a")
    add_version(document, ["Pay.", 1, ""], "b", "system")
    add_version(make_document(name="closed", licence="restricted"), SIMPLE_LEASE)

    exported = sorted(records(researcher, "pairs"), key=lambda pair: pair["version"])
    assert walk(client, "/api/v1/pairs/?page_size=3") == exported
    assert len(walk(client, "/api/v1/pairs/?page_size=1&origin=system&operation=merged")) == 2
    assert len(walk(researcher_api(accept_licence=True), "/api/v1/pairs/")) == 11


def test_paging_neither_skips_nor_repeats_while_the_corpus_changes(client):
    document = make_document()
    version = add_version(document, SIMPLE_LEASE)
    first = client.get("/api/v1/pairs/?page_size=2").json()
    version.rewrites.filter(line__number=1).delete()
    add_version(document, ["Pay."], "later")

    assert [pair["line"] for pair in walk(client, first["next"])] == [3, 4, 1]


def test_an_etag_holds_until_the_data_changes(client):
    document = make_document()
    known = {"If-None-Match": client.get("/api/v1/pairs/")["ETag"]}
    assert client.get("/api/v1/pairs/", headers=known).status_code == 304
    add_version(document, SIMPLE_LEASE)
    assert client.get("/api/v1/pairs/", headers=known).status_code == 200


@pytest.mark.parametrize(
    ("path", "status", "hint"),
    [
        ("nothing/", 404, "/api/"),
        ("pairs/?cursor=x", 404, "cursor"),
        ("pairs/?domian=Tax", 400, "domain"),
        ("pairs/?" + "part=dev&" * 2000, 400, "too large"),
        ("exports/pairs.xls", 404, "pairs.csv"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_one_shape(researcher, path, status, hint):
    response = researcher.get(f"/api/v1/{path}")
    assert response.status_code == status
    assert set(response.json()["error"]) == {"code", "message", "fields"}
    assert hint in response.json()["error"]["message"]


def test_the_reference_page_lists_every_described_endpoint(client):
    description = client.get("/api/v1/schema/").json()
    page = client.get("/api/").text
    assert all(path in page for path in description["paths"])
    assert "results[].simplified" in page
    assert {"304", "429"} < set(description["paths"]["/api/v1/pairs/"]["get"]["responses"])
