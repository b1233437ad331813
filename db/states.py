"""Moving a row through its lifecycle."""

from collections.abc import Collection
from typing import Any

from django.db.models import Model


def transition(row: Model, expected: str | Collection[str], state: str, **changes: Any) -> bool:
    """Set the state only if it is still as expected. Return False if someone else was first."""
    still = {"state": expected} if isinstance(expected, str) else {"state__in": expected}
    if not row._meta.model._base_manager.filter(pk=row.pk, **still).update(state=state, **changes):
        return False
    for name, value in (changes | {"state": state}).items():
        setattr(row, name, value)
    return True
