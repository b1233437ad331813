"""Files that wait for a job to read them. A file is deleted as soon as it has been read."""

from django.db import models
from django.db.models import Q

from accounts.models import User
from documents.models.documents import Document
from documents.models.versions import Version
from jobs.models import Due


class Upload(Due):
    """Files sent together. It is due until its archives and metadata tables are opened."""

    contributor = models.ForeignKey(User, models.PROTECT, related_name="uploads")
    added_at = models.DateTimeField(auto_now_add=True)
    details = models.JSONField(default=dict)  # For every file. See documents.details.
    supersedes = models.ForeignKey(Document, models.PROTECT, null=True, related_name="+")
    one_per_line = models.BooleanField(default=False)
    submit = models.BooleanField(default=False)
    publish = models.BooleanField(default=False)

    @property
    def is_finished(self) -> bool:
        return all(file.state != UploadFile.State.WAITING for file in self.files.all())


class UploadFile(Due):
    """An original in an upload, or a version's text. Such a row goes once it has been read."""

    class State(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        REFUSED = "refused"

    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="files")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    name = models.TextField()
    content = models.FileField(blank=True)
    details = models.JSONField(default=dict)  # Its metadata row, or a version's layout.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    pages_done = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True)  # Why it was refused, or what it lost in reading.
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")

    class Meta(Due.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(upload=None) ^ Q(version=None), name="file_of_upload_or_version"
            )
        ]

    @property
    def is_restarting(self) -> bool:
        """Reading it, or opening the upload that it came in, was interrupted."""
        opening = self.upload is not None and self.upload.was_interrupted
        return self.state == self.State.WAITING and (self.was_interrupted or opening)

    @property
    def present_document(self) -> Document | None:
        """Its document, unless that has been discarded or withdrawn."""
        gone = self.document is None or self.document.is_withdrawn
        return None if gone else self.document
