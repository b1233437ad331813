"""Original documents and their lines."""

from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.licence import has_accepted_licence
from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.lines import Kind, TextLine
from documents.intake.details import DETAILS
from documents.licences import LICENCES, RESTRICTED, Licence, licence_choices
from documents.models.graded import Graded
from documents.models.moderated import Moderated
from documents.models.withdrawable import Withdrawable, is_withdrawn
from jobs.models import Due

DEMO_SOURCE = "Model-written for the Everyday Corpus demo"  # A release has no other mark of one.


class DocumentQuerySet(models.QuerySet["Document"]):
    """Who may see what. Whatever quotes a document is filtered by one of these."""

    def present(self) -> Self:
        """For jobs, which act for nobody: all but the withdrawn."""
        return self.exclude(is_withdrawn())

    def published(self) -> Self:
        """Everyone may see these documents' fields and statistics."""
        return self.filter(state=Document.State.PUBLISHED)

    def current(self) -> Self:
        """Leave out those that a published correction supersedes."""
        return self.filter(~Exists(Document.objects.published().filter(supersedes=OuterRef("pk"))))

    def open_to(self, visitor: Visitor) -> Self:
        """Published documents whose text the visitor may read. Use it for all that quotes one."""
        published = self.published()
        return (
            published if has_accepted_licence(visitor) else published.filter(redistributable=True)
        )

    def readable_by(self, visitor: Visitor) -> Self:
        """As `open_to`, with the visitor's own documents and those that they moderate."""
        present = self.present()
        if not isinstance(visitor, User):
            return self.open_to(visitor)
        if has_role(visitor, Role.MODERATOR):
            return present.filter(Q(contributor=visitor) | ~Q(state=Document.State.DRAFT))
        return self.open_to(visitor) | present.filter(contributor=visitor)

    def visible_to(self, visitor: Visitor) -> Self:
        """Those whose fields and statistics the visitor may see, if not their text."""
        return self.published() | self.readable_by(visitor)


class Document(Graded, Moderated, Withdrawable):
    """The fields are those of Pellow and Eskenazi (2014), Table 1."""

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        PUBLISHED = "published"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    class Part(models.TextChoices):
        TRAIN = "train"
        DEV = "dev"
        TEST = "test"

    class PartSource(models.TextChoices):
        AUTOMATIC = "automatic"  # It may yet move, to fill an empty part.
        CHOSEN = "chosen"
        RELEASED = "released"  # It never moves again.

    name = models.SlugField(max_length=100, unique=True)
    title = models.CharField(max_length=300)
    type = models.CharField(max_length=60, default="Other")
    domain = models.CharField(max_length=60, default="Other")
    source = models.CharField(max_length=1000, blank=True)
    accessed_on = models.DateField(null=True, blank=True)
    added_at = models.DateTimeField(auto_now_add=True)
    licence = models.CharField(max_length=40, choices=licence_choices, default=RESTRICTED)
    redistributable = models.BooleanField(default=False)
    part = models.CharField(max_length=5, choices=Part, blank=True)  # Set when it is published.
    part_source = models.CharField(
        max_length=10, choices=PartSource, default="automatic", db_default="automatic"
    )
    # Its simplifications are not public, and only score the leaderboard.
    is_held_back = models.BooleanField(default=False, db_default=False)
    supersedes = models.ForeignKey("self", models.PROTECT, null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    is_sample = models.BooleanField(default=False)  # The demo's, which no real release holds.
    line_count = models.PositiveIntegerField(default=0)
    file_name = models.TextField(blank=True)
    # Counts edits before publication, so that work on the earlier lines is never saved over them.
    revision = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    sketch = models.BinaryField(default=b"")  # See documents.similarity.
    # The first line and mean level of each stretch of lines, for the heat map.
    stretches = models.JSONField(default=list, blank=True)
    # The reader, the sender and the terms. It quotes the text. Read it by documents.briefs.
    brief = models.JSONField(null=True, blank=True)
    brief_is_edited = models.BooleanField(default=False, db_default=False)

    objects = DocumentQuerySet.as_manager()

    class Meta(Graded.Meta):
        indexes = [
            *Graded.Meta.indexes,
            models.Index(fields=["id"], condition=Q(state="submitted"), name="document_submitted"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(state="published", part=""), name="published_document_has_part"
            ),
            models.CheckConstraint(
                condition=Q(is_held_back=False) | Q(part="test"), name="only_test_is_held_back"
            ),
            models.UniqueConstraint(
                fields=["supersedes"], condition=Q(state="published"), name="one_correction"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("documents:document", args=[self.name])

    @property
    def licence_terms(self) -> Licence:
        return LICENCES[self.licence]

    @property
    def source_is_link(self) -> bool:
        return self.source.lower().startswith(("http://", "https://"))

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in DETAILS}

    def _marked(self) -> list[object]:
        """Another moderator may edit it while it waits."""
        return [*super()._marked(), self.revision, self.details()]

    def text_lines(self) -> list[TextLine]:
        rows = self.lines.order_by("number").values_list("text", "kind", "paragraph")
        return [TextLine(text, Kind(kind), paragraph) for text, kind, paragraph in rows]


class Line(models.Model):
    """Numbered from 1 with no gaps, in the order of their ids, and frozen once published."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveIntegerField()
    paragraph = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=[(k.value, k.value) for k in Kind])
    text = models.TextField()
    level = models.FloatField(null=True)  # Difficulty on the grade scale, once scored.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="line_number")]


class CarryOver(Due):
    """Due while a published correction has yet to inherit the work done on what it corrects."""

    correction = models.OneToOneField(Document, models.CASCADE, related_name="+")
    # Not for one that was published before an upgrade, which must make no campaign spend money.
    extends_campaigns = models.BooleanField(default=True)
