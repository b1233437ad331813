"""The first step of a reader study's HIT: the passage alone, so that its reading can be timed."""

from django.http import HttpRequest, HttpResponse
from django.utils.timezone import now

from hits.kinds.read import Sheet
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Reading
from hits.work.pages import go, show
from hits.work.seats import keep_seat


def passage_page(request: HttpRequest, seat: Assignment, sheet: Sheet) -> HttpResponse:
    visit = seat.visit
    if "read" in request.POST:
        Reading.objects.filter(seat=seat, read_at=None).update(read_at=now())
        keep_seat(visit)
        return go("hit", visit, seat.pk)
    may_skip = marketplace_of(visit.campaign).is_invited or visit.campaign.hits_per_visit > 1
    return show("passage", visit.campaign, visit=visit, seat=seat, sheet=sheet, may_skip=may_skip)
