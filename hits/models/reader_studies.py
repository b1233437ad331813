"""A reader study's versions, passages and questions, and each reading of them."""

from typing import Self

from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery

from corpus_text.writing import Written
from documents.models import Document, Line, Version, is_withdrawn
from hits.models.campaigns import Campaign, new_token
from hits.models.work import Assignment
from hits.reader_studies.questions import NewQuestion
from quality.models import Answer, Item, Review

ORIGINAL = "Original"


class ReaderStudy(models.Model):
    """Its campaign's pool has an item for each passage, and `wanted` readers for each item."""

    campaign = models.OneToOneField(
        Campaign, models.PROTECT, primary_key=True, related_name="reader_study"
    )
    # Until the launch, the campaign's reward and HITs per visit follow these and the passages.
    pays_fair_rate = models.BooleanField()
    most_per_visit = models.PositiveSmallIntegerField()


class Arm(models.Model):
    """A version that is tested. Those of several documents that share a name count as one."""

    study = models.ForeignKey(ReaderStudy, models.PROTECT, related_name="arms")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)


class PassageQuerySet(models.QuerySet["Passage"]):
    def comparable(self) -> Self:
        """Those that still have a version to show beside the original."""
        versions = PassageText.objects.showable().filter(arm__isnull=False)
        return self.filter(Exists(versions.filter(passage=OuterRef("pk"))))

    def quotable(self, study: ReaderStudy) -> Self:
        """Those whose texts and questions the study's organiser may read."""
        owner = study.campaign.pool.owner
        documents = Document.objects.readable_by(owner) if owner else Document.objects.none()
        return self.filter(study=study, document__in=documents)


class Passage(models.Model):
    """Some lines in a row. Its item has no text or line, so a correction leaves it as it is."""

    study = models.ForeignKey(ReaderStudy, models.PROTECT, related_name="passages")
    item = models.OneToOneField(Item, models.PROTECT, related_name="passage")
    document = models.ForeignKey(Document, models.PROTECT, related_name="+")
    line = models.ForeignKey(Line, models.PROTECT, related_name="+")  # It is erased with this.
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()

    objects = PassageQuerySet.as_manager()

    class Meta:
        ordering = ["document_id", "first"]

    def __str__(self) -> str:
        lines = f"lines {self.first} to {self.last}"
        return f"{self.document.name}, {f'line {self.first}' if self.first == self.last else lines}"

    @property
    def asked(self) -> list[NewQuestion]:
        return [NewQuestion(one.text, one.right, one.wrong) for one in self.questions.all()]

    def original(self) -> list[str]:
        lines = ShownLine.objects.filter(of__passage=self, of__arm=None)
        return list(lines.values_list("text", flat=True))


class PassageQuestion(models.Model):
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="questions")
    text = models.TextField()
    right = models.TextField()  # It may be “The text does not say”.
    wrong = models.JSONField()  # Never with that option, which every question offers.

    class Meta:
        ordering = ["pk"]


class PassageTextQuerySet(models.QuerySet["PassageText"]):
    def present(self) -> Self:
        """Those whose readings count."""
        return self.exclude(is_withdrawn("passage__document") | is_withdrawn("arm__version"))

    def showable(self) -> Self:
        """Not a held-back version, nor one with a crowd answer that was withdrawn or erased."""
        own = ShownLine.objects.filter(of=OuterRef("pk"))
        withdrawn = own.filter(answer__reviews__decision=Review.Decision.WITHDRAWN)
        left = own.order_by().values("of").annotate(count=Count("pk")).values("count")
        is_open = Q(arm=None) | Q(passage__document__is_held_back=False)
        whole = self.present().alias(left=Subquery(left)).filter(left=F("size"))
        return whole.filter(is_open, ~Exists(withdrawn))


class PassageText(models.Model):
    """A passage in one version, or in the original. It is a copy, as crowd versions change."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="texts")
    arm = models.ForeignKey(Arm, models.PROTECT, null=True, related_name="texts")
    size = models.PositiveSmallIntegerField()  # How many lines it was made with.
    uncovered = models.PositiveSmallIntegerField(default=0)  # Lines left in the original's words.

    objects = PassageTextQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    @property
    def name(self) -> str:
        return self.arm.name if self.arm else ORIGINAL

    def written(self, *, marked: bool = False) -> list[Written]:
        lines = self.lines.all()
        return [
            Written(one.text, one.kind, one.paragraph, marked and one.is_original) for one in lines
        ]


class ShownLine(models.Model):
    of = models.ForeignKey(PassageText, models.CASCADE, related_name="lines")
    text = models.TextField()
    kind = models.CharField(max_length=10)
    paragraph = models.IntegerField()
    is_original = models.BooleanField()  # It stands in for a rewrite that the version lacks.
    # Of a crowd version. The line is erased with it.
    answer = models.ForeignKey(Answer, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class Reading(models.Model):
    """The text that a seat was dealt. The row is made when it is first shown."""

    seat = models.OneToOneField(Assignment, models.PROTECT, related_name="reading")
    text = models.ForeignKey(PassageText, models.PROTECT, related_name="readings")
    token = models.CharField(max_length=32, default=new_token)  # Shuffles the options. Never shown.
    shown_at = models.DateTimeField()
    read_at = models.DateTimeField(null=True, blank=True)  # When they asked for the questions.
    # It fills the item's quota, and holds nothing by which pay could follow right answers.
    answer = models.OneToOneField(Answer, models.PROTECT, null=True, related_name="+")
    choices = models.JSONField(default=list)  # The option picked for each question, in order.
