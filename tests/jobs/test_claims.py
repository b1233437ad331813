import contextlib

import pytest

from documents.models import Document
from jobs.claims import work_on
from jobs.models import due_in
from tests.factories import make_document
from tests.stack import wait_for

pytestmark = pytest.mark.django_db


def due_names():
    return set(Document.objects.exclude(due_at=None).values_list("name", flat=True))


def test_a_failing_row_keeps_its_error_blocks_no_other_and_is_tried_again(clock):
    for name in ("first", "bad", "last"):
        make_document(name=name)

    def handle(rows):
        if any(row.name == "bad" for row in rows):
            raise OSError("disk full")

    work_on(Document.objects.all(), handle, batch=10)
    assert due_names() == {"bad"}
    assert Document.objects.get(name="bad").error == "OSError: disk full"

    clock.advance(minutes=1)
    work_on(Document.objects.all(), list, batch=10)
    assert due_names() == set()


def test_the_rows_of_a_killed_process_fall_due_again(clock):
    make_document()
    seen = []

    def die(rows):
        raise SystemExit

    with pytest.raises(SystemExit):
        work_on(Document.objects.all(), die)
    work_on(Document.objects.all(), seen.extend)
    assert seen == []

    clock.advance(minutes=2)
    work_on(Document.objects.all(), seen.extend)
    assert [row.name for row in seen] == ["lease"]


def test_a_row_that_falls_due_again_while_it_is_handled_stays_due():
    make_document()
    work_on(Document.objects.all(), lambda rows: Document.objects.update(**due_in()))

    assert due_names() == {"lease"}


def test_a_row_that_kills_its_process_does_not_take_its_batch_with_it(clock):
    for name in ("deadly", "second", "third"):
        make_document(name=name)

    def handle(rows):
        if any(row.name == "deadly" for row in rows):
            raise SystemExit

    for _ in range(4):
        clock.advance(minutes=2)
        with contextlib.suppress(SystemExit):
            while work_on(Document.objects.all(), handle, batch=10):
                pass

    assert due_names() == {"deadly"}


@pytest.mark.django_db(transaction=True)
def test_long_work_keeps_its_claim_while_its_process_lives(settings):
    settings.LEASE_SECONDS = 1
    make_document()
    renewals = []

    def handle(rows):
        later = Document.objects.filter(claim=rows[0].claim, due_at__gt=rows[0].due_at)
        renewals.append(wait_for(later.count, seconds=30))

    work_on(Document.objects.all(), handle, is_long=True)
    assert (renewals, due_names()) == ([1], set())
