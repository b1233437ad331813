"""What the task pages share.

A visit's token in the address is the worker's only credential. The pages use no cookie, so they
work inside a marketplace's frame, and a forged form from another site has nothing to ride on.
"""

from collections.abc import Callable
from functools import wraps
from secrets import compare_digest
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from db.prepared import Given, Select
from hits.marketplaces import marketplace_of
from hits.marketplaces.syncing import is_erased
from hits.models import Assignment, Campaign, Visit
from web.pacing import note_worker, pace, workers_are_here
from web.policy import HEADER, policy

View = Callable[..., HttpResponse]
_VISITS = Visit.objects.select_related("campaign__pool", "enrolment__author")
_SEAT = Select(
    lambda: Assignment.objects.filter(pk=Given("pk")).select_related(
        "visit__campaign__pool", "visit__enrolment__author"
    )
)


def visit_page(*methods: str) -> Callable[[View], View]:
    """Give the view the visit that the address names, or the seat if it names one as well."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @require_http_methods(methods)
        @wraps(view)
        def with_visit(
            request: HttpRequest, token: str, assignment_id: int | None = None
        ) -> HttpResponse:
            seat = None if assignment_id is None else _seat(assignment_id)
            visit = seat.visit if seat else get_object_or_404(_VISITS, token=token)
            if not _is_theirs(visit, token) or is_erased(visit):
                raise Http404
            admit(request, visit.campaign)
            return as_task_page(view(request, seat or visit), visit.campaign)

        return with_visit

    return decorate


def admit(request: HttpRequest, campaign: Campaign) -> None:
    """Strangers make way for a worker. Anyone can join the demo, so it makes way for the others."""
    note_worker(in_demo=campaign.is_demo)
    if campaign.is_demo and workers_are_here(count_demo=False):
        pace(request, "demo")


def _is_theirs(visit: Visit, token: str) -> bool:
    """A seat that is taken again moves to a later visit, and an open tab must still reach it."""
    return compare_digest(visit.token, token) or (
        marketplace_of(visit.campaign).is_invited
        and visit.enrolment.visits.filter(token=token).exists()
    )


def _seat(pk: int) -> Assignment:
    if pk.bit_length() >= 64 or not (found := _SEAT.rows(pk=pk)):
        raise Http404
    return found[0]


def as_task_page(response: HttpResponse, campaign: Campaign) -> HttpResponse:
    response[HEADER] = policy(marketplace_of(campaign).page_policy)
    response["Cache-Control"] = "private, no-store"
    return response


def show(template: str, campaign: Campaign, status: int = 200, **context: Any) -> HttpResponse:
    shared = {"campaign": campaign, "market": marketplace_of(campaign)}
    page = render_to_string(f"work/{template}.html", shared | context)
    return HttpResponse(page, status=status)


def go(name: str, visit: Visit, *args: object, news: str = "") -> HttpResponse:
    """`news` names what has just happened, for work/news.html to tell."""
    path = reverse(f"work:{name}", args=[visit.token, *args], query={"news": news} if news else {})
    return HttpResponseRedirect(path, status=303)
