import pytest
from django.db import connection
from django.db.models import F, Q

from corpus_text.lines import TextLine
from db.bulk import ROWS_AT_ONCE, change, insert
from db.prepared import Given, Select
from db.states import transition
from documents.models import Document
from documents.publishing.originals import append_lines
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


@pytest.mark.parametrize("title", ["Lease", "100% 's %s", ""])
def test_a_prepared_query_binds_no_state_that_would_have_it_planned_again(title):
    wanted, _ = make_document(title=title), make_document(title="Other")
    fixed = Q(title=title, state="published", line_count__gt=-1, redistributable=True)
    documents = Document.objects.annotate(odd=F("line_count") % 3).filter(fixed)
    find = Select(lambda: documents.filter(pk__gte=Given("pk")))
    bound = []

    def note(execute, sql, parameters, *rest):
        bound.extend(parameters)
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(note):
        (found,) = find.rows(pk=wanted.pk)
    assert (found, found.odd) == (wanted, wanted.line_count % 3)
    assert wanted.pk in bound and "published" not in bound


def test_many_rows_are_inserted_whole_and_in_order():
    lease, texts = (
        make_document(publish=False),
        [f"{n}% of '%s'" for n in range(2 * ROWS_AT_ONCE + 1)],
    )
    append_lines(lease, map(TextLine, texts), first_number=100)
    added = lease.lines.filter(number__gte=100).order_by("pk")
    assert list(added.values_list("text", flat=True)) == texts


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
