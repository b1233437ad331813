"""A leaderboard for each release: its lines, its entries and their outputs."""

from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from accounts.models import User
from accounts.roles import Visitor
from documents.models import Document, Line
from evaluation.leaderboard.held_out import wording
from hits.models import Campaign
from jobs.models import Due
from releases.models import Release


class BoardQuerySet(models.QuerySet["Board"]):
    def available(self) -> Self:
        """A board closes with its release, at the moment of a takedown."""
        return self.filter(state=Board.State.READY, release__in=Release.objects.available())


class Board(Due):
    """A due board is waiting for its lines to be read from the release."""

    class State(models.TextChoices):
        PREPARING = "preparing"
        READY = "ready"
        EMPTY = "empty"  # No held-out line has a reference.

    release = models.OneToOneField(Release, models.CASCADE, related_name="board")
    state = models.CharField(max_length=10, choices=State, default=State.PREPARING)
    part = models.CharField(max_length=5, choices=Document.Part, blank=True)
    line_count = models.PositiveIntegerField(default=0)
    also_in_train = models.PositiveIntegerField(default=0)  # Lines left out for that reason.
    # Its references are not public, and so neither is anything about a single line.
    is_held_back = models.BooleanField(default=False, db_default=False)

    objects = BoardQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("evaluation:board", args=[self.release.name])

    def documents(self) -> models.QuerySet[Document]:
        """All those in its release, of every part."""
        return Document.objects.filter(pk__in=self.release.editions.values("documents"))

    def originals(self) -> list[str]:
        """The lines to simplify, in order. They may be restricted."""
        return list(self.lines.order_by("position").values_list("original", flat=True))


class BoardLineQuerySet(models.QuerySet["BoardLine"]):
    def open_to(self, visitor: Visitor) -> Self:
        """Those whose references and outputs the visitor may read."""
        documents = Document.objects.open_to(visitor)
        return self.filter(line__document__in=documents, board__is_held_back=False)

    def failed_by_all(self) -> Self:
        systems = Output.objects.filter(line=OuterRef("pk"), entry__kind=Entry.Kind.SYSTEM)
        return self.filter(Exists(systems.filter(fails=True)), ~Exists(systems.filter(fails=False)))


class BoardLine(models.Model):
    """Copied from the release, as the references in the database go on changing."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="lines", db_index=False)
    position = models.PositiveIntegerField()  # From 1, as in the file of lines to simplify.
    line = models.ForeignKey(Line, models.PROTECT, related_name="+")
    original = models.TextField()
    references = models.JSONField()
    domain = models.CharField(max_length=60)
    level = models.FloatField(null=True)

    objects = BoardLineQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "position"], name="board_position")]

    @property
    def shown_references(self) -> list[str]:
        return list(filter(self._may_show, self.references))

    @property
    def shown_outputs(self) -> list["Output"]:
        return [output for output in self.outputs.all() if self._may_show(output.text)]

    def _may_show(self, text: str) -> bool:
        """A release that is kept, or not yet pulled, may hold text that pages no longer show."""
        hidden = {wording(rewrite.text) for rewrite in vars(self.line)["withdrawn_rewrites"]}
        return wording(text) not in hidden - {"", wording(self.original)}


class EntryQuerySet(models.QuerySet["Entry"]):
    def ranked(self) -> Self:
        return self.order_by(F("sari").desc(nulls_last=True), "pk")


class Entry(Due):
    """A due entry is waiting to be scored."""

    class Kind(models.TextChoices):
        SYSTEM = "system"
        COPY = "copy"
        REFERENCES = "references"

    board = models.ForeignKey(Board, models.CASCADE, related_name="entries", db_index=False)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SYSTEM)
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    sari = models.FloatField(null=True)
    report = models.JSONField(null=True)  # evaluation.scoring.report. NULL until it is scored.
    breakdown = models.JSONField(default=dict)
    earlier_ids = models.JSONField(default=list)  # On the boards of withdrawn releases.
    rating_campaigns = models.ManyToManyField(Campaign, related_name="+")

    objects = EntryQuerySet.as_manager()

    class Meta(Due.Meta):
        constraints = [
            models.UniqueConstraint(fields=["board", "name"], name="entry_name"),
            models.UniqueConstraint(
                fields=["board", "kind"], condition=~Q(kind="system"), name="one_of_each_baseline"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation:entry", args=[self.board.release.name, self.pk])


class Output(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="outputs", db_index=False)
    line = models.ForeignKey(BoardLine, models.CASCADE, related_name="outputs")
    text = models.TextField(blank=True)
    is_erased = models.BooleanField(default=False, db_default=False)  # It repeated withdrawn text.
    # The rest is NULL until the entry is scored.
    sari = models.FloatField(null=True)
    harms = models.JSONField(null=True)  # What the fact checks found, in words.
    fails = models.BooleanField(null=True)
    counts = models.JSONField(null=True)  # Its row of evaluation.scoring.Statistics.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "line"], name="output_line")]
