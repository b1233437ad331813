"""Limits on how often a caller may do something costly."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

View = Callable[..., HttpResponseBase]


def seconds_to_wait(scope: str, who: str) -> int:
    """Count one use of a scope in `settings.RATE_LIMITS`. Return 0 if it is within the limit."""
    limit, period = settings.RATE_LIMITS[scope]
    key = _key(scope, who)
    try:
        uses = 1 if cache.add(key, 1, period) else cache.incr(key)
    except ValueError:  # The count expired, or Redis was flushed, between the two calls.
        uses = 1
    return period - int(time.time()) % period if uses > limit else 0


def forget_uses(scope: str, who: str) -> None:
    cache.delete(_key(scope, who))


def _key(scope: str, who: str) -> str:
    window = int(time.time()) // settings.RATE_LIMITS[scope][1]
    return f"rate:{scope}:{window}:{hashlib.sha256(who.encode(errors='replace')).hexdigest()}"


def address(request: HttpRequest | Request) -> str:
    """Believe X-Forwarded-For only as far as our own proxies wrote it.

    With IPv6, one subscriber has a whole /64 network to choose from (RFC 6177).
    """
    given = BaseThrottle().get_ident(request)  # type: ignore[arg-type]
    with suppress(ValueError):
        exact = IPv6Address(given)
        return str(exact.ipv4_mapped or IPv6Network((int(exact), 64), strict=False))
    return given


def caller(request: HttpRequest | Request) -> str:
    """People who are signed in count alone, so a classroom behind one address is not one caller."""
    return f"user:{request.user.pk}" if request.user.is_authenticated else address(request)


def too_many(request: HttpRequest, wait: int) -> HttpResponse:
    response = render(request, "web/too_many.html", {"minutes": wait // 60 + 1}, status=429)
    response["Retry-After"] = wait
    return response


def rate_limited(scope: str) -> Callable[[View], View]:
    """Limit the POST requests to a page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST" and (wait := seconds_to_wait(scope, caller(request))):
                return too_many(request, wait)
            return view(request, *args, **kwargs)

        return limited

    return decorate


class Throttle(BaseThrottle):
    """Every API request counts as "api". A write also counts as the view's `rate_scope`."""

    seconds = 0

    def allow_request(self, request: Request, view: Any) -> bool:
        scopes = ["api"]
        if request.method == "POST" and hasattr(view, "rate_scope"):
            scopes.append(view.rate_scope)
        self.seconds = max(seconds_to_wait(scope, caller(request)) for scope in scopes)
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
