import pytest
from django.db.models import CharField, F

from db.bulk import insert
from db.prepared import Given, Select, Update
from db.states import transition
from documents.models import Document
from quality.models import Pool
from tests.factories import make_document, make_user

pytestmark = pytest.mark.django_db


def named():
    return Document.objects.filter(name=Given("name", CharField()))


def test_each_call_of_a_prepared_query_has_its_own_values():
    owner = make_user("reviewer")
    lease, label = make_document(name="lease", contributor=owner), make_document(name="label")
    find = Select(lambda: named().select_related("contributor"))

    assert [find.rows(name=name) for name in ("lease", "label", "' OR ''='")] == [
        [lease],
        [label],
        [],
    ]
    found = find.first(name="lease")
    assert (found.added_at, found.contributor.roles) == (lease.added_at, ["reviewer"])


def test_a_prepared_update_counts_its_rows():
    make_document(name="lease")
    grow = Update(named, words=F("words") + Given("more"))

    assert [grow(name="lease", more=2), grow(name="lease", more=3), grow(name="x", more=9)] == [
        1,
        1,
        0,
    ]
    assert Document.objects.get().words == 5


def test_a_transition_stores_rows_json_and_null_as_the_orm_would():
    lease, owner = make_document(name="lease"), make_user()
    changes = {"contributor": owner, "decided_at": None, "flags": ["a"]}

    assert not transition(lease, "draft", "withdrawn", **changes)
    assert transition(lease, ["draft", "published"], "withdrawn", **changes)
    assert Document.objects.filter(state="withdrawn", **changes).get() == lease


def test_an_inserted_row_gets_its_id_and_its_defaults():
    pool = insert(Pool(name="'); --", rules={"check_time": False}))

    assert list(Pool.objects.values()) == [
        {field.attname: getattr(pool, field.attname) for field in Pool._meta.concrete_fields}
    ]
    assert pool.created_at
