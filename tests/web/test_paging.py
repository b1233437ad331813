import pytest
from django.db import connection
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.test.utils import CaptureQueriesContext

from documents.models import Document
from web.paging import page_of


@pytest.fixture
def documents(db):
    Document.objects.bulk_create(
        Document(name=f"d{n}", title="Ab"[n % 2], level=n % 3 / 7, words=n % 4) for n in range(11)
    )
    return Document.objects.alias(is_long=Q(words__gt=1), low=Lower("title"))


@pytest.mark.parametrize(
    "order",
    [
        ["-pk"],
        ["low", "-level", "pk"],
        ["-is_long", "-pk"],
        ["-added_at", "-pk"],
        [(F("level") / 3.1).asc(), "pk"],
    ],
)
def test_pages_give_each_row_once_in_either_direction_with_no_offset(rf, documents, order):
    rows = documents.order_by(*order)

    with CaptureQueriesContext(connection) as queries:
        pages = [page_of(rf.get("/"), rows, 3)]
        while pages[-1].next:
            pages.append(page_of(rf.get("/", {"page": pages[-1].next}), rows, 3))
        back = [page_of(rf.get("/", {"page": page.previous}), rows, 3) for page in pages[1:]]

    assert [row for page in pages for row in page] == list(rows)
    assert [(page, page.next) for page in back] == [(page, page.next) for page in pages[:-1]]
    assert not back[0].previous
    assert not any("OFFSET" in query["sql"] or "COUNT" in query["sql"] for query in queries)


def test_rows_that_go_shift_nothing_and_an_emptied_page_leads_to_the_first(rf, documents):
    rows = documents.order_by("pk")
    second, expected = rf.get("/", {"page": page_of(rf.get("/"), rows, 6).next}), list(rows[6:])

    rows[0].delete()
    assert page_of(second, rows, 6) == expected
    rows.filter(pk__gte=expected[0].pk).delete()
    assert page_of(second, rows, 6) == list(rows)


def test_a_cursor_fits_one_list_in_one_order(client, documents):
    Document.objects.update(state="published", part="dev")
    following = client.get("/api/v1/documents/?sort=title&page_size=2").json()["next"]

    assert client.get(following).status_code == 200
    assert client.get(following.replace("sort=title", "sort=level")).status_code == 404
    assert (
        client.get(following.replace("documents", "pairs").replace("sort=title", "")).status_code
        == 404
    )
    assert client.get("/", {"page": "nonsense"}).context["page"].total() == 11
