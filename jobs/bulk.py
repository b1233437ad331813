"""Bulk writes of plain tuples. `bulk_create` spends ten times as long building models."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

ROWS_AT_ONCE = 5000


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go to the driver as they are. Columns left out need a `db_default` or NULL."""
    target = f"{_table(model)} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            rows = iter(rows)
            # Django's SQLite cursor keeps every row that one call gives it.
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)


def update_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], *, add: bool = False
) -> None:
    """Each row is the columns' values and then the primary key. `add` adds them to the old ones."""
    names = map(connection.ops.quote_name, columns)
    changes = ", ".join(f"{name} = {name} + %s" if add else f"{name} = %s" for name in names)
    key = connection.ops.quote_name(str(model._meta.pk.column))
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {_table(model)} SET {changes} WHERE {key} = %s", list(rows))


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
