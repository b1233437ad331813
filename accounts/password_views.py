"""Signing in, and changing or resetting a password."""

import secrets
import unicodedata
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import ChangePasswordForm, NewPasswordForm, ResetForm, SignInForm
from accounts.models import Role, User
from accounts.passwords import request_reset, reset_path
from accounts.roles import role_required
from accounts.tokens import digest, revoke_token
from corpus_text.normalise import clean
from web.links import public_url
from web.rates import address, forget_uses, rate_limited, seconds_to_wait, too_many

require_page_methods = require_http_methods(["GET", "HEAD", "POST"])
KNOWN_BROWSER = "known_browser"
KNOWN_BROWSER_SECONDS = 365 * 24 * 3600


@method_decorator(require_page_methods, name="dispatch")
class SignIn(auth.LoginView):
    """Anyone.

    A browser that has signed in to an account before has a limit of its own, so no stranger can
    lock it out (OWASP, "Slow Down Online Guessing Attacks with Device Cookies"). A new password
    ends that, so whoever knew the old one cannot have saved up browsers to guess with.
    """

    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed = request.POST.get("username", "").strip()[:254]
        email = unicodedata.normalize("NFKC", typed).lower()
        account = digest(email)
        user = User.objects.filter(email=clean(email)).first() or User()
        browser = request.get_signed_cookie(KNOWN_BROWSER, None, user.get_session_auth_hash())
        self.guesser = f"{account}:{browser or address(request)}"
        # In this order, so that one address's refused tries do not count against the account.
        wait = seconds_to_wait("sign_in", self.guesser)
        if not browser:
            wait = (
                wait
                or seconds_to_wait("sign_in_address", address(request))
                or seconds_to_wait("sign_in_account", account)
            )
        return too_many(request, wait) if wait else super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        forget_uses("sign_in", self.guesser)
        response = super().form_valid(form)
        response.set_signed_cookie(
            KNOWN_BROWSER,
            secrets.token_hex(8),
            salt=form.get_user().get_session_auth_hash(),
            max_age=KNOWN_BROWSER_SECONDS,
            path=self.request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


@require_page_methods
@rate_limited("reset")
def forgot_password(request: HttpRequest) -> HttpResponse:
    """Anyone."""
    form = ResetForm(request.POST or None)
    if settings.EMAIL_HOST and form.is_valid():
        email = form.cleaned_data["email"]
        request_reset(email, public_url(request, "/").rstrip("/"))
        messages.success(
            request, f"If {email} has an account, a link is on its way. It works once, for a day."
        )
        return redirect("accounts:sign_in")
    context = {"form": form, "has_mail": bool(settings.EMAIL_HOST)}
    return render(request, "accounts/forgot_password.html", context)


@never_cache
@role_required(Role.ADMINISTRATOR)
@require_safe
def password_link(request: HttpRequest, user_id: int) -> HttpResponse:
    """Administrators. A link is signed and not stored, so showing one changes nothing."""
    person = get_object_or_404(User, pk=user_id, email__isnull=False, is_active=True)
    context = {"person": person, "link": public_url(request, reset_path(person))}
    return render(request, "accounts/password_link.html", context)


@method_decorator(require_page_methods, name="dispatch")
class NewPassword(auth.PasswordResetConfirmView):
    """Whoever holds a reset link, once."""

    template_name = "accounts/new_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        # Whoever knew the old password may have made a token.
        revoke_token(form.user)
        messages.success(self.request, "Your password is changed. Any API token has been revoked.")
        return super().form_valid(form)


@method_decorator([require_page_methods, rate_limited("sign_in")], name="dispatch")
class ChangePassword(auth.PasswordChangeView):
    """Anyone signed in."""

    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Other browsers are signed out.")
        return super().form_valid(form)
