"""The access form, and the administrators' view of who has filled it in."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import FormView

from accounts.licence import give_up_licence, has_accepted_licence
from accounts.models import Role
from accounts.new_tokens import new_token, redirect_with_token
from accounts.roles import role_required
from releases.access import access_of, grant_access, usage
from releases.forms import AccessForm
from releases.models import Download
from web.links import public_url
from web.paging import page_of
from web.rates import rate_limited

LATEST_DOWNLOADS = 20
AFTER_TOKEN = "after_token"  # In the session: the page that sent them to ask for access.
OUTCOMES = {  # By whether they had accepted the data licence, and whether they do now.
    (False, False): "Saved. You can download everything but the restricted documents.",
    (False, True): "You have accepted the data licence, so restricted documents are open to you.",
    (True, True): "Saved. You can download everything.",
    (True, False): "You no longer accept the data licence, so restricted documents and your drafts "
    "of them are closed to you. Delete any copies that you have.",
}


@method_decorator([never_cache, rate_limited("sign_up")], name="dispatch")
class Access(RedirectURLMixin, FormView):
    """Anyone. A stranger is given an account and signed in."""

    form_class = AccessForm
    template_name = "releases/access.html"
    next_page = "releases:data"
    http_method_names = ["get", "head", "post"]

    def get_initial(self) -> dict[str, Any]:
        user, access = self.request.user, access_of(self.request.user)
        return {
            "name": access.affiliation if access else getattr(user, "name", ""),
            "intended_use": access.intended_use if access else "",
            "accept_licence": has_accepted_licence(user),
        }

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, access=access_of(self.request.user))

    def form_valid(self, form: AccessForm) -> HttpResponse:
        had_licence = has_accepted_licence(self.request.user)
        user, token = grant_access(self.request.user, **form.cleaned_data)
        if user != self.request.user:
            login(self.request, user)
        wants_licence = form.cleaned_data["accept_licence"]
        if had_licence and not wants_licence:
            give_up_licence(user)
        if token is None or had_licence > wants_licence:
            messages.success(self.request, OUTCOMES[had_licence, wants_licence])
        if token is None:
            return redirect(self.get_success_url())
        self.request.session[AFTER_TOKEN] = self.get_success_url()
        return redirect_with_token(self.request, "releases:token", token)


@never_cache
@login_required
@require_safe
def token_page(request: HttpRequest) -> HttpResponse:
    """Anyone signed in. Once the token can no longer be shown, their account page says so."""
    context = new_token(request) | {
        "next": request.session.get(AFTER_TOKEN, reverse("releases:data")),
        "api": public_url(request, "/api/v1"),
    }
    if not (context["token"] and access_of(request.user)):
        return redirect("accounts:account")
    return render(request, "releases/token.html", context)


@role_required(Role.ADMINISTRATOR)
@require_safe
def usage_page(request: HttpRequest) -> HttpResponse:
    """Administrators."""
    latest = Download.objects.select_related("access").order_by("-pk")[:LATEST_DOWNLOADS]
    context = {"page": page_of(request, usage()), "downloads": latest}
    return render(request, "releases/usage.html", context)
