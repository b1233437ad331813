"""Rows as a person is given them."""

from typing import Any

from django.db.models import QuerySet

from jobs.models import Due

# Secrets, and the machinery of jobs and duplicate detection.
LEFT_OUT = {"password", "digest", "token", "sketch", *(field.name for field in Due._meta.fields)}


def records(rows: QuerySet) -> list[dict[str, Any]]:
    names = [field.attname for field in rows.model._meta.fields if field.name not in LEFT_OUT]
    return list(rows.order_by("pk").values(*names))
