"""Queries that are turned into SQL once, for the few that run on every HIT.

Building and compiling a query costs Django ten times what the database takes to run it. This
leans on Django's SQL compiler, which is why pyproject.toml pins Django's minor version.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.sql import UpdateQuery

Row = TypeVar("Row")


class Given(Expression):
    """Stands for a value that each call supplies by name. It is an integer unless a field says."""

    def __init__(self, name: str, field: Field | None = None) -> None:
        super().__init__(output_field=field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def parameter(self, values: dict[str, Any], connection: Any) -> Any:
        value = values[self.name]
        plain = value.pk if isinstance(value, Model) else value
        return self.output_field.get_db_prep_save(plain, connection)


class _Statement:
    """A query's compiler, set to run the same SQL again with other values."""

    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler("default")
        self.sql, self.parameters = self.compiler.as_sql()

    def bind(self, values: dict[str, Any]) -> list[Any]:
        connection = self.compiler.connection
        return [
            parameter.parameter(values, connection) if isinstance(parameter, Given) else parameter
            for parameter in self.parameters
        ]


def _compiled() -> dict[object, Any]:
    # A compiler belongs to its thread's connection, so that is where it is kept.
    return vars(connections["default"]).setdefault("prepared_queries", {})


class Select(Generic[Row]):
    """`rows(pk=3)` gives what `Select(lambda: Model.objects.filter(pk=Given("pk")))` finds."""

    def __init__(self, build: Callable[[], QuerySet[Any, Row]]) -> None:
        self.build = build

    def rows(self, **values: Any) -> list[Row]:
        compiled = _compiled()
        if self not in compiled:
            compiled[self] = self._compile()
        queryset, statement = compiled[self]
        statement.compiler.as_sql = lambda: (statement.sql, statement.bind(values))
        return list(queryset._iterable_class(queryset))

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.rows(**values)), None)

    def _compile(self) -> tuple[Any, _Statement]:
        """Return a queryset that always uses one compiler, whose findings about columns stay."""
        queryset: Any = self.build()
        statement = _Statement(queryset.query)
        compiler = statement.compiler
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return queryset, statement


class Update:
    """Call it with the given values. It returns how many rows it changed."""

    def __init__(self, build: Callable[[], QuerySet], /, **changes: Any) -> None:
        self.build, self.changes = build, changes

    def __call__(self, **values: Any) -> int:
        compiled = _compiled()
        if self not in compiled:
            query: Any = self.build().query.chain(UpdateQuery)
            query.add_update_values(self.changes)
            compiled[self] = _Statement(query)
        statement = compiled[self]
        with statement.compiler.connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.bind(values))
            return cursor.rowcount
