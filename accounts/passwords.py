"""Changing a password, and resetting a forgotten one."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.timezone import now

from accounts.models import ResetRequest, User
from jobs.models import due_in
from jobs.removals import note_removals
from web.rates import seconds_to_wait


def change_password(user: User, password: str) -> None:
    user.set_password(password)  # Hashing is slow, so it holds no lock.
    user.password_changed_at = now()
    with transaction.atomic():
        note_removals("password", User.objects.filter(pk=user.pk).select_for_update(no_key=True))
        user.save(update_fields=["password", "password_changed_at"])


def reset_path(user: User) -> str:
    """The link works until it is used, the user signs in, or a day has passed."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:new_password", args=[who, default_token_generator.make_token(user)])


def request_reset(email: str, site: str) -> None:
    """Have a job send the link. The caller never learns whether the address has an account."""
    user = User.objects.filter(email=email.lower(), is_active=True).first()
    if user and not seconds_to_wait("reset_account", str(user.pk)):
        ResetRequest.objects.update_or_create(user=user, defaults={"site": site, **due_in()})


def send_reset(request: ResetRequest) -> None:
    if request.user.email and settings.EMAIL_HOST:
        link = request.site + reset_path(request.user)
        body = render_to_string("accounts/reset_email.txt", {"link": link})
        send_mail("Reset your Everyday Corpus password", body, None, [request.user.email])
