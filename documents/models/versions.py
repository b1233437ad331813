"""Simplified versions of a document, line by line."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from documents.models.documents import Document, Line
from documents.models.graded import Graded


class VersionQuerySet(models.QuerySet["Version"]):
    def published(self) -> Self:
        """A crowd version whose answers were all taken back has nothing to show."""
        return self.filter(
            Exists(Rewrite.objects.filter(version=OuterRef("pk"))),
            state=Version.State.PUBLISHED,
            document__state=Document.State.PUBLISHED,
        )


class Version(Graded):
    class Origin(models.TextChoices):
        PERSON = "person"
        CROWD = "crowd"
        SYSTEM = "system"

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        PUBLISHED = "published"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    document = models.ForeignKey(Document, models.PROTECT, related_name="versions", db_index=False)
    slug = models.SlugField(max_length=100, db_index=False)
    title = models.CharField(max_length=200)
    origin = models.CharField(max_length=10, choices=Origin)
    target_level = models.PositiveSmallIntegerField(null=True, blank=True)
    method = models.TextField(blank=True)
    references = models.TextField(blank=True)
    comments = models.TextField(blank=True)
    contributor = models.ForeignKey(User, models.PROTECT, null=True, blank=True)
    added_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # Made from the demo's sample answers, and left out of exports unless they are asked for.
    is_sample = models.BooleanField(default=False)
    # Picked, by the level that they reach, from rewrites that other versions hold. Counting it
    # among sentence pairs or references would count those rewrites twice.
    is_selection = models.BooleanField(default=False)
    covered = models.PositiveIntegerField(default=0)  # Lines with a rewrite, when last scored.
    before = models.JSONField(default=dict, blank=True)  # The original's scores on those lines.

    objects = VersionQuerySet.as_manager()

    class Meta(Graded.Meta):
        constraints = [models.UniqueConstraint(fields=["document", "slug"], name="version_slug")]

    def __str__(self) -> str:
        return self.title


class Rewrite(models.Model):
    """What a version does with one line. No row means that it does not cover the line."""

    class Action(models.TextChoices):
        REWRITTEN = "rewritten"
        DELETED = "deleted"
        MERGED = "merged"

    version = models.ForeignKey(Version, models.CASCADE, related_name="rewrites", db_index=False)
    line = models.ForeignKey(Line, models.PROTECT, related_name="rewrites")
    action = models.CharField(max_length=10, choices=Action, default=Action.REWRITTEN)
    text = models.TextField(blank=True)  # A split is several sentences here.
    merged_into = models.PositiveIntegerField(null=True, blank=True)  # A line's number.
    operation = models.CharField(max_length=10)  # See documents.operations.
    # The crowd answer that it came from. Not a foreign key, since answers live a row above.
    answer_id = models.BigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "line"], name="rewrite_line"),
            models.CheckConstraint(
                condition=(Q(action="rewritten", merged_into=None) & ~Q(text=""))
                | Q(action="deleted", text="", merged_into=None)
                | Q(action="merged", text="", merged_into__isnull=False),
                name="rewrite_fits_its_action",
            ),
        ]
