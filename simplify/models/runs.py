"""Runs of the automatic simplifiers."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from documents.models import Document, Version
from evaluation.models import Entry
from jobs.models import Due
from releases.models import Release

__all__ = ["Run"]


class Run(Due):
    """Trains on a release and enters its leaderboard, or simplifies a document, or both."""

    class State(models.TextChoices):
        WAITING = "waiting"  # Or under way: see `stage`.
        DONE = "done"
        FAILED = "failed"

    system = models.CharField(max_length=20)
    release = models.ForeignKey(Release, models.CASCADE, null=True, blank=True, related_name="+")
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="+")
    target_level = models.PositiveSmallIntegerField(null=True, blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    stage = models.CharField(max_length=60, blank=True)
    progress = models.FloatField(default=0)  # Of the stage, from 0 to 1
    note = models.TextField(blank=True)  # Why it failed, or why it added less than was asked.
    version = models.ForeignKey(Version, models.SET_NULL, null=True, blank=True, related_name="+")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta(Due.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(release__isnull=False) | Q(document__isnull=False), name="run_has_work"
            )
        ]

    @property
    def added_nothing(self) -> bool:
        """A run that only repeats an earlier one points to that one's version."""
        is_new = self.version is not None and self.version.added_at >= self.created_at
        return bool(self.note) and not (self.release_id or is_new)
