"""What workers choose to say about themselves."""

from django.db import models

from hits.models.work import Worker


class Tally(models.Model):
    """The groups in one batch of replies. It names nobody, and never changes."""

    groups = models.JSONField()  # By question, the number of workers in each group.


class Background(models.Model):
    """A worker's one reply to the questionnaire. Any question may be left blank."""

    worker = models.OneToOneField(Worker, models.PROTECT, related_name="background")
    first_language = models.CharField(max_length=40, blank=True)
    age = models.CharField(max_length=40, blank=True)
    education = models.CharField(max_length=40, blank=True)
    tally = models.ForeignKey(Tally, models.PROTECT, null=True, related_name="backgrounds")
