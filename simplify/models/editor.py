"""What the editor stores. All of it is private to its owner."""

from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.timezone import now

from accounts.models import User
from corpus_text.lines import Kind
from corpus_text.rewrites import clean_rewrite
from documents.models import Document, Version, is_withdrawn
from jobs.models import Due
from readability.levels import HIGHEST_GRADE, LOWEST_GRADE
from simplify.sentences.wording import joined

__all__ = ["Draft", "DraftFile", "DraftLine", "WordList"]


class WordList(models.Model):
    """The words that some readers know, or a glossary. It never changes once uploaded."""

    class Kind(models.TextChoices):
        VOCABULARY = "vocabulary"
        GLOSSARY = "glossary"

    owner = models.ForeignKey(User, models.CASCADE, related_name="word_lists")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100)
    size = models.PositiveIntegerField()
    entries = models.JSONField()  # A list of words, or a map from term to explanation.
    added_at = models.DateTimeField(auto_now_add=True)


class DraftQuerySet(models.QuerySet["Draft"]):
    def of(self, owner: User) -> Self:
        """A draft quotes its document, so it is hidden once its owner may no longer read that."""
        readable = Q(document=None) | Q(document__in=Document.objects.readable_by(owner))
        return self.filter(readable, owner=owner).exclude(is_withdrawn("contributed_as"))


class Draft(Due):
    """A text that someone is simplifying. A due draft is waiting for its totals."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    title = models.CharField(max_length=300)
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    # Pasted text has no document, unless its owner contributes it as one.
    contributed_as = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")
    line_count = models.PositiveIntegerField()
    lines_done = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # Counts whatever changes the totals.
    totals = models.JSONField(null=True)  # See simplify.editor.figures. NULL until counted.
    added_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(default=now)

    target_level = models.PositiveSmallIntegerField(
        default=6, validators=[MinValueValidator(LOWEST_GRADE), MaxValueValidator(HIGHEST_GRADE)]
    )
    vocabulary = models.ForeignKey(WordList, models.SET_NULL, null=True, related_name="+")
    glossary = models.ForeignKey(WordList, models.SET_NULL, null=True, related_name="+")
    max_difficulty = models.FloatField(null=True)  # NULL: mark the words that are off the list.

    # The last version saved from it.
    version = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")

    # The language models that have drafted for it, for its versions' methods.
    llm_models = models.JSONField(default=list)

    objects = DraftQuerySet.as_manager()

    class Meta(Due.Meta):
        constraints = [models.UniqueConstraint(fields=["owner", "document"], name="draft_document")]

    def get_absolute_url(self) -> str:
        return reverse("simplify:draft", args=[self.pk])

    @property
    def corpus_document(self) -> Document | None:
        return self.document or self.contributed_as


class DraftFile(models.Model):
    """The Word file that a draft's rewrites go back into. A job erases one that has no draft."""

    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    draft = models.OneToOneField(Draft, models.SET_NULL, null=True, related_name="file")
    name = models.CharField(max_length=200)
    content = models.FileField()


class DraftLine(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveIntegerField()
    paragraph = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=[(k.value, k.value) for k in Kind])
    original = models.TextField()
    revision = models.PositiveIntegerField(db_default=0)
    # The rewrite's `parts`, its `splits` and the suggestions `used`. NULL while untouched.
    work = models.JSONField(null=True)
    proposal = models.TextField(db_default="")  # A language model's draft, until it is refused.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "number"], name="draft_line")]

    @property
    def text(self) -> str:
        """The line as it now reads. Empty if it is left out."""
        return clean_rewrite(joined(self.work["parts"])) if self.work else self.original
