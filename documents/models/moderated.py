"""Who contributed a document or a version, and what was decided about it."""

from django.db import models

from accounts.models import User
from accounts.roles import Visitor


class Moderated(models.Model):
    contributor = models.ForeignKey(User, models.PROTECT, null=True, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    reason = models.TextField(blank=True)  # Why it was rejected or withdrawn.

    class Meta:
        abstract = True

    def is_contributed_by(self, visitor: Visitor) -> bool:
        return visitor.is_authenticated and self.contributor_id == visitor.pk
