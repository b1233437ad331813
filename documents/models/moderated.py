"""Who contributed a document, a version or a measure, and what was decided about it."""

import hashlib

from django.db import models

from accounts.models import User
from accounts.roles import Visitor

WITH_CONTRIBUTOR = ("draft", "rejected")  # The states in which they may change or discard it.
FLAG_TITLES = {
    "duplicate": "Duplicate",
    "file": "Left out of its file",
    "near_duplicate": "Near-duplicate",
    "not_english": "Not English",
    "personal_data": "Personal data",
}


class Moderated(models.Model):
    contributor = models.ForeignKey(User, models.PROTECT, null=True, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    reason = models.TextField(blank=True)  # Why it was rejected or withdrawn.
    flags = models.JSONField(null=True, blank=True)  # See intake.flags. NULL until screened.

    class Meta:
        abstract = True

    @property
    def flag_kinds(self) -> list[str]:
        return sorted({FLAG_TITLES[flag["kind"]] for flag in self.flags or []})

    @property
    def mark(self) -> str:
        """It changes with all that a moderator decides on, so an old page cannot decide."""
        return hashlib.sha256(repr(self._marked()).encode()).hexdigest()[:16]

    def _marked(self) -> list[object]:
        """A contributor can change what waits only after a decision, or by replacing it."""
        return [self.pk, self.decided_at and self.decided_at.timestamp()]

    def is_contributed_by(self, visitor: Visitor) -> bool:
        return visitor.is_authenticated and self.contributor_id == visitor.pk
