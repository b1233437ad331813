"""The file lock on which SQLite's writers queue. It leans on Django's private methods."""

import fcntl
from contextlib import suppress
from pathlib import Path

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import Token, User

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers"),
]


def is_taken():
    with Path(f"{connection.settings_dict['NAME']}-writers").open() as file:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return False
        return True


def commit():
    User.objects.create(name="Someone")


def roll_back():
    raise ValueError


def fail_to_commit():
    Token.objects.create(user_id=404, created_at="2027-01-01T00:00Z")  # Checked at the commit.


def disconnect():
    connection.close()


@pytest.mark.parametrize("end", [commit, roll_back, fail_to_commit, disconnect])
def test_a_transaction_holds_the_lock_until_it_ends_in_any_way(end):
    with suppress(ValueError, IntegrityError), transaction.atomic():
        with transaction.atomic():
            User.objects.count()
        assert is_taken()
        end()

    assert not is_taken()
    assert User.objects.exists() == (end is commit)
    assert not is_taken()
