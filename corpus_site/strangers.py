"""Pacing the requests of people whom the site does not know, so that they cannot slow a worker."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from rest_framework.exceptions import Throttled

from web.errors import error_body
from web.pacing import pace
from web.rates import too_many

API = "/api/v1/"
WORKERS_PAGES = ("/work/", "/join/", "/enter/")


class PaceStrangers:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        cpu_start = time.thread_time()
        if _has_token(request):
            # Only the view can tell whether it is a good one. A bad one is quickly refused.
            response = self.get_response(request)
            if response.status_code in (401, 404, 405) and not _is_signed_in(request):
                with suppress(Throttled):
                    pace(request, "bad token", cpu_start)
            return response
        if not _is_signed_in(request):
            try:
                pace(request, "stranger", cpu_start)
            except Throttled as error:
                return _refuse(request, error)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return _refuse(request, error) if isinstance(error, Throttled) else None


def _has_token(request: HttpRequest) -> bool:
    if request.path_info.startswith(API):
        return request.headers.get("Authorization", "").lower().startswith("token ")
    return request.path_info.startswith(WORKERS_PAGES)


def _is_signed_in(request: HttpRequest) -> bool:
    try:
        return request.user.is_authenticated
    except OperationalError:  # The view will say that the database is down.
        return False


def _refuse(request: HttpRequest, error: Any) -> HttpResponseBase:
    if not request.path_info.startswith(API):
        return too_many(request, error.wait)
    body = error_body(error.default_code, str(error.detail))
    return JsonResponse(body, status=429, headers={"Retry-After": error.wait})
