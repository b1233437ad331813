"""Pools of items, the answers to them, and the verdicts on those."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from accounts.models import Role, User
from documents.models import CheckedBy, Document, Line, Rewrite, Version
from jobs.models import Due
from quality.judging import signature


class PoolQuerySet(models.QuerySet["Pool"]):
    def reviewed_by(self, user: User) -> Self:
        return self if user.has_role(Role.REVIEWER) else self.filter(owner=user)


class Pool(models.Model):
    """Answers that are judged by one set of rules: a campaign's, or an imported study's."""

    class Kind(models.TextChoices):
        SIMPLIFY = "simplify", "Simplify a line"
        RATE = "rate", "Rate a simplification"
        SUBSTITUTE = "substitute", "Give a simpler word"
        DEFINE = "define", "Pick a word's definition"
        READ = "read", "Read a passage and answer questions"

    name = models.CharField(max_length=200)
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SIMPLIFY)
    rules = models.JSONField(default=dict, blank=True)  # Fields of quality.judging.Rules.
    target_level = models.PositiveSmallIntegerField(null=True, blank=True)
    # An item with fewer than `wanted` accepted answers has a shortfall, until it has `cap` answers.
    wanted = models.PositiveSmallIntegerField(default=0)
    cap = models.PositiveSmallIntegerField(default=0)
    # People vote on each item's best answer. An item then needs `wanted` answers, and more only
    # while it has none that could be confirmed.
    checking = models.BooleanField(default=False, db_default=False)
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PoolQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("quality:pool", args=[self.pk])

    @property
    def fit_in_use(self) -> "Fit | None":
        """Weights that were fitted on one signature's evidence say nothing of another's."""
        fit = getattr(self, "fit", None)
        return fit if fit and fit.weights and fit.signature == signature() else None

    def present_verdicts(self) -> QuerySet["Verdict"]:
        """For totals. It looks at each item once, where `present` looks at each answer's."""
        hidden = self.items.filter(~item_within("pk", Document.objects.present()))
        return self.verdicts.exclude(pk__in=Answer.objects.filter(item__in=hidden).values("pk"))

    def unjudged_answers(self) -> QuerySet["Answer"]:
        """With a join, SQLite would walk the whole pool, and not the few answers that are due."""
        own = self.items.filter(pk=OuterRef("item"))
        return Answer.objects.filter(Exists(own), due_at__isnull=False)

    def is_run_by(self, user: User) -> bool:
        return self.owner_id == user.pk or user.has_role(Role.ADMINISTRATOR)


class Pass(Due):
    """A job's way through all of a pool's items, after an import or a change in judging."""

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="current_pass")
    last_key = models.CharField(max_length=32, default="")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()


class Fit(Due):
    """What a pool has learned from its reviewers. It is due after they decide more."""

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="fit")
    signature = models.TextField(default="")  # Of the evidence that it was fitted on.
    decisions = models.PositiveIntegerField(default=0)  # How many there were at the last try.
    weights = models.JSONField(null=True, blank=True)  # None while the shipped fit does as well.
    number = models.PositiveIntegerField(default=0)  # Goes up whenever the weights change.


class Tally(Due):
    """A large pool's figures, as last counted. See quality.census."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=10)
    figures = models.JSONField(null=True, blank=True)
    stamp = models.TextField(default="")  # What else held when they were counted.
    counted_at = models.DateTimeField(auto_now_add=True)

    class Meta(Due.Meta):
        constraints = [models.UniqueConstraint(fields=["pool", "name"], name="one_tally")]


class Outage(models.Model):
    """Why a job last found that the meaning model cannot be had. There is at most one row."""

    reason = models.TextField()
    at = models.DateTimeField()


class Study(Due):
    """A results file. It is deleted once read, because it holds the marketplace's worker ids."""

    class State(models.TextChoices):
        READING = "reading"
        IMPORTED = "imported"
        REFUSED = "refused"

    owner = models.ForeignKey(User, models.PROTECT)
    name = models.CharField(max_length=200)
    content = models.FileField(blank=True)
    file_name = models.TextField()
    original_column = models.CharField(max_length=200, blank=True)
    answer_column = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    problem = models.TextField(blank=True)
    pool = models.OneToOneField(Pool, models.PROTECT, null=True, blank=True)


class Item(models.Model):
    """One thing to be answered, such as a line or a passage. One that is repeated is asked once."""

    class Stage(models.TextChoices):
        """How far checking has got. It is empty while there is nothing to check."""

        ASKING = "asking"
        DISPUTED = "disputed"
        FINISHED = "finished"

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="items", db_index=False)
    key = models.CharField(max_length=32)
    text = models.TextField()
    details = models.JSONField(null=True, blank=True)  # What a kind other than "simplify" needs.
    line = models.ForeignKey(Line, models.PROTECT, null=True, related_name="items")
    # A passage is `span` lines from `line` on, and takes the room of `size` lines in a HIT.
    span = models.PositiveSmallIntegerField(default=1, db_default=1)
    size = models.PositiveSmallIntegerField(default=1, db_default=1)
    # The headings and lead-in above `line`. They are its document's words, so null it with `line`.
    context = models.JSONField(null=True, blank=True)
    is_ticked = models.BooleanField(default=True, db_default=True)  # A launch deletes the others.
    quota = models.PositiveSmallIntegerField(db_default=0)  # Answers asked for so far.
    # Erased answers still count, or the item would wait for ever for the rest of its quota.
    judged = models.PositiveIntegerField(db_default=0)
    accepted = models.PositiveIntegerField(db_default=0)
    # Accepted answers that it lost when the checks themselves changed. They are not bought again.
    excused = models.PositiveIntegerField(db_default=0)
    # How many more answers to ask for. It stays 0 while any that were asked for are outstanding.
    shortfall = models.PositiveSmallIntegerField(db_default=0)
    stage = models.CharField(max_length=10, choices=Stage, blank=True, db_default="")
    is_confirmed = models.BooleanField(db_default=False)  # People have accepted one of its answers.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "key"], name="item_key")]
        indexes = [
            models.Index(fields=["pool", "id"], condition=Q(shortfall__gt=0), name="item_short")
        ]


class Repeat(models.Model):
    """Another line at which an item's text begins. It gets the same rewrites."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="repeats")
    line = models.ForeignKey(Line, models.PROTECT, related_name="+")


def item_within(path: str, documents: QuerySet[Document]) -> Q:
    """Whether the item at the end of a path belongs to one of these documents, or to none."""
    repeats = Repeat.objects.filter(item=OuterRef(path), line__document__in=documents)
    line = f"{path}__line".removeprefix("pk__")
    return Q((line, None)) | Q((f"{line}__document__in", documents)) | Q(Exists(repeats))


def new_pseudonym() -> str:
    return f"w{secrets.token_hex(6)}"


class Author(models.Model):
    """Whoever wrote some of a pool's answers. The pseudonym is random, so it traces to nobody."""

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="authors")
    pseudonym = models.CharField(max_length=20, default=new_pseudonym, unique=True)
    judged = models.IntegerField(default=0)
    accepted = models.IntegerField(default=0)
    unchanged = models.IntegerField(default=0)
    # A paused author is given no more work. None leaves it to their reliability.
    paused = models.BooleanField(null=True, blank=True)
    # Stands for all the rows of an imported study that name no worker.
    is_unknown = models.BooleanField(default=False, db_default=False)
    # A reviewer who has fixed answers. A worker has no account.
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")


class Answer(Due):
    """Never edited, except by erasure. A due answer is waiting to be judged."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="answers", db_index=False)
    author = models.ForeignKey(Author, models.PROTECT, related_name="answers")
    text = models.TextField(blank=True)  # The item's own text if it is already simple.
    already_simple = models.BooleanField(default=False)
    ratings = models.JSONField(null=True, blank=True)
    confidence = models.PositiveSmallIntegerField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)
    typed = models.PositiveIntegerField(null=True, blank=True)  # Characters from input events.
    # Shown and exported, and never judged by. Null unless the author agreed to their being kept.
    first_key_seconds = models.FloatField(null=True, blank=True)
    corrections = models.PositiveIntegerField(null=True, blank=True)
    away_seconds = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField()
    # An imported answer's row in its file, and how often the author had answered the item before.
    row = models.PositiveIntegerField(null=True, blank=True)
    earlier = models.PositiveSmallIntegerField(default=0, db_default=0)
    # The answer that this one is a mended copy of. Nobody asked for it, so it fills no quota.
    mends = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="fixes", db_index=False
    )

    class Meta(Due.Meta):
        indexes = [
            *Due.Meta.indexes,
            models.Index(fields=["mends"], condition=Q(mends__isnull=False), name="answer_mends"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["item", "author", "earlier"], name="one_answer_per_author"
            ),
            models.CheckConstraint(
                condition=Q(confidence__range=(1, 5)) | Q(confidence=None), name="confidence_scale"
            ),
        ]


class VerdictQuerySet(models.QuerySet["Verdict"]):
    def readable_by(self, user: User) -> Self:
        """An answer is restricted with the document that its item came from."""
        return self._within(Document.objects.readable_by(user))

    def present(self) -> Self:
        """Leave out those on the lines of withdrawn documents."""
        return self._within(Document.objects.present())

    def _within(self, documents: QuerySet[Document]) -> Self:
        return self.filter(item_within("answer__item", documents))


class Verdict(models.Model):
    class State(models.TextChoices):
        ACCEPTED = "accepted"
        HELD = "held"
        EXCLUDED = "excluded"

    answer = models.OneToOneField(Answer, models.PROTECT, primary_key=True, related_name="verdict")
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="verdicts", db_index=False)
    state = models.CharField(max_length=10, choices=State)  # A person's decision, or the checks'.
    checked = models.CharField(max_length=10, choices=State)  # What the checks alone say.
    checked_by = models.CharField(max_length=10, choices=CheckedBy, db_default="machine")
    # Lists of [check id, message, words].
    findings = models.JSONField(default=list)
    # The findings' ids, each between spaces, to filter by.
    checks = models.TextField(db_default="")
    meaning = models.FloatField(null=True)
    level = models.FloatField(null=True)
    rank = models.FloatField(default=0)
    evidence = models.JSONField(null=True)  # quality.judging.Evidence, kept for judging again.
    # What made the evidence. It is empty until that is known, and null for other kinds of pool.
    signature = models.TextField(null=True)  # noqa: DJ001
    fit_number = models.PositiveIntegerField(db_default=0)  # Of the pool's Fit; 0 is the shipped.
    is_best = models.BooleanField(db_default=False)  # Of its item's accepted answers.
    is_credited = models.BooleanField(db_default=False)  # Counts towards its author's reliability.

    objects = VerdictQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["pool", "state", "answer"], name="verdict_queue"),
            models.Index(fields=["pool", "signature"], name="verdict_signature"),
        ]

    @property
    def for_author(self) -> str:
        """The verdict on the work, whatever became of its text since."""
        return self.State.ACCEPTED.value if self.is_credited else self.state


class Review(models.Model):
    """A person's decision on an answer. Rows are only added, and the latest one stands."""

    class Decision(models.TextChoices):
        ACCEPTED = "accepted"
        EXCLUDED = "excluded"
        UNDONE = "undone"  # Back to whatever the checks say.
        BEST = "best"  # Accepted, and ahead of its peers.
        FIXED = "fixed"  # Excluded, because a mended copy stands for it.
        WITHDRAWN = "withdrawn"  # Excluded, because a version that held it was withdrawn.

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="reviews")
    reviewer = models.ForeignKey(User, models.PROTECT, null=True)  # A withdrawal may name nobody.
    decision = models.CharField(max_length=10, choices=Decision)
    created_at = models.DateTimeField(auto_now_add=True)


class Appraisal(models.Model):
    """A person's judgements of an answer, as in Pellow and Eskenazi (2014), Table 9."""

    class Validity(models.TextChoices):
        VALID = "valid", "Grammatical and valid"
        UNGRAMMATICAL = "ungrammatical", "Ungrammatical"
        INVALID = "invalid", "Invalid"

    class Change(models.TextChoices):
        SIMPLER = "simpler", "Simpler"
        EQUIVALENT = "equivalent", "Equivalent"
        LESS_SIMPLE = "less_simple", "Less simple"

    class Length(models.TextChoices):
        SHORTER = "shorter", "Shorter"
        SAME = "same", "Same length"
        LONGER = "longer", "Longer"

    answer = models.OneToOneField(Answer, models.PROTECT, related_name="appraisal")
    reviewer = models.ForeignKey(User, models.PROTECT)
    validity = models.CharField(max_length=13, choices=Validity)
    # These three are judged only for a valid answer.
    vocabulary = models.CharField(max_length=11, choices=Change, blank=True)
    grammar = models.CharField(max_length=11, choices=Change, blank=True)
    length = models.CharField(max_length=7, choices=Length, blank=True)
    is_sampled = models.BooleanField(default=False)  # Drawn at random, and not picked by a person.


class CrowdVersion(models.Model):
    """The version of a document that holds a pool's nth best answers, or its choice for a grade."""

    version = models.OneToOneField(Version, models.CASCADE, primary_key=True, related_name="crowd")
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="crowd_versions", db_index=False)
    document = models.ForeignKey(Document, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()  # The place, or the grade of a selection.
    is_selection = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pool", "document", "number", "is_selection"], name="one_version_per_place"
            )
        ]


class Placement(models.Model):
    """The answer that a crowd version's rewrite came from."""

    rewrite = models.OneToOneField(
        Rewrite, models.CASCADE, primary_key=True, related_name="placement"
    )
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="placements")


class VersionCheck(Due):
    """The checking of a contributed version, and the signature of what made its findings."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="quality_check")
    signature = models.TextField(default="", db_default="")
