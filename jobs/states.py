"""Moving a row through its lifecycle."""

from collections.abc import Collection
from typing import Any

from django.db.models import Model


def transition(row: Model, expected: str | Collection[str], state: str, **changes: Any) -> bool:
    """Set the state only if it is still as expected. Return False if someone else was first."""
    allowed = [expected] if isinstance(expected, str) else expected
    changes["state"] = state
    if not type(row)._default_manager.filter(pk=row.pk, state__in=allowed).update(**changes):
        return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True
