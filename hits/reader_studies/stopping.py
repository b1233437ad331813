"""Passages that can no longer be compared, because a text of theirs has gone."""

from django.db import transaction
from django.db.models import QuerySet

from hits.campaigns.surplus import trim_seats
from hits.campaigns.withdrawals import end_seats
from hits.models import Assignment, Campaign, Hit, Passage, PassageText
from hits.models.campaigns import HAS_FREE_SEAT
from quality.models import Pool


def stop_passages() -> None:
    """Take their seats off sale. If the text is put back, they are offered again."""
    studies = Campaign.objects.filter(pool__kind=Pool.Kind.READ)
    for campaign in studies.exclude(state__in=[Campaign.State.DRAFT, Campaign.State.CLOSED]):
        going = Passage.objects.comparable().filter(study=campaign.pk)
        stopped = campaign.hits.filter(HAS_FREE_SEAT).exclude(
            entries__item__in=going.values("item")
        )
        if ids := list(stopped.values_list("pk", flat=True)):
            trim_seats(campaign, Hit.objects.filter(pk__in=ids), keep_none=True)


@transaction.atomic
def withdraw_texts(texts: QuerySet[PassageText]) -> None:
    """Prepare for their erasure. Whoever is reading one is paid for it."""
    seats = Assignment.objects.filter(reading__text__in=texts)
    end_seats(seats)
    seats.exclude(comment="").update(comment="")  # It may quote the text.
