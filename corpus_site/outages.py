"""What a visitor sees while the database is down or its disk is full."""

import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from web.errors import error_body

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError):
            return None
        logger.error("The database failed", exc_info=error)
        later = {"Retry-After": "10"}
        if request.path.startswith("/api/v1/"):
            body = error_body("unavailable", "The database is unavailable. Try again shortly.")
            return JsonResponse(body, status=503, headers=later)
        return HttpResponse(render_to_string("503.html"), status=503, headers=later)
