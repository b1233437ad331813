"""API tokens and the set-up link."""

import hashlib
import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.timezone import now

from accounts.models import SetupLink, Token, User
from jobs.removals import note_removals


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(user: User) -> str:
    """Return a new token. The user's old one stops working."""
    secret = secrets.token_hex(24)
    note_removals("token", Token.objects.filter(user=user).select_for_update())
    Token.objects.update_or_create(
        user=user, defaults={"digest": digest(secret), "created_at": now()}
    )
    return secret


@transaction.atomic
def revoke_token(user: User) -> None:
    tokens = Token.objects.filter(user=user)
    note_removals("token", tokens.select_for_update())
    tokens.delete()


@transaction.atomic
def new_setup_path() -> str | None:
    """Return the path of a fresh set-up link, or None if the site has an administrator."""
    SetupLink.objects.all().delete()
    if User.objects.administrators().exists():
        return None
    secret = secrets.token_urlsafe(24)
    SetupLink.objects.create(digest=digest(secret))
    return reverse("accounts:set_up", args=[secret])
