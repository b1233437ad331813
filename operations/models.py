"""The record that withdrawn text has been erased."""

from django.db import models
from django.db.models import Q

from documents.models import Document, Version
from jobs.models import Due


class Takedown(Due):
    """Of a withdrawn document or version. It is due until the text is gone."""

    document = models.OneToOneField(Document, models.PROTECT, null=True, related_name="takedown")
    version = models.OneToOneField(Version, models.PROTECT, null=True, related_name="takedown")

    class Meta(Due.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(document=None) ^ Q(version=None), name="takedown_of_one_thing"
            )
        ]


class Hold(models.Model):
    """While there is one, only administrators can use the site.

    A restore sets it if it cannot tell what was removed after its backup was made.
    """

    backup_made_at = models.DateTimeField()
