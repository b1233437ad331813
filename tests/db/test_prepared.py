import pytest
from django.db.models import F

from db.bulk import change, insert
from db.prepared import Given, Select
from db.states import transition
from documents.models import Document
from quality.models import Pool
from tests.factories import make_document, make_user

pytestmark = pytest.mark.django_db


def test_each_call_of_a_prepared_query_has_its_own_values():
    lease, label = make_document(name="lease", contributor=make_user("reviewer")), make_document()
    documents = Document.objects.select_related("contributor").annotate(said=F("name"))
    find = Select(lambda: documents.filter(pk=Given("pk")))

    assert [find.rows(pk=pk) for pk in (lease.pk, label.pk, 0)] == [[lease], [label], []]
    (found,) = find.rows(pk=lease.pk)
    assert (found.added_at, found.flags, found.said) == (lease.added_at, lease.flags, "lease")
    assert vars(found._state)["fields_cache"]["contributor"].roles == ["reviewer"]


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


def test_a_row_is_changed_only_if_it_is_still_as_it_was_read():
    lease, other = make_document(name="lease"), make_document()
    changes = {"decided_at": None, "flags": ["a"], "added_at": other.added_at}

    assert not change(lease, {"state": "published", "name": "other"}, **changes)
    assert not lease.flags
    assert change(lease, {"state": "published", "added_at": lease.added_at}, **changes)
    assert Document.objects.filter(**changes).get() == lease and lease.flags == ["a"]
