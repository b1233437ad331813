"""The health check, failed jobs, the hold after a restore, and personal data."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Role
from accounts.roles import role_required, signed_in
from corpus_text.errors import InputError
from corpus_text.models import store
from jobs.sweeps import stalled_lanes
from operations import queues
from operations.backups.hold import lift_hold
from operations.forms import ConfirmRestoreForm, EraseOwnForm, PersonForm, RetryForm
from operations.models import Hold
from operations.personal_data import erase, find_person
from operations.personal_data.export import export_response
from quality.verdicts.model_work import why_answers_wait
from web.forms import errors_on
from web.rates import rate_limited

logger = logging.getLogger(__name__)
require_page_methods = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Anyone. Two queries, on tables of a few rows."""
    try:
        problems = [f"The {lane} jobs have stalled." for lane in stalled_lanes()]
        # Under Celery the model may be on another machine, so only its job can tell.
        if why := why_answers_wait() or (not settings.REDIS_URL and store.problem()):
            problems.append(why)
    except DatabaseError as error:
        logger.error("The health check cannot read the database: %s", error)
        problems = ["The database is unavailable."]
    body = {"status": "failing" if problems else "ok", "problems": problems}
    return JsonResponse(body, status=503 if problems else 200)


@role_required(Role.ADMINISTRATOR)
@require_page_methods
def jobs(request: HttpRequest) -> HttpResponse:
    """Administrators. Posting retries one failed row, or all."""
    if request.method == "POST":
        form = RetryForm(request.POST)
        if form.is_valid():
            with errors_on(form):
                count = queues.retry(**form.cleaned_data)
                messages.success(request, f"{count} job{pluralize(count)} will run again now.")
        if form.errors:
            messages.error(request, "There is no such job.")
        return redirect("operations:jobs")
    context = {
        "stalled": stalled_lanes(),
        "failures": queues.failures(),
        "backlogs": queues.backlogs(),
        "most": queues.MOST_FAILURES_SHOWN,
    }
    return render(request, "operations/jobs.html", context)


@role_required(Role.ADMINISTRATOR)
@require_page_methods
def restored(request: HttpRequest) -> HttpResponse:
    """Administrators. Posting opens a site that a restore has held from the public."""
    form = ConfirmRestoreForm(request.POST or None)
    if form.is_valid():
        lift_hold()
        return redirect("operations:restored")
    return render(request, "operations/restored.html", {"form": form, "hold": Hold.objects.last()})


@login_required
@require_page_methods
@rate_limited("sign_in")
def own_data(request: HttpRequest) -> HttpResponse:
    """Anyone signed in. Posting erases their account."""
    user = signed_in(request)
    form = EraseOwnForm(user, request.POST or None)
    if form.is_valid():
        with errors_on(form):
            erase(user)
            logout(request)
            messages.success(request, "Your account has been erased.")
            return redirect("/")
    return render(request, "operations/own_data.html", {"form": form})


@never_cache
@login_required
@require_safe
def own_export(request: HttpRequest) -> HttpResponseBase:
    """Anyone signed in."""
    return export_response(signed_in(request))


@never_cache
@role_required(Role.ADMINISTRATOR)
@require_page_methods
def others_data(request: HttpRequest) -> HttpResponseBase:
    """Administrators."""
    form = PersonForm(request.POST or None, initial={"account": request.GET.get("account")})
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            person = find_person(
                given["email"], given["worker"], given["marketplace"], given["account"]
            )
            if "erase" not in request.POST:
                return export_response(person)
            if not given["confirm"]:
                raise InputError("Tick the box to say that you mean to erase their data.")
            messages.success(request, erase(person, given["with_answers"], given["keep_releases"]))
            return redirect("operations:personal_data")
    return render(request, "operations/personal_data.html", {"form": form})
