"""The first step of a reader study's HIT: the passage alone, so that its reading can be timed."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.timezone import now

from hits.kinds.read import Sheet
from hits.models import Assignment, Reading
from hits.work.pages import go, show
from hits.work.seats import keep_seat
from hits.work.stages import stage_of


def passage_page(request: HttpRequest, seat: Assignment, sheet: Sheet) -> HttpResponse:
    visit = seat.visit
    if "read" in request.POST:
        Reading.objects.filter(seat=seat, read_at=None).update(read_at=now())
        keep_seat(visit)
        return go("hit", visit, seat.pk)
    return show(
        "passage",
        visit.campaign,
        visit=visit,
        stage=stage_of(visit),
        news=request.GET.get("news"),
        address=reverse("work:hit", args=[visit.token, seat.pk]),
        sheet=sheet,
    )
