"""Workers, and what they do in a campaign."""

from django.db import models
from django.db.models import Exists, OuterRef, Q

from hits.models.campaigns import Campaign, Hit, new_token
from hits.models.listings import Listing
from jobs.models import Due
from quality.models import Author, Vote


class Worker(models.Model):
    marketplace = models.CharField(max_length=20)
    external_id = models.CharField(max_length=200)  # For `local`, whom the organiser invited.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["marketplace", "external_id"], name="one_worker")
        ]


class Enrolment(Due):
    """A worker in one campaign. It is due while the marketplace has yet to learn its standing."""

    class Standing(models.TextChoices):
        QUALIFIED = "qualified"
        BLOCKED = "blocked"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="enrolments")
    worker = models.ForeignKey(Worker, models.PROTECT, related_name="enrolments")
    author = models.OneToOneField(Author, models.PROTECT, related_name="enrolment")
    consented_at = models.DateTimeField(null=True, blank=True)
    # The consent that they gave named the counts that are kept with an answer.
    consented_to_counts = models.BooleanField(default=False, db_default=False)
    # The text that they agreed to says that a release may hold all their answers and votes.
    shares_answers = models.BooleanField(default=False, db_default=False)
    tests_passed = models.PositiveSmallIntegerField(default=0)
    trained_at = models.DateTimeField(null=True, blank=True)
    blocked_at = models.DateTimeField(null=True, blank=True)
    # What the marketplace was last told.
    standing = models.CharField(max_length=10, choices=Standing, blank=True, db_default="")

    class Meta(Due.Meta):
        constraints = [models.UniqueConstraint(fields=["campaign", "worker"], name="one_enrolment")]


class Invitation(models.Model):
    """A link for one person. Revoking it blocks the enrolment."""

    enrolment = models.OneToOneField(Enrolment, models.PROTECT, related_name="invitation")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)


class TrainingAttempt(models.Model):
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="attempts")
    test = models.PositiveSmallIntegerField()  # Counted from 1.
    text = models.TextField(blank=True)
    passed = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)


class Visit(Due):
    """What a marketplace pays for: one HIT, or training and a set number of HITs.

    An open visit falls due when it has been idle too long; a submitted one, for approval.
    A submitted one that is never due waits for a person, and its `error` says why.
    """

    class State(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"  # Done here, and not yet confirmed by the marketplace.
        SUBMITTED = "submitted"
        APPROVED = "approved"
        REFUSED = "refused"
        ABANDONED = "abandoned"  # Idle. Its worker may come back.
        RETURNED = "returned"  # The marketplace does not count it, or no longer does.

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="visits", db_index=False)
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="visits", db_index=False)
    listing = models.ForeignKey(
        Listing, models.PROTECT, null=True, related_name="visits", db_index=False
    )
    external_id = models.CharField(max_length=200)
    # In its pages' links. It never changes, because its payments' tokens are derived from it.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    hits_done = models.PositiveSmallIntegerField(default=0)
    details = models.JSONField(default=dict, blank=True)  # Whatever the marketplace needs.
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta(Due.Meta):
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "external_id"], name="one_visit")
        ]
        indexes = [
            *Due.Meta.indexes,
            models.Index(fields=["campaign", "state", "enrolment"], name="visit_state"),
            models.Index(
                fields=["listing"], condition=Q(listing__isnull=False), name="visit_listing"
            ),
            models.Index(fields=["campaign"], condition=~Q(error=""), name="visit_in_trouble"),
        ]


WITH_A_PLACE = [Visit.State.OPEN, Visit.State.FINISHED, Visit.State.SUBMITTED, Visit.State.APPROVED]


class Assignment(Due):
    """A worker's seat on a HIT. One in progress falls due when it expires."""

    class State(models.TextChoices):
        IN_PROGRESS = "held", "Held"
        SUBMITTED = "submitted"
        EXPIRED = "expired"
        SKIPPED = "skipped"

    hit = models.ForeignKey(Hit, models.PROTECT, related_name="assignments")
    enrolment = models.ForeignKey(
        Enrolment, models.PROTECT, related_name="assignments", db_index=False
    )
    visit = models.ForeignKey(Visit, models.PROTECT, related_name="assignments")
    state = models.CharField(max_length=10, choices=State, default=State.IN_PROGRESS)
    started_at = models.DateTimeField()
    seconds = models.FloatField(null=True, blank=True)  # From taking to submitting.
    comment = models.TextField(blank=True)
    votes = models.ManyToManyField(Vote, related_name="assignments")  # Of a checking HIT.

    class Meta(Due.Meta):
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "hit"], name="one_seat_per_worker"),
            models.UniqueConstraint(
                fields=["visit"], condition=Q(state="held"), name="one_hit_at_a_time"
            ),
        ]
        indexes = [
            *Due.Meta.indexes,
            models.Index(fields=["id"], condition=~Q(comment=""), name="assignment_comment"),
        ]


def in_campaign(campaign: Campaign) -> Exists:
    """Of the few seats that an index finds. With a join, SQLite would walk all of its HITs."""
    return Exists(campaign.hits.filter(pk=OuterRef("hit")))


def seats_in_progress(campaign: Campaign) -> models.QuerySet[Assignment]:
    return Assignment.objects.filter(in_campaign(campaign), state=Assignment.State.IN_PROGRESS)
