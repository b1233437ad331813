"""Who uses the corpus, and its frozen releases."""

from django.db import models

from accounts.models import User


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
