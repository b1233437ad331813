"""Querysets that are turned into SQL once, for the few that run on every HIT.

Building and compiling a query costs Django ten times what the database takes to run it. This
leans on Django's SQL compiler, which is why pyproject.toml pins Django's minor version.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Expression, Field, QuerySet
from django.db.models.sql import UpdateQuery

Row = TypeVar("Row")


class Given(Expression):
    """Stands for a value that each call supplies by name. It is an integer unless a field says."""

    def __init__(self, name: str, field: Field | None = None) -> None:
        super().__init__(output_field=field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    """A query's compiler, set to run the same SQL again with other values."""

    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler("default")
        self.sql, self.parameters = self.compiler.as_sql()

    def bind(self, values: dict[str, Any]) -> list[Any]:
        connection = self.compiler.connection
        return [
            p.output_field.get_db_prep_value(values[p.name], connection)
            if isinstance(p, Given)
            else p
            for p in self.parameters
        ]


def _compiled() -> dict[object, Any]:
    # A compiler belongs to its thread's connection, so that is where it is kept.
    return vars(connections["default"]).setdefault("prepared_queries", {})


class Select(Generic[Row]):
    """`rows(pk=3)` gives what `Select(lambda: Model.objects.filter(pk=Given("pk")))` finds."""

    def __init__(self, build: Callable[[], QuerySet[Any, Row]]) -> None:
        self.build = build

    def rows(self, **values: Any) -> list[Row]:
        if self not in _compiled():
            fresh: Any = self.build()
            statement = _Statement(fresh.query)
            compiler = statement.compiler
            converters = compiler.get_converters([column for column, *_ in compiler.select])
            compiler.get_converters = lambda columns: converters
            fresh.query.get_compiler = lambda *args, **kwargs: compiler
            _compiled()[self] = fresh, statement
        queryset, statement = _compiled()[self]
        statement.compiler.as_sql = lambda: (statement.sql, statement.bind(values))
        return list(queryset._iterable_class(queryset))

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.rows(**values)), None)


class Update:
    """Call it with the given values. It returns how many rows it changed."""

    def __init__(self, build: Callable[[], QuerySet], **changes: Any) -> None:
        self.build, self.changes = build, changes

    def __call__(self, **values: Any) -> int:
        if self not in _compiled():
            query: Any = self.build().query.chain(UpdateQuery)
            query.add_update_values(self.changes)
            _compiled()[self] = _Statement(query)
        statement = _compiled()[self]
        with statement.compiler.connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.bind(values))
            return cursor.rowcount
