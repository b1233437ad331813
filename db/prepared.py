"""Queries that are turned into SQL once, for the few that run on every HIT.

Building and compiling a query costs Django ten times what the database takes to run it. This
leans on Django's SQL compiler, which is why pyproject.toml pins Django's minor version.
"""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.sql import UpdateQuery

Row = TypeVar("Row", bound=Model)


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
    """A query's SQL, ready to run again with other values."""

    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler("default")
        self.connection = self.compiler.connection
        self.sql, self.parameters = self.compiler.as_sql()

    def run(self, cursor: Any, values: dict[str, Any]) -> None:
        bound = [
            held.parameter(values, self.connection) if isinstance(held, Given) else held
            for held in self.parameters
        ]
        cursor.execute(self.sql, bound)


class _Shape:
    """Where a model's fields are in a result row, and those of its `select_related` models."""

    def __init__(self, info: dict[str, Any], select: list[Any]) -> None:
        self.model = info["model"]
        self.columns = {select[at][0].target.attname: at for at in info["select_fields"]}
        self.key_at = self.columns[self.model._meta.pk.attname]
        self.related = [
            (related["local_setter"], _Shape(related, select))
            for related in info.get("related_klass_infos", [])
        ]

    def instance(self, row: list[Any]) -> Any:
        """Fill the model in as unpickling does, which is three times as fast as `__init__`."""
        if row[self.key_at] is None:
            return None
        instance = self.model.__new__(self.model)
        vars(instance).update({name: row[at] for name, at in self.columns.items()})
        instance._state = state = ModelState()
        state.adding, state.db = False, "default"
        for attach, shape in self.related:
            attach(instance, shape.instance(row))
        return instance


class _Reading(_Statement):
    def __init__(self, query: Any) -> None:
        super().__init__(query)
        select = self.compiler.select
        self.converters = self.compiler.get_converters([column for column, *_ in select])
        self.shape = _Shape(self.compiler.klass_info, select)

    def instances(self, values: dict[str, Any]) -> Iterator[Any]:
        with self.connection.cursor() as cursor:
            self.run(cursor, values)
            rows = cursor.fetchall()
        for row in self.compiler.apply_converters(rows, self.converters):
            instance = self.shape.instance(row)
            for name, at in self.compiler.annotation_col_map.items():
                setattr(instance, name, row[at])
            yield instance


def _compiled() -> dict[object, Any]:
    # A compiler belongs to its thread's connection, so that is where it is kept.
    return vars(connections["default"]).setdefault("prepared_queries", {})


class Select(Generic[Row]):
    """`rows(pk=3)` gives what `Select(lambda: Model.objects.filter(pk=Given("pk")))` finds."""

    def __init__(self, build: Callable[[], QuerySet[Row]]) -> None:
        self.build = build

    def rows(self, **values: Any) -> list[Row]:
        compiled = _compiled()
        if self not in compiled:
            compiled[self] = _Reading(self.build().query)
        return list(compiled[self].instances(values))

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.rows(**values)), None)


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
        with statement.connection.cursor() as cursor:
            statement.run(cursor, values)
            return cursor.rowcount
