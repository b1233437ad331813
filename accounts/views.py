"""Account pages."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.generic import FormView

from accounts.forms import EMAIL_TAKEN, RolesForm, SignUpForm
from accounts.models import Role, SetupLink, User
from accounts.new_tokens import new_token, redirect_with_token
from accounts.roles import change_roles, role_required, signed_in
from accounts.tokens import digest, issue_token
from corpus_text.normalise import clean
from web.error_pages import Gone
from web.paging import page_of
from web.rates import rate_limited


@method_decorator(rate_limited("sign_up"), name="post")
class SignUp(RedirectURLMixin, FormView):
    """Anyone."""

    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "/"
    http_method_names = ["get", "head", "post"]

    def get_form_kwargs(self) -> dict:
        # A researcher who has only a token keeps it when they add an address and password.
        user = self.request.user
        guest = user if isinstance(user, User) and user.is_guest else None
        return super().get_form_kwargs() | {"instance": guest}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            user = form.save()
        except IntegrityError:  # Another request took the address while this one hashed.
            form.add_error("email", EMAIL_TAKEN)
            return self.form_invalid(form)
        login(self.request, user)
        messages.success(self.request, f"You are signed in. Next time, sign in as {user.email}.")
        return super().form_valid(form)


@never_cache
@require_http_methods(["GET", "POST"])
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    """Whoever holds the link that the server printed, once."""
    link = SetupLink.objects.filter(digest=digest(secret))
    if not link.exists():
        raise _spent_link()
    form = SignUpForm(request.POST or None, instance=User(roles=[Role.ADMINISTRATOR]))
    if not form.is_valid():
        return render(request, "accounts/set_up.html", {"form": form})
    with transaction.atomic():
        if not link.delete()[0]:
            raise _spent_link()
        login(request, form.save())
    messages.success(request, "You are the administrator of this site.")
    return redirect("/")


def _spent_link() -> Gone:
    return Gone(
        "This set-up link has been used, or a later start of the site has replaced it.",
        ("Sign in", reverse("accounts:sign_in")),
    )


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """Anyone signed in. Posting replaces the API token."""
    if request.method == "POST":
        return redirect_with_token(request, "accounts:account", issue_token(signed_in(request)))
    return render(request, "accounts/account.html", new_token(request))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Anyone. Someone who could not sign in again is warned first."""
    if getattr(request.user, "is_guest", False) and "for_good" not in request.POST:
        return redirect("accounts:before_sign_out")
    logout(request)
    return redirect("/")


@never_cache
@login_required
@require_safe
def before_sign_out(request: HttpRequest) -> HttpResponse:
    """Anyone signed in."""
    if not signed_in(request).is_guest:
        return redirect("accounts:account")
    return render(request, "accounts/sign_out.html")


@role_required(Role.ADMINISTRATOR)
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    """Administrators."""
    query = clean(request.GET.get("q", ""))
    users = User.objects.filter(
        Q(name__icontains=query) | Q(email__icontains=query), is_active=True
    )
    context = {
        "page": page_of(request, users.order_by("-pk")),
        "roles": Role.choices,
        "query": query,
    }
    return render(request, "accounts/people.html", context)


@role_required(Role.ADMINISTRATOR)
@require_POST
def set_roles(request: HttpRequest, user_id: int) -> HttpResponse:
    """Administrators."""
    user = get_object_or_404(User, pk=user_id, email__isnull=False)
    form = RolesForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose roles from the list.")
    elif user == request.user and Role.ADMINISTRATOR not in form.cleaned_data["roles"]:
        messages.error(request, "Ask another administrator to take away your own role.")
    else:
        change_roles(user, form.cleaned_data["roles"])
        messages.success(request, f"Saved the roles of {user.name}.")
    return redirect("accounts:people")
