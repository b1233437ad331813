"""Moving a row through its lifecycle."""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.db.models import Model

from db.prepared import Given, Update


def transition(row: Model, expected: str | Collection[str], state: str, **changes: Any) -> bool:
    """Set the state only if it is still as expected. Return False if someone else was first."""
    allowed = frozenset([expected] if isinstance(expected, str) else expected)
    changes["state"] = state
    if not _update(row._meta.model, allowed, tuple(changes))(pk=row.pk, **changes):
        return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True


@cache
def _update(model: Any, allowed: frozenset[str], names: tuple[str, ...]) -> Update:
    key = Given("pk", model._meta.pk)
    changes = {name: Given(name, model._meta.get_field(name)) for name in names}
    return Update(lambda: model._default_manager.filter(pk=key, state__in=allowed), **changes)
