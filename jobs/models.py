"""The columns that make a table a queue, and the signs that the queues are moving."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.utils.timezone import now


class Due(models.Model):
    """A row with background work to do from `due_at` on. NULL means that there is none.

    A subclass's Meta must inherit this one's, and keep its indexes.
    """

    due_at = models.DateTimeField(null=True, blank=True, editable=False)
    claim = models.CharField(max_length=32, default="", db_default="", editable=False)
    tries = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    error = models.TextField(default="", db_default="", editable=False)

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="%(class)s_due"
            )
        ]

    @property
    def was_interrupted(self) -> bool:
        """Its job failed or was killed, and it is being tried again or soon will be."""
        if self.due_at is None or not self.tries:
            return False
        return self.tries > 1 or not self.claim or self.due_at <= now()


def due_in(seconds: float = 0) -> dict[str, Any]:
    """Column values that make a row due. A job that holds the row will find its claim void."""
    return {"due_at": now() + timedelta(seconds=seconds), "claim": "", "tries": 0, "error": ""}


class Pulse(models.Model):
    """When a lane's jobs last had their turns."""

    lane = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()


class Removal(Due):
    """Lines that are waiting to be added to the list of removals."""

    lines = models.TextField()
