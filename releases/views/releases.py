"""The pages of frozen releases."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.licence import has_accepted_licence
from accounts.models import Role
from accounts.roles import role_required
from releases.access import access_of
from releases.building import start_release
from releases.citing import bibtex, citation_file
from releases.editions import is_available, why_unavailable
from releases.forms import ReleaseForm, WithdrawalForm
from releases.models import Edition, Release
from releases.withdrawal import withdraw_release
from web.downloads import download
from web.forms import errors_on
from web.links import public_url


@role_required(Role.ADMINISTRATOR)
@require_http_methods(["GET", "POST"])
def new_release(request: HttpRequest) -> HttpResponse:
    """Administrators."""
    form = ReleaseForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            return redirect(start_release(**form.cleaned_data))
    return render(request, "releases/new_release.html", {"form": form})


@require_safe
def release(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone. It quotes no document."""
    release = get_object_or_404(Release, name=name)
    context = {
        "release": release,
        "unavailable": "" if is_available(release) else why_unavailable(release),
        "editions": [(edition, bibtex(edition.credited)) for edition in release.editions.all()],
        "access": access_of(request.user),
        "accepted_licence": has_accepted_licence(request.user),
        "api": public_url(request, "/api/v1"),
        "form": WithdrawalForm(),
    }
    return render(request, "releases/release.html", context)


@require_safe
def citation(request: HttpRequest, name: str, kind: str) -> HttpResponseBase:
    """Anyone."""
    edition = get_object_or_404(Edition, release__name=name, kind=kind)
    return download(iter([citation_file(edition.credited)]), "CITATION.cff", "text/plain")


@role_required(Role.ADMINISTRATOR)
@require_POST
def withdraw(request: HttpRequest, name: str) -> HttpResponse:
    """Administrators."""
    release, form = get_object_or_404(Release, name=name), WithdrawalForm(request.POST)
    if form.is_valid():
        withdraw_release(release, form.cleaned_data["reason"])
    else:
        messages.error(request, "Give a reason, in 500 characters or fewer.")
    return redirect(release)
