"""The record of a person's decision on a document or a version."""

from django.db import models

from accounts.models import User


class Moderated(models.Model):
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    reason = models.TextField(blank=True)  # Why it was rejected or withdrawn.

    class Meta:
        abstract = True
