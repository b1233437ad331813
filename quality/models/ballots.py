"""Questions about answers, people's votes on them, and audits."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from documents.models import Document
from quality.models.pools import Answer, Author, Item, Pool, Review, item_within


class Audit(models.Model):
    """A random draw from a pool's published answers. Its sample stays as it was drawn."""

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="audits")
    published = models.PositiveIntegerField()  # How many answers it was drawn from.
    last_answer = models.PositiveBigIntegerField()  # The highest id among those.
    created_at = models.DateTimeField(auto_now_add=True)


class BallotQuerySet(models.QuerySet["Ballot"]):
    def present(self) -> Self:
        """Leave out those that would show a withdrawn line or a withdrawn answer."""
        shown = Q(answer=OuterRef("answer")) | Q(answer=OuterRef("rival"))
        withdrawn = Review.objects.filter(shown, decision=Review.Decision.WITHDRAWN)
        return self.filter(item_within("item", Document.objects.present()), ~Exists(withdrawn))

    def readable_by(self, user: User) -> Self:
        return self.filter(item_within("item", Document.objects.readable_by(user)))

    def waiting(self) -> Self:
        """Those that need a vote which nobody is giving. Each is put to one person at a time."""
        asked = Vote.objects.filter(ballot=OuterRef("pk"), state=Vote.State.ASKED)
        return self.present().filter(~Exists(asked), is_open=True)


class Ballot(models.Model):
    """A question about an answer."""

    class Kind(models.TextChoices):
        CHECK = "check"  # Does it say the same?
        COMPARE = "compare"  # Is it easier than its rival?
        MEND = "mend"  # Put its one fault right.
        # Voters cannot tell these two from a check.
        AUDIT = "audit"
        KNOWN = "known"  # It tests the voter. Its text is no answer, so no version can hold it.

    class Finding(models.TextChoices):
        """What the votes come to. It outlasts their erasure, so a faulty answer cannot return."""

        UNSURE = "unsure"
        DOUBTED = "doubted"  # Unsure, with the votes so far against it.
        DISPUTED = "disputed"
        SOUND = "sound"
        FAULTY = "faulty"
        MENDABLE = "mendable"  # Faulty, in one marked place.
        DONE = "done"
        OVERTAKEN = "overtaken"  # Its rival is easier.

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="ballots")
    item = models.ForeignKey(Item, models.PROTECT, related_name="ballots")
    kind = models.CharField(max_length=10, choices=Kind)
    # A known question that was made from the line itself has none.
    answer = models.ForeignKey(Answer, models.PROTECT, null=True, related_name="ballots")
    rival = models.ForeignKey(Answer, models.PROTECT, null=True, related_name="+")
    audit = models.ForeignKey(Audit, models.PROTECT, null=True, related_name="ballots")
    was_best = models.BooleanField(default=False)  # When an audit drew it.
    text = models.TextField(blank=True)  # Of a known question, whose `finding` is the truth.
    # The model's word when the question was opened. A new model must not reopen it, at a cost.
    meaning = models.FloatField(default=0.5)
    seconds = models.PositiveSmallIntegerField()  # The time that is paid for one vote on it.
    finding = models.CharField(max_length=10, choices=Finding, default=Finding.UNSURE)
    is_open = models.BooleanField(default=True)

    objects = BallotQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["answer", "kind"],
                condition=Q(kind__in=["check", "compare", "mend"]),
                name="one_ballot_per_answer",
            ),
            models.UniqueConstraint(fields=["audit", "answer"], name="drawn_once"),
        ]
        indexes = [
            models.Index(fields=["pool", "id"], condition=Q(is_open=True), name="ballot_open")
        ]

    @property
    def shown(self) -> str:
        return self.text or (self.answer.text if self.answer else "")


class Vote(models.Model):
    """One person's reply to a ballot. The row is made when they are shown the question."""

    class State(models.TextChoices):
        ASKED = "asked"
        GIVEN = "given"
        LAPSED = "lapsed"  # They may be asked again.
        SKIPPED = "skipped"

    class Choice(models.TextChoices):
        SAME = "same"
        UNGRAMMATICAL = "ungrammatical"
        DIFFERENT = "different"
        ANSWER = "answer"  # It is the easier.
        RIVAL = "rival"
        EQUAL = "equal"
        MENDED = "mended"
        BEYOND_MENDING = "beyond_mending"

    ballot = models.ForeignKey(Ballot, models.PROTECT, related_name="votes", db_index=False)
    voter = models.ForeignKey(Author, models.PROTECT, related_name="votes", db_index=False)
    # The item that they saw an answer to, and so may no longer answer.
    seen = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    choice = models.CharField(max_length=14, choices=Choice, blank=True)
    # Each run of marked words, in the original and in the answer.
    lost = models.JSONField(default=list)
    added = models.JSONField(default=list)
    trust = models.FloatField(default=0)  # See quality.checking.weighing.
    seconds = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    given_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ballot", "voter"], name="one_vote_per_voter"),
            models.UniqueConstraint(
                fields=["ballot"], condition=Q(state="asked"), name="one_voter_at_a_time"
            ),
        ]
        indexes = [models.Index(fields=["voter", "seen"], name="vote_seen")]
