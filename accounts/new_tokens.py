"""Showing a new token on a page that can be reloaded, though the site keeps only its digest.

It waits in a cookie, which only the session that made it can open.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import Token
from accounts.tokens import digest
from web.sealing import seal, unseal

COOKIE = "new_token"
SHOWN_MINUTES = 10


def redirect_with_token(request: HttpRequest, to: str, token: str) -> HttpResponse:
    response = redirect(to)
    response.set_cookie(
        COOKIE,
        seal(token, str(request.session.session_key)),
        max_age=SHOWN_MINUTES * 60,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def new_token(request: HttpRequest) -> dict[str, object]:
    """For a template. There is no `token` once its time is up, or it has been replaced."""
    sealed = request.COOKIES.get(COOKIE, "")
    token = unseal(sealed, str(request.session.session_key), SHOWN_MINUTES * 60)
    works = token and Token.objects.filter(digest=digest(token)).exists()
    return {"token": token if works else None, "shown_minutes": SHOWN_MINUTES}
