"""What a visitor sees while the database is down or full, or the corpus is held after a restore."""

import logging
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from operations.backups.hold import is_kept_out
from web.errors import error_body

logger = logging.getLogger(__name__)

ON_HOLD = "The corpus has been restored, and is closed until an administrator has checked it."


class OutageMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            return _unavailable(request, ON_HOLD, "held.html") if is_kept_out(request) else None
        except OperationalError as error:
            return database_failed(request, error)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return database_failed(request, error) if isinstance(error, OperationalError) else None


def database_failed(request: HttpRequest, error: OperationalError) -> HttpResponse:
    logger.error("The database failed", exc_info=error)
    return _unavailable(request, "The database is unavailable. Try again shortly.", "503.html")


def _unavailable(request: HttpRequest, message: str, page: str) -> HttpResponse:
    later = {"Retry-After": "10"}
    if request.path.startswith("/api/v1/"):
        return JsonResponse(error_body("unavailable", message), status=503, headers=later)
    return HttpResponse(render_to_string(page, {"message": message}), status=503, headers=later)
