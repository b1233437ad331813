"""The record of withdrawals, and that their text has been erased."""

from typing import cast

from django.db import models
from django.db.models import Q

from accounts.models import User
from documents.models import Document, Version
from jobs.models import Due
from releases.models import Release


class Withdrawal(models.Model):
    """Someone's withdrawal of a document or a version, and what a moderator made of it."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for a moderator"
        CONFIRMED = "confirmed"
        KEPT = "kept", "Kept in its releases"
        UNDONE = "undone", "Put back"

    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State)
    erases_answers = models.BooleanField(default=False)  # Of a crowd version.
    releases = models.ManyToManyField(Release, related_name="+")  # Those that held it at the time.
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    @property
    def subject(self) -> Document | Version:
        return cast(Document | Version, self.document or self.version)

    @property
    def can_be_undone(self) -> bool:
        return not (self.version and self.version.rewrites.exclude(placement=None).exists())


class Takedown(Due):
    """Of one withdrawn copy. It is due until work on it has stopped and, if it may, it is gone."""

    document = models.OneToOneField(Document, models.PROTECT, null=True, related_name="takedown")
    version = models.OneToOneField(Version, models.PROTECT, null=True, related_name="takedown")
    # These two are empty if the sweep found it, or if it is older than the record of withdrawals.
    withdrawal = models.ForeignKey(Withdrawal, models.PROTECT, null=True, related_name="takedowns")
    was = models.CharField(max_length=10, blank=True, db_default="")  # Its state until then.

    class Meta(Due.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(document=None) ^ Q(version=None), name="takedown_of_one_thing"
            )
        ]

    @property
    def subject(self) -> Document | Version:
        return cast(Document | Version, self.document or self.version)


class Hold(models.Model):
    """While there is one, only administrators can use the site.

    A restore sets it if it cannot tell what was removed after its backup was made.
    """

    backup_made_at = models.DateTimeField()
