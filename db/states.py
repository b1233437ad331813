"""Moving a row through its lifecycle."""

from collections.abc import Collection
from typing import Any

from django.db.models import Model


def transition(row: Model, expected: str | Collection[str], state: str, **changes: Any) -> bool:
    """Set the state only if it is still as expected. Return False if someone else was first."""
    still = {"state": expected} if isinstance(expected, str) else {"state__in": expected}
    return change(row, still, state=state, **changes)


def change(row: Model, still: dict[str, Any], **changes: Any) -> bool:
    """Change the row, and this copy of it, only if it still has these values."""
    if not row._meta.model._base_manager.filter(pk=row.pk, **still).update(**changes):
        return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True
