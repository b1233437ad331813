"""A pool's authors, by reliability."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from quality.checking.voters import records_of
from quality.checking.weighing import trust
from quality.models import Pool
from quality.pools.authors import (
    RELIABILITY_FLOOR,
    is_paused,
    least_reliable_first,
    reliability_of,
    set_paused,
)
from quality.views.access import pool_page
from web.paging import page_of

ACTIONS = {
    "pause": (True, "{} is paused, and gets no more work."),
    "resume": (False, "{} may work, whatever their reliability."),
    "reset": (None, "{}'s reliability decides again."),
}


@pool_page("GET")
def author_list(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    page = page_of(request, least_reliable_first(pool))
    records = records_of(list(page))
    rows = [(a, reliability_of(a), is_paused(a), records[a.pk], trust(records[a.pk])) for a in page]
    context = {"pool": pool, "page": page, "rows": rows, "floor": RELIABILITY_FLOOR}
    return render(request, "quality/authors.html", context)


@pool_page("POST")
def pause(request: HttpRequest, pool: Pool, pseudonym: str) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    author = get_object_or_404(least_reliable_first(pool), pseudonym=pseudonym)
    if (action := request.POST.get("action", "")) not in ACTIONS:
        raise BadRequest("Unknown action.")
    paused, outcome = ACTIONS[action]
    set_paused(author, paused)
    messages.success(request, outcome.format(pseudonym))
    return redirect(f"{reverse('quality:authors', args=[pool.pk])}?{request.GET.urlencode()}")
