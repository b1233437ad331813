"""A form does its work once, however often a double click, a reload or Back sends it.

A view that has done its work redirects, and that reply is kept. Any other reply, such as a form
with errors, is not, so the form can be sent again. The task pages and the API have no CSRF token,
and rely on their own constraints.
"""

import logging
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from corpus_site.outages import database_failed
from web import receipts

logger = logging.getLogger(__name__)

CLAIMED, DROPPED_COOKIES = "corpus.claimed", "corpus.dropped_cookies"  # In a request's META.
RECEIVED = "received"  # A cookie, with which a browser's next request says that it got the reply.
ALREADY_SENT = "That form had already been sent, so it was not acted on a second time."


class RepeatsMiddleware(MiddlewareMixin):
    """It stands outside sessions, messages and the CSRF check, so that it sees their cookies."""

    def process_view(self, request: HttpRequest, view: Callable, *args: Any) -> HttpResponse | None:
        if (
            request.method != "POST"
            or getattr(view, "csrf_exempt", False)
            or getattr(view, "stores_nothing", False)
            or settings.CSRF_COOKIE_NAME not in request.COOKIES
            or not request.POST.get("csrfmiddlewaretoken")
        ):
            return None
        key = receipts.form_key(request)
        try:
            reply = receipts.claim(key)
        except receipts.StillHandling:
            return render(request, "still_handling.html", status=409)
        except OperationalError as error:
            return database_failed(request, error)
        if reply is None:
            request.META[CLAIMED] = key
            return None
        # A second click makes a browser drop the first reply, so it is given that reply whole.
        # Any other gets no cookie, or a page elsewhere could sign it in to a stranger's account.
        is_same_browser = reply.get("browser") == request.COOKIES[settings.CSRF_COOKIE_NAME]
        if is_same_browser and request.COOKIES.get(RECEIVED) != key:
            request.META[DROPPED_COOKIES] = reply["cookies"]
        elif not getattr(view, "resumes", False):
            messages.info(request, ALREADY_SENT)
            for level, text in reply["messages"]:  # The second click may have cut their page off.
                level = messages.INFO if level == messages.SUCCESS else level
                messages.add_message(request, level, f"The reply at the time was: {text}")
        return HttpResponseRedirect(reply["location"])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Only now, because the sessions' middleware deletes a cookie that the first copy replaced.
        for name, value, attributes in request.META.get(DROPPED_COOKIES, []):
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        try:
            if key := request.META.get(CLAIMED):
                _settle(key, request, response)
            if key := request.COOKIES.get(RECEIVED):
                _note_received(key, response)
        except OperationalError:
            logger.exception("The database failed while a form's reply was being kept")
        return response


def _settle(key: str, request: HttpRequest, response: HttpResponse) -> None:
    if not _is_done(response):
        receipts.release(key)
        return
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(RECEIVED, key, secure=secure, httponly=True, samesite="Lax")
    reply = {
        "location": response["Location"],
        "messages": [[one.level, str(one)] for one in messages.get_messages(request)],
        "browser": request.COOKIES[settings.CSRF_COOKIE_NAME],
        "cookies": [[name, one.value, dict(one)] for name, one in response.cookies.items()],
    }
    receipts.record(key, reply)


def _is_done(response: HttpResponse) -> bool:
    """A redirect that names a page to come back to asks for a sign-in, or for access, first."""
    return isinstance(response, HttpResponseRedirect) and (
        REDIRECT_FIELD_NAME not in parse_qs(urlsplit(response.url).query)
    )


def _note_received(key: str, response: HttpResponse) -> None:
    """From now on, a copy of the form is no double click."""
    if reply := receipts.reply_to(key):
        receipts.record(key, {name: reply[name] for name in ("location", "messages")})
    if RECEIVED not in response.cookies:
        response.delete_cookie(RECEIVED, samesite="Lax")
