import base64
import json

import pytest
from django.db import connection

from documents.alignment import LineRewrite
from documents.catalogue import walking
from documents.models import Document, Measure, Score, Version
from documents.search import index
from documents.versions.contributions import create_version
from operations.withdrawal.service import remove
from readability import scoring
from tests.documents.sending import API, every_result, prose
from tests.factories import LEASE, SIMPLE_LEASE, api_of, make_document, run_jobs

pytestmark = pytest.mark.django_db

SPLIT = "Pay the rent each month. You have 5 days."


def make_version(document, texts, **fields):
    rewrites = [LineRewrite(i, "rewritten" if t else "deleted", t) for i, t in enumerate(texts)]
    about = {"origin": "system", "title": "Plain", "method": "Rules", "state": "published"}
    return create_version(document, rewrites, contributor=None, **about | fields)


def names(client, query):
    return [row["name"] for row in every_result(client, f"{API}/documents/?page_size=1&{query}")]


@pytest.fixture
def three():
    make_document(SIMPLE_LEASE, "easy", domain="Leasing", type="Form", part="dev")
    make_document(["Keep out."], "short", "restricted", part="train")
    make_version(
        make_document(LEASE, "hard", domain="Leasing", part="train"), [SPLIT, "", LEASE[2]]
    )
    run_jobs()


def test_documents_are_filtered_alike_on_the_page_and_in_the_api(three, client):
    level = int(Document.objects.get(name="hard").level + 0.5)
    for query, expected in {
        "domain=leasing": ["easy", "hard"],
        "type=Form&domain=": ["easy"],
        "licence=restricted": ["short"],
        "part=train": ["short", "hard"],
        "origin=system": ["hard"],
        "title=AS": ["easy"],
        f"level={level}": ["hard"],
    }.items():
        assert names(client, query) == expected
        assert {row[0].name for row in client.get(f"/?{query}").context["rows"]} == set(expected)


def test_any_published_measure_sorts_with_the_unscored_last(three, client):
    measure = Measure.objects.create(name="cloze", title="Cloze", state="submitted")
    for name, value in {"easy": 0.9, "short": 0.2}.items():
        Score.objects.create(measure=measure, document=Document.objects.get(name=name), value=value)
    assert client.get(f"{API}/documents/?sort=cloze").status_code == 400
    assert "Cloze" not in client.get("/documents/easy/").text

    Measure.objects.update(state="published")

    assert names(client, "sort=cloze") == ["short", "easy", "hard"]
    assert names(client, "sort=-cloze") == ["easy", "short", "hard"]
    assert names(client, "sort=-flesch_kincaid") == ["hard", "easy", "short"]
    assert names(client, "sort=sentences") == ["short", "easy", "hard"]
    assert names(client, "sort=-title") == ["short", "hard", "easy"]
    assert "0.90" in client.get("/?sort=cloze").text
    assert "Cloze" in client.get("/documents/easy/").text
    assert len(client.get(f"{API}/scores/?measure=cloze").json()["results"]) == 2


def test_paging_gives_each_open_line_once_in_order(stranger, monkeypatch):
    monkeypatch.setattr(walking, "PARENTS_AT_ONCE", 2)
    for number, licence in enumerate(["MIT", "restricted", "MIT", "restricted", "MIT"]):
        make_version(make_document(LEASE, f"d{number}", licence), SIMPLE_LEASE)
    run_jobs()
    expected = [(name, number) for name in ("d0", "d2", "d4") for number in (1, 2, 3, 4)]
    api = api_of(stranger)

    for path, key in (("lines/?", "number"), ("search/?q=the&", "number"), ("rewrites/?", "line")):
        for size in (1, 3, 4, 50):
            rows = every_result(api, f"{API}/{path}page_size={size}")
            assert [(row["document"], row[key]) for row in rows] == expected, (path, size)


def test_a_long_document_is_paged_by_line_number(client):
    lines = prose(1, 120)
    make_document(lines)
    run_jobs()

    page = client.get("/documents/lease/?line=101", follow=True)

    assert [row.line.text for row in page.context["rows"]] == lines[100:]
    assert page.context["heat_map"][-1].last == 120
    assert {row.band for row in page.context["rows"]} <= {"A1", "A2", "B1", "B2", "C1", "C2"}


def test_two_versions_can_be_compared_with_each_other(client):
    document = make_document()
    make_version(document, ["Pay <b>rent</b> soon."], title="One")
    make_version(document, ["Pay <b>rent</b> today."], title="Two")

    page = client.get("/documents/lease/?versions=one&versions=two&compare=first").text

    assert "<del>soon</del>" in page and "<ins>today</ins>" in page and "<b>" not in page


def test_the_operation_is_a_filter(three, stranger, client):
    (split,) = api_of(stranger).get(f"{API}/rewrites/?operation=split").json()["results"]
    page = client.get("/documents/hard/?operation=deleted")

    assert (split["original"], split["text"]) == (LEASE[0], SPLIT)
    assert [row.line.number for row in page.context["rows"]] == [2]


def test_a_partial_version_opens_at_its_own_lines(three, client):
    def numbers(query):
        rows = client.get(f"/documents/hard/versions/plain/{query}", follow=True).context["rows"]
        return [row.line.number for row in rows]

    assert numbers("") == [1, 2, 3]
    assert numbers("?operation=") == numbers("?line=4") == [1, 2, 3, 4]


def test_statistics_add_up_and_leave_out_samples(three, client):
    make_version(Document.objects.get(name="easy"), [SPLIT], is_sample=True)
    run_jobs()

    tables = client.get(f"{API}/statistics/").json()

    domains = [(r["domain"], r["documents"], r["total_sentences"]) for r in tables["by_domain"]]
    assert domains == [("Leasing", 2, 8), ("Other", 1, 1)]
    assert sum(row["documents"] for row in tables["by_level"]) == tables["all"]["documents"] == 3
    (leasing,) = tables["operations_by_domain"]
    counts = {cell["operation"]: cell["lines"] for cell in leasing["operations"] if cell["lines"]}
    assert counts == {"split": 1, "deleted": 1, "same": 1}
    assert "33%" in client.get("/statistics/").text


def test_a_change_of_rules_rescores_everything(three, monkeypatch):
    monkeypatch.setattr(scoring, "RULES_VERSION", 99)

    run_jobs()

    for model in (Document, Version, Score):
        assert set(model.objects.values_list("signature", flat=True)) == {scoring.signature()}


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("DEPOSITS", [3]),
        ("tenant days", [1, 3]),
        ('"shall return"', [3]),
        ('"return shall"', []),
        ('"to the landlord"', [1]),
        ('"in the events that a" tenant', [4]),
        ('"the the"', []),
        ("tenant tenant leak", [4]),
        ("rent OR leak", []),
        ("NOT", [5]),
        ("32-5A-1", [5]),
        ("or", [5]),
        ("café", [5]),
        ("words:leak* \") NEAR( \\ & | ! <-> '", []),
        ("*", []),
    ],
)
def test_search_treats_what_is_typed_as_words(stranger, monkeypatch, query, numbers):
    monkeypatch.setattr(index, "BATCH_LINES", 2)
    make_document([*LEASE, "Sec. 32-5A-1 does not cover a café and/or a bar."])
    run_jobs()

    results = api_of(stranger).get(f"{API}/search/", {"q": query}).json()["results"]

    assert [row["number"] for row in results] == numbers


def test_the_search_page_marks_words_and_the_index_forgets_withdrawn_text(client):
    document = make_document()
    run_jobs()
    assert "<mark>deposit</mark>" in client.get("/search/?q=deposits").text
    phrase = client.get("/search/", {"q": '"the security"'}).text
    assert "<mark>the security</mark>" in phrase and phrase.count("<mark>") == 1

    remove(document, "Its owner asked.")
    run_jobs()

    with connection.cursor() as cursor:
        query = "SELECT count(*) FROM documents_search WHERE rowid / %s = %s"
        cursor.execute(query, [index.SPAN, document.pk])
        assert cursor.fetchone() == (0,)


def test_no_query_breaks_a_page_or_an_endpoint(three, stranger, client):
    client.force_login(stranger)
    keys = [[10**30, 1], ["a\0", 1], [float("nan"), 1], [[], 1], [1, -1], 5]
    cursors = [base64.urlsafe_b64encode(json.dumps(key).encode()).decode() for key in keys]
    paths = ["/", "/search/", "/statistics/", "/documents/hard/"]
    paths += [f"{API}/{name}/" for name in ("documents", "lines", "rewrites", "scores")]
    parameters = ["q", "domain", "level", "sort", "page", "line", "cursor", "versions", "operation"]

    for path in paths:
        queries = [dict.fromkeys(parameters, value) for value in ("\0", "9" * 40, "NaN")]
        for query in queries + [{"cursor": cursor} for cursor in cursors if API in path]:
            assert client.get(path, query).status_code < 500
