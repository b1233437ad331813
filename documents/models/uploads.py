"""Files that wait for a job to read them. A file is deleted as soon as it has been read."""

from django.db import models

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
    class State(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        REFUSED = "refused"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    name = models.TextField()
    content = models.FileField(blank=True)
    details = models.JSONField(default=dict)  # Its row of the metadata table.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    pages_done = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True)  # Why it was refused.
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")

    @property
    def present_document(self) -> Document | None:
        """Its document, unless that has been discarded or withdrawn."""
        gone = self.document is None or self.document.state == Document.State.WITHDRAWN
        return None if gone else self.document


class VersionFile(Due):
    class Layout(models.TextChoices):
        LINES = "lines", "Line-aligned: one line for each line of the original"
        TABLE = "table", "A table, with a line number and a rewrite in each row"
        TEXT = "text", "Ordinary text: align it automatically"

    version = models.OneToOneField(Version, models.CASCADE, related_name="file")
    name = models.TextField()
    content = models.FileField()
    layout = models.CharField(max_length=10, choices=Layout)
    first_line = models.PositiveIntegerField()
    last_line = models.PositiveIntegerField()
    submit = models.BooleanField(default=False)
