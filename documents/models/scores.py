"""Readability measures, ours and contributed, and their scores."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from documents.models.documents import Document
from documents.models.moderated import Moderated
from documents.models.versions import Version


class Measure(Moderated):
    class State(models.TextChoices):
        SUBMITTED = "submitted"
        PUBLISHED = "published"
        REJECTED = "rejected"

    name = models.SlugField(max_length=60, unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField()
    references = models.TextField(blank=True)
    is_computed = models.BooleanField(default=False)
    added_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.SUBMITTED)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("documents:measure", args=[self.name])


class Score(models.Model):
    """Of a version if it names one, and otherwise of the original."""

    measure = models.ForeignKey(Measure, models.CASCADE, related_name="scores")
    document = models.ForeignKey(Document, models.CASCADE, related_name="scores")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="scores")
    value = models.FloatField()
    signature = models.CharField(max_length=200)
    added_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["measure", "document"], condition=Q(version=None), name="original_score"
            ),
            models.UniqueConstraint(fields=["measure", "version"], name="version_score"),
        ]
