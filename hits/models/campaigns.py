"""Campaigns and their HITs."""

import secrets
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.urls import reverse

from accounts.models import Role, User
from documents.models import Document, Rewrite, is_withdrawn
from jobs.models import Due
from quality.models import Item, Pool, Repeat


def new_token() -> str:
    return secrets.token_hex(16)


MAX_ANSWERS_PER_LINE = 100
MAX_PAYMENT_CENTS = 100_00  # A slip of the decimal point should not cost a fortune.
MAX_BUDGET_CENTS = 10_000_000_00
CURRENCIES = [(code, code) for code in ("USD", "GBP", "EUR", "CAD", "AUD")]


def between(low: int, high: int) -> list:
    return [MinValueValidator(low), MaxValueValidator(high)]


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def run_by(self, user: User) -> Self:
        return self if user.has_role(Role.ADMINISTRATOR) else self.filter(pool__owner=user)


class Campaign(Due):
    """Its name, owner, kind, target level and number of answers are its pool's.

    A due campaign is waiting for its lines to be chosen or advised on, for HITs, or to close.
    """

    class State(models.TextChoices):
        PREPARING = "preparing"
        DRAFT = "draft"
        RUNNING = "running"
        PAUSED = "paused"
        CLOSING = "closing"  # Nobody new may start, and people in progress may finish.
        CLOSED = "closed"

    class Unit(models.TextChoices):
        LIST = "list", "Sentences, and each list with the words that lead into it"
        PARAGRAPH = "paragraph", "Whole paragraphs, with their lists"
        LINE = "line", "One line at a time"

    pool = models.OneToOneField(Pool, models.PROTECT, related_name="campaign")
    state = models.CharField(max_length=10, choices=State, default=State.PREPARING)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # In its entry link.
    is_demo = models.BooleanField(default=False)
    launched_at = models.DateTimeField(null=True, blank=True)

    documents = models.ManyToManyField(Document, blank=True, related_name="+")
    sample_size = models.PositiveIntegerField(null=True, blank=True, validators=between(1, 10**7))
    skip_simple = models.BooleanField(default=True)
    unit = models.CharField(max_length=10, choices=Unit, default=Unit.LIST, db_default=Unit.LINE)
    plan = models.JSONField(default=dict, blank=True)  # See hits.campaigns.planning.Plan.
    lines_per_hit = models.PositiveSmallIntegerField(default=4, validators=between(1, 20))
    seat_minutes = models.PositiveSmallIntegerField(default=30, validators=between(5, 480))
    block_paste = models.BooleanField(default=True)
    consent = models.TextField(blank=True, max_length=10_000)  # Blank: the standard text.
    training = models.JSONField(null=True, blank=True)  # NULL: the standard training.

    # Either of these makes a draft wait for `Advice`, which the simplifiers hand down.
    show_suggestions = models.BooleanField(default=False)
    splits_first = models.BooleanField(default=False)
    advised_at = models.DateTimeField(null=True, blank=True)

    marketplace = models.CharField(max_length=20, default="local")
    marketplace_settings = models.JSONField(default=dict, blank=True)
    currency = models.CharField(max_length=3, choices=CURRENCIES, default="USD")
    reward_cents = models.PositiveIntegerField(default=60, validators=between(0, MAX_PAYMENT_CENTS))
    approve_after_hours = models.PositiveSmallIntegerField(default=48, validators=between(0, 480))
    budget_cents = models.PositiveBigIntegerField(default=0)
    reserved_cents = models.PositiveBigIntegerField(default=0)
    spent_cents = models.PositiveBigIntegerField(default=0)
    # Set by a restore, whose data may predate money that went out. Nothing is paid or published.
    is_frozen = models.BooleanField(default=False)
    # For good, because a bonus that the backup lacks may be granted again at any time.
    was_restored = models.BooleanField(default=False)

    # Only where a marketplace pays for a whole visit and not for each HIT.
    hits_per_visit = models.PositiveSmallIntegerField(default=1, validators=between(1, 50))
    training_reward_cents = models.PositiveIntegerField(
        default=0, validators=between(0, MAX_PAYMENT_CENTS)
    )
    # What the marketplace added to each visit's reward after the launch.
    top_up_cents = models.PositiveIntegerField(default=0, db_default=0)
    places = models.PositiveIntegerField(default=0)
    places_taken = models.PositiveIntegerField(default=0)

    objects = CampaignQuerySet.as_manager()

    class Meta(Due.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(
                    spent_cents__lte=F("reserved_cents"), reserved_cents__lte=F("budget_cents")
                ),
                name="budget_holds",
            ),
            models.CheckConstraint(condition=Q(places_taken__lte=F("places")), name="places_hold"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("hits:campaign", args=[self.pk])

    @property
    def visit_reward_cents(self) -> int:
        work = self.reward_cents * self.hits_per_visit
        return work + self.training_reward_cents + self.top_up_cents

    @property
    def free_cents(self) -> int:
        """What is left for more HITs, places and bonuses."""
        return self.budget_cents - self.reserved_cents

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.CLOSING, self.State.CLOSED)

    @property
    def awaits_advice(self) -> bool:
        return (self.show_suggestions or self.splits_first) and self.advised_at is None


HAS_FREE_SEAT = Q(taken__lt=F("seats"))


class Hit(models.Model):
    """An item is in at most one unfinished HIT, so its quota is the sum of its HITs' seats."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="hits")
    seats = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField(db_default=0)  # In progress or submitted.
    # It has one seat and no items. Its questions are dealt to whoever takes the seat.
    is_checking = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(taken__lte=F("seats")), name="seats_hold")
        ]
        indexes = [
            models.Index(fields=["campaign", "id"], condition=HAS_FREE_SEAT, name="hit_free")
        ]


class HitItem(models.Model):
    hit = models.ForeignKey(Hit, models.PROTECT, related_name="entries")
    item = models.ForeignKey(Item, models.PROTECT, related_name="entries")


def askable(items: models.QuerySet[Item]) -> models.QuerySet[Item]:
    """Leave out the items that only withdrawn documents have, or that rate a withdrawn rewrite."""
    repeats = Repeat.objects.filter(item=OuterRef("pk")).exclude(is_withdrawn("line__document"))
    other_lines = Repeat.objects.filter(item=OuterRef(OuterRef("pk"))).values("line")

    def is_rated_in(versions: Q) -> Q:
        """A correction moves an item to the new line, and the old one becomes a repeat."""
        rated = Rewrite.objects.filter(versions, text=OuterRef("rated"))
        own, repeated = rated.filter(line=OuterRef("line")), rated.filter(line__in=other_lines)
        return Q(Exists(own)) | Q(Exists(repeated))

    is_gone = is_rated_in(is_withdrawn("version")) & ~is_rated_in(Q(version__state="published"))
    return (
        items.alias(rated=Cast(KT("details__rewrite"), models.TextField()))
        .exclude(~Exists(repeats), is_withdrawn("line__document"))
        .filter(Q(details__isnull=True) | ~is_gone)
    )


def has_old_wording() -> Q:
    """Of an item that only corrected documents have. A rating may be of a release's old line."""
    corrected = Document.objects.published().filter(supersedes__isnull=False).values("supersedes")
    elsewhere = Repeat.objects.filter(item=OuterRef("pk")).exclude(
        Q(line__document__in=corrected) | is_withdrawn("line__document")
    )
    return Q(~Exists(elsewhere), ~Q(pool__kind=Pool.Kind.RATE), line__document__in=corrected)


def worth_buying(items: models.QuerySet[Item]) -> models.QuerySet[Item]:
    return askable(items).exclude(has_old_wording())


class Advice(models.Model):
    """Items with a higher priority are asked first. Suggestions are short lines of plain text."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="advice")
    priority = models.FloatField(default=0)
    suggestions = models.JSONField(default=list)
