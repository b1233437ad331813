"""What finds a document by its words: for duplicates, and for search."""

from django.db import models

from documents.models.documents import Document
from jobs.models import Due


class Fingerprint(models.Model):
    """One band of a document's sketch. Documents that share one are worth comparing."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="fingerprints")
    value = models.BigIntegerField(db_index=True)


class Indexing(Due):
    """Due while the search index has lines of the document to take in."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="indexing")
    lines_done = models.PositiveIntegerField(default=0)
