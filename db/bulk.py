"""Plain INSERT and UPDATE statements, where the ORM would spend ten times as long building them."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import connection, connections, models
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
ROWS_AT_ONCE = 100  # In one statement, which on SQLite is twice as fast as one each.
# A value of its field's own type needs no preparing, which would take longer than the statement.
_PLAIN: dict[type, type] = {
    models.BooleanField: bool,
    models.CharField: str,
    models.FloatField: float,
    models.ForeignKey: int,
    models.PositiveIntegerField: int,
    models.PositiveSmallIntegerField: int,
    models.TextField: str,
}


def _for_driver(field: Field, value: Any, database: Any) -> Any:
    if value is None or type(value) is _PLAIN.get(type(field)):
        return value
    return field.get_db_prep_save(value, database)


def insert(row: Row) -> Row:
    """Save a new row, as `save` would. Every field must have a value or a Python default."""
    fields, statement = _insertion(row._meta.model)
    database = connections["default"]  # Looked up once: `connection` would do it for each field.
    values = [_for_driver(field, field.pre_save(row, True), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(statement, values)
        (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, database.alias
    return row


@cache
def _insertion(model: Any) -> tuple[list[Any], str]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    target = _target(model, [field.column for field in fields])
    return fields, f"INSERT INTO {target} VALUES ({_marks(fields)}) RETURNING {_key(model)}"


def change(row: Model, still: dict[str, Any], **changes: Any) -> bool:
    """Change the row, and this copy of it, only if it still has these values, none of them null.

    For what runs on every HIT. It takes plain values, and no relation or expression.
    """
    fields, statement = _change(row._meta.model, tuple(changes), tuple(still))
    database = connections["default"]
    given = zip(fields, [*changes.values(), *still.values()], strict=True)
    with database.cursor() as cursor:
        cursor.execute(statement, [*(_for_driver(f, v, database) for f, v in given), row.pk])
        if not cursor.rowcount:
            return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True


@cache
def _change(model: Any, changed: tuple[str, ...], still: tuple[str, ...]) -> tuple[list[Any], str]:
    fields = [model._meta.get_field(name) for name in (*changed, *still)]
    equals = [f"{connection.ops.quote_name(field.column)} = %s" for field in fields]
    where = " AND ".join([*equals[len(changed) :], f"{_key(model)} = %s"])
    return fields, f"UPDATE {_table(model)} SET {', '.join(equals[: len(changed)])} WHERE {where}"


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go to the driver as they are. Columns left out need a `db_default` or NULL."""
    target = _target(model, columns)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            rows = iter(rows)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                values = ", ".join([f"({_marks(columns)})"] * len(batch))
                cursor.execute(f"INSERT INTO {target} VALUES {values}", [*chain(*batch)])


def update_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], *, add: bool = False
) -> None:
    """Each row is the columns' values and then the primary key. `add` adds them to the old ones."""
    names = map(connection.ops.quote_name, columns)
    changes = ", ".join(f"{name} = {name} + %s" if add else f"{name} = %s" for name in names)
    statement = f"UPDATE {_table(model)} SET {changes} WHERE {_key(model)} = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))


def _target(model: type[Model], columns: Sequence[str]) -> str:
    return f"{_table(model)} ({', '.join(map(connection.ops.quote_name, columns))})"


def _marks(columns: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(columns))


def _key(model: type[Model]) -> str:
    return connection.ops.quote_name(str(model._meta.pk.column))


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
