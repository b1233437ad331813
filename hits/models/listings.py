"""What is on offer at a marketplace that we reach by API."""

from django.db import models

from hits.models.campaigns import Campaign, Hit, new_token
from jobs.models import Due


class Listing(Due):
    """One HIT on Mechanical Turk, or a whole campaign's study on Prolific.

    A due listing is waiting to be published, or to be compared with the marketplace.
    """

    class State(models.TextChoices):
        PENDING = "pending"
        SENDING = "sending"  # It may exist there. Look before creating it again.
        OPEN = "open"
        PAUSED = "paused"  # We took it off offer, and people may still be at work.
        ENDED = "ended"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="listings")
    hit = models.OneToOneField(Hit, models.PROTECT, null=True, related_name="listing")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    external_id = models.CharField(max_length=64, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    places = models.PositiveIntegerField()  # How many visits its reserved money pays for.

    @property
    def label(self) -> str:
        """Stored with it at the marketplace, so that it can be found after a lost reply."""
        return f"{self.campaign.token}:{self.token}"
