"""One consistent read of the database, which holds up no writer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# `atomic` would not do: on SQLite it takes the write lock, and on PostgreSQL each of its queries
# sees newer data than the last.
BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the data as the first one did. Write nothing inside."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
    try:
        yield
    finally:
        connection.connection.rollback()
