"""Queries that are turned into SQL once, for the three that take Django longest on every HIT.

Each costs about a millisecond a HIT to build, and no other more than a fifth of that. This leans on
Django's SQL compiler, which is why pyproject.toml pins Django's minor version.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Expression, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=Model)


class Given(Expression):
    """Stands for an integer that each call supplies by name."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Select(Generic[Row]):
    """`rows(pk=3)` gives what `Select(lambda: Model.objects.filter(pk=Given("pk")))` finds.

    The query may have annotations and `select_related`, but no deferred fields.
    """

    def __init__(self, build: Callable[[], QuerySet[Row]]) -> None:
        self.build = build

    def rows(self, **values: int) -> list[Row]:
        database = connections["default"]
        # A compiler belongs to its thread's connection, so that is where it is kept.
        compiled = vars(database).setdefault("prepared_queries", {})
        if self not in compiled:
            compiled[self] = self._compile()
        compiler, sql, parameters, converters, populators = compiled[self]
        with database.cursor() as cursor:
            cursor.execute(sql, [values[p.name] if isinstance(p, Given) else p for p in parameters])
            found = cursor.fetchall()
        model, instances = compiler.query.model, []
        for row in compiler.apply_converters(found, converters):
            instance = model(*row[: len(model._meta.concrete_fields)])
            instance._state.adding, instance._state.db = False, database.alias
            for populator in populators:
                populator.populate(row, instance)
            for name, at in compiler.annotation_col_map.items():
                setattr(instance, name, row[at])
            instances.append(instance)
        return instances

    def _compile(self) -> tuple[Any, ...]:
        compiler = self.build().query.get_compiler("default")
        sql, parameters = _with_constants(*compiler.as_sql())
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        info, select = compiler.klass_info, compiler.select
        populators = get_related_populators(info, select, "default")  # type: ignore[call-arg]
        return compiler, sql, parameters, converters, populators


def _with_constants(sql: str, parameters: Sequence[Any]) -> tuple[str, list[Any]]:
    """Write the query's own words and numbers into it, and return the parameters that are left.

    SQLite plans a statement again at each run if a parameter might match a partial index:
    https://sqlite.org/c3ref/prepare.html. That can take far longer than the run.
    """
    marks, left = [], []
    for value in parameters:
        if type(value) is int or (isinstance(value, str) and value.isidentifier()):
            marks.append(f"'{value}'" if isinstance(value, str) else f"({value})")
        else:
            marks.append("%s")
            left.append(value)
    return sql.replace("%%", "%%%%") % tuple(marks), left
