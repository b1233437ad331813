"""What the task pages share.

A visit's token in the address is the worker's only credential. The pages use no cookie, so they
work inside a marketplace's frame, and a forged form from another site has nothing to ride on.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import CharField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from db.prepared import Given, Select
from hits.marketplaces import marketplace_of
from hits.marketplaces.syncing import is_erased
from hits.models import Campaign, Visit
from web.policy import HEADER, policy

View = Callable[..., HttpResponse]
_VISIT = Select(
    lambda: Visit.objects.filter(token=Given("token", CharField())).select_related(
        "campaign__pool", "enrolment__author"
    )
)


def visit_page(*methods: str) -> Callable[[View], View]:
    """Give the view the visit that the address names, in place of its token."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @require_http_methods(methods)
        @wraps(view)
        def with_visit(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
            if (visit := _VISIT.first(token=token)) is None or is_erased(visit):
                raise Http404
            return as_task_page(view(request, visit, **kwargs), visit.campaign)

        return with_visit

    return decorate


def as_task_page(response: HttpResponse, campaign: Campaign) -> HttpResponse:
    response[HEADER] = policy(marketplace_of(campaign).page_policy)
    response["Cache-Control"] = "private, no-store"
    return response


def show(template: str, campaign: Campaign, status: int = 200, **context: Any) -> HttpResponse:
    page = render_to_string(f"work/{template}.html", {"campaign": campaign, **context})
    return HttpResponse(page, status=status)


def go(name: str, visit: Visit, *args: object, query: str = "") -> HttpResponse:
    path = reverse(f"work:{name}", args=[visit.token, *args])
    return HttpResponseRedirect(path + query, status=303)
