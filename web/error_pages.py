"""Errors that arise outside a view: a page for people, and the one error shape for the API."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults

from web.errors import error_body

Handler = Callable[..., HttpResponse]


class Gone(Http404):
    """It has gone, and this visitor may know why. `onward` is a link's text and address."""

    def __init__(self, message: str, onward: tuple[str, str]) -> None:
        super().__init__(message)
        self.onward = onward


def _missing_page(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Gone):
        return render(request, "web/gone.html", {"gone": exception}, status=404)
    return defaults.page_not_found(request, exception)


def _handler(page: Handler, status: int, code: str, message: str) -> Handler:
    def handle(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.path.startswith("/api/v1/"):
            return JsonResponse(error_body(code, message), status=status)
        return page(request, *args, **kwargs)

    return handle


bad_request = _handler(
    defaults.bad_request, 400, "invalid", "The request is malformed, or too large to read."
)
not_found = _handler(
    _missing_page, 404, "not_found", "There is no such endpoint. /api/ lists them all."
)
server_error = _handler(
    defaults.server_error, 500, "server_error", "The server failed. The fault has been logged."
)
