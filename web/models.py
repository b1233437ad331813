"""Forms that have been sent."""

from django.db import models


class Receipt(models.Model):
    """Only a request that repeats the form can find its receipt, or read the reply."""

    digest = models.CharField(max_length=64, primary_key=True)
    reply = models.TextField(blank=True)  # Sealed. Empty while the form is being handled.
    sent_at = models.DateTimeField(db_index=True)
