"""What a reader left out of a document's file, and pictures of its pages.

Text that a file hides is often a name that someone has redacted. So these are for the contributor
and the moderators alone, and are deleted when the document is published or taken down.
"""

from django.db import models

from documents.models.documents import Document


class FileAccount(models.Model):
    document = models.OneToOneField(Document, models.CASCADE, related_name="+")
    account = models.JSONField()  # A corpus_text.account.Account.
    checksums = models.JSONField()  # Of the lines as they were read, to find them after edits.
    gapped = models.JSONField()  # The text of each that something was left out of, by its index.
    put_back = models.JSONField(default=list)  # The indices of the omissions.
    concerns = models.JSONField(default=list)  # Why a person must look. These quote nothing.


class PagePicture(models.Model):
    account = models.ForeignKey(FileAccount, models.CASCADE, related_name="pictures")
    number = models.PositiveIntegerField()
    webp = models.TextField()  # In base64, as backups and exports need it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "number"], name="one_picture_of_a_page")
        ]
