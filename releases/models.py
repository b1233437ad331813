"""Who uses the corpus, and its frozen releases."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import User
from documents.models import Document, Line, Rewrite, Version, is_taken_down
from hits.models import Enrolment
from jobs.models import Due


class AccessRequest(models.Model):
    """What a researcher tells us before downloading (Pellow and Eskenazi, 2014, section 6.2)."""

    user = models.ForeignKey(User, models.CASCADE, related_name="access_requests")
    affiliation = models.CharField(max_length=200)  # Or their own name.
    intended_use = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)


class Download(models.Model):
    """Counted under the researcher's latest request, which says what it was for."""

    access = models.ForeignKey(AccessRequest, models.CASCADE, related_name="downloads")
    file = models.CharField(max_length=200)
    filters = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)


class ReleaseQuerySet(models.QuerySet["Release"]):
    def available(self) -> Self:
        """Downloads stop at the moment of a takedown, without waiting for the job."""
        return self.filter(~_holds_withdrawn_text(), state=Release.State.PUBLISHED)

    def holding(self, **wanted: Any) -> Self:
        """Those with an edition that fits the lookups, such as `documents__in`."""
        return self.filter(pk__in=Edition.objects.filter(**wanted).values("release")).order_by("pk")

    def newest_first(self) -> list["Release"]:
        """A replacement is as old as the release that it replaces. The demo's come last."""
        earlier = dict(Release.objects.filter(replaces__isnull=False).values_list("pk", "replaces"))

        def first(pk: int) -> int:
            return first(earlier[pk]) if pk in earlier else pk

        return sorted(self, key=lambda one: (one.is_sample, -first(one.pk), -one.pk))

    def to_withdraw(self) -> Self:
        return self.filter(_holds_withdrawn_text(), state=Release.State.PUBLISHED)


def _holds_withdrawn_text() -> Q:
    """Whether a release holds text that has since been taken down, restricted or erased."""
    editions = Edition.objects.filter(release=OuterRef("pk"))
    now_restricted = Q(kind=Edition.Kind.OPEN, documents__redistributable=False)
    documents = editions.filter(is_taken_down("documents") | now_restricted)
    versions = editions.filter(is_taken_down("versions"))
    erased = editions.filter(enrolments__shares_answers=False)
    return Q(Exists(documents)) | Q(Exists(versions)) | Q(Exists(erased))


class Release(Due):
    """A due release is waiting to be built or, once withdrawn, to have its files removed."""

    class State(models.TextChoices):
        BUILDING = "building"
        PUBLISHED = "published"
        FAILED = "failed"
        WITHDRAWN = "withdrawn"

    name = models.CharField(max_length=80, unique=True)
    notes = models.TextField(blank=True)
    authors = models.JSONField(default=list, blank=True)  # See releases.citing.
    homepage = models.CharField(max_length=500, blank=True, db_default="")
    doi = models.CharField(max_length=200, blank=True, db_default="")  # It may be given later.
    with_answers = models.BooleanField(default=False, db_default=False)
    is_sample = models.BooleanField(default=False)  # It holds the demo's model-written text.
    state = models.CharField(max_length=10, choices=State, default=State.BUILDING)
    reason = models.TextField(blank=True)  # Why it failed or was withdrawn.
    replaces = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="replacement"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ReleaseQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("releases:release", args=[self.name])

    @property
    def successor(self) -> "Release | None":
        """The last of its replacements, since a replacement can be withdrawn in its turn."""
        replacement = Release.objects.filter(replaces=self).first()
        return replacement and (replacement.successor or replacement)

    @property
    def credit(self) -> dict[str, Any]:
        page = settings.PUBLIC_URL and settings.PUBLIC_URL + self.get_absolute_url()
        return {"authors": self.authors, "url": self.homepage or page, "doi": self.doi}


class HeldBack(models.Model):
    """The references that a release leaves out, frozen with it for its leaderboard."""

    release = models.OneToOneField(Release, models.CASCADE, related_name="held_back")
    pairs = models.JSONField()  # Rows of the table `pairs`.


class Copy(models.Model):
    """A release's open edition on another site, which a takedown here cannot remove."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="copies", db_index=False)
    place = models.CharField(max_length=500)  # A Zenodo's address, or a repository's on a hub.
    remote_id = models.CharField(max_length=40, blank=True)
    url = models.CharField(max_length=500)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "place"], name="one_copy")]


class Edition(models.Model):
    """One zip file of a release. There is a full one only if some documents are restricted."""

    class Kind(models.TextChoices):
        OPEN = "open"
        FULL = "full"

    release = models.ForeignKey(Release, models.CASCADE, related_name="editions", db_index=False)
    kind = models.CharField(max_length=4, choices=Kind)
    file = models.FileField(max_length=200)
    size_bytes = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)  # Of the zip file. The manifest has the data's hash.
    manifest = models.JSONField()
    documents = models.ManyToManyField(Document, related_name="+")
    versions = models.ManyToManyField(Version, related_name="+")  # With the held-back ones.
    enrolments = models.ManyToManyField(Enrolment, related_name="+")  # Whose answers it holds.

    class Meta:
        ordering = ["-kind"]
        constraints = [models.UniqueConstraint(fields=["release", "kind"], name="edition_kind")]

    @property
    def credited(self) -> dict[str, Any]:
        """The manifest, with the DOI and address that the release has now."""
        return self.manifest | self.release.credit

    @property
    def parts(self) -> list[tuple[str, dict[str, int]]]:
        return [(part, self.manifest["parts"][part]) for part in Document.Part.values]

    @property
    def file_name(self) -> str:
        return f"everyday-corpus-{self.release.name}-{self.kind}.zip"


class ImportedAudit(models.Model):
    """What an imported release said of some versions' errors. Their answers stayed behind."""

    found = models.JSONField()  # As in the manifest.
    versions = models.ManyToManyField(Version, related_name="+")


class ImportedWorkQuerySet(models.QuerySet["ImportedWork"]):
    def behind(self, rewrites: models.QuerySet[Rewrite]) -> Self:
        """Those that may hold these rewrites' words. A contributor's own came from no crowd."""
        lines = rewrites.filter(version__contributor=None).values("line__text")
        return self.filter(line__text__in=lines)


class ImportedWork(models.Model):
    """An imported release's answers and votes on one line, kept to be released again."""

    line = models.OneToOneField(Line, models.PROTECT, related_name="+")
    source = models.CharField(max_length=64)  # That release's hash. Its numbers hold only there.
    answers = models.JSONField()  # Rows of the release's tables.
    votes = models.JSONField()

    objects = ImportedWorkQuerySet.as_manager()
