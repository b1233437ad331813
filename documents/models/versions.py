"""Simplified versions of a document, line by line."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from documents.models.documents import Document, Line
from documents.models.graded import Graded
from documents.models.moderated import Moderated
from documents.models.withdrawable import Withdrawable, is_withdrawn

HAS_FINDINGS = Q(findings__0__isnull=False)  # Of a rewrite.


class VersionQuerySet(models.QuerySet["Version"]):
    def present(self) -> Self:
        """For jobs, which act for nobody: neither it nor its document is withdrawn."""
        return self.exclude(is_withdrawn() | is_withdrawn("document"))

    def published(self) -> Self:
        """Everyone may know of these. Use it for all that is shown, exported or learned from."""
        return self.standing().filter(document__is_held_back=False)

    def standing(self) -> Self:
        """As `published`, with the held-back. One whose answers were all taken back is empty."""
        return self.filter(
            Exists(Rewrite.objects.filter(version=OuterRef("pk"))),
            state=Version.State.PUBLISHED,
            document__state=Document.State.PUBLISHED,
        )

    def visible_to(self, visitor: Visitor) -> Self:
        """The published, the visitor's own and those that they moderate: fields, but not text."""
        if not isinstance(visitor, User):
            return self.published()
        states = Version.State
        concerned = Q(contributor=visitor)
        if has_role(visitor, Role.MODERATOR):
            concerned |= Q(state__in=[states.SUBMITTED, states.REJECTED, states.PUBLISHED])
        unpublished = self.present().exclude(state=states.PUBLISHED)
        return self.published() | (self.standing() | unpublished).filter(concerned)

    def readable_by(self, visitor: Visitor) -> Self:
        """A version's text is restricted with its document's."""
        return self.visible_to(visitor).filter(document__in=Document.objects.readable_by(visitor))


class Version(Graded, Moderated, Withdrawable):
    class Origin(models.TextChoices):
        PERSON = "person"
        CROWD = "crowd"
        SYSTEM = "system"

    class State(models.TextChoices):
        READING = "reading"  # Its file waits for a job.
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
    added_at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # Made from the demo's sample answers, and left out of exports unless they are asked for.
    is_sample = models.BooleanField(default=False)
    # Picked, by the level that they reach, from rewrites that other versions hold. Counting it
    # among sentence pairs or references would count those rewrites twice.
    is_selection = models.BooleanField(default=False)
    covered = models.PositiveIntegerField(default=0)  # Lines with a rewrite, when last scored.
    before = models.JSONField(default=dict, blank=True)  # The original's scores on those lines.
    operations = models.JSONField(default=dict, blank=True)  # Lines by operation, when last scored.
    # Of one that came unaligned: a line with no link is not covered, rather than deleted.
    is_partial = models.BooleanField(default=False)
    # What was lost in reading that text from its file, as `Account.warning` puts it.
    file_warning = models.TextField(blank=True, db_default="")
    # When its rewrites' findings were all stored. Changing the rewrites clears it.
    checked_at = models.DateTimeField(null=True, blank=True)
    # The version of a corrected document that this is the correction's copy of.
    carried_from = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="carried_to"
    )

    objects = VersionQuerySet.as_manager()

    class Meta(Graded.Meta):
        indexes = [
            *Graded.Meta.indexes,
            models.Index(fields=["id"], condition=Q(state="submitted"), name="version_submitted"),
        ]
        constraints = [models.UniqueConstraint(fields=["document", "slug"], name="version_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("documents:version", args=[self.document.name, self.slug])


class CheckedBy(models.TextChoices):
    """The furthest step that a text has passed."""

    MACHINE = "machine", "Checked by machine"
    PEERS = "peers", "Checked by peers"
    REVIEWER = "reviewer", "Checked by a reviewer"


class Alignment(models.TextChoices):
    """How a rewrite came to stand beside its line."""

    GIVEN = "given"  # It was written for that line.
    CONFIRMED = "confirmed"  # A person made or checked the link.
    AUTOMATIC = "automatic"
    DOUBTFUL = "doubtful"  # The aligner was unsure, and nobody has confirmed it.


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
    alignment = models.CharField(max_length=10, choices=Alignment, db_default="given")
    # For contributed versions, once checked: lists of [check id, message, words], and 0 to 1.
    findings = models.JSONField(null=True, blank=True)
    meaning = models.FloatField(null=True, blank=True)
    # Null if it came from a release that did not say.
    checked_by = models.CharField(  # noqa: DJ001
        max_length=10, choices=CheckedBy, null=True, blank=True, db_default="machine"
    )

    class Meta:
        indexes = [models.Index(fields=["version", "operation", "line"], name="rewrite_operation")]
        constraints = [
            models.UniqueConstraint(fields=["version", "line"], name="rewrite_line"),
            models.CheckConstraint(
                condition=(Q(action="rewritten", merged_into=None) & ~Q(text=""))
                | Q(action="deleted", text="", merged_into=None)
                | Q(action="merged", text="", merged_into__isnull=False),
                name="rewrite_fits_its_action",
            ),
        ]


class Sentence(models.Model):
    """A sentence of a version that came unaligned, in its own order, with its link."""

    version = models.ForeignKey(
        Version, models.CASCADE, related_name="own_sentences", db_index=False
    )
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    text = models.TextField()
    lines = models.JSONField(default=list)  # Numbers of the lines it came from. Empty if inserted.
    confidence = models.FloatField()  # Of its link. 1 once a person has corrected it.
    is_confirmed = models.BooleanField(default=False, db_default=False)
    paragraph = models.PositiveIntegerField(null=True, blank=True)  # Older ones did not keep it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "number"], name="sentence_number")
        ]
