"""Logs: one JSON object for each event, or plain text on a terminal, and never a secret."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger("corpus.requests")

# Workers' links, API tokens, and set-up and reset links. Django and gunicorn log failing paths.
_SECRET = re.compile(r"[0-9a-f]{32,}|(?<=/set-up/)[\w-]+")


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(super().format(record))


class JsonFormatter(logging.Formatter):
    """Pass `extra={"fields": {...}}` to add keys."""

    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _without_secrets(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            event["traceback"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(event)


def _without_secrets(text: str) -> str:
    return _SECRET.sub("[secret]", text)


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Log the route and not the path, which may hold a worker's token or marketplace id."""
    if not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        fields = {
            "method": request.method,
            "route": request.resolver_match and f"/{request.resolver_match.route}",
            "status": response.status_code,
            "ms": round((time.perf_counter() - started) * 1000, 1),
        }
        logger.info("%(method)s %(route)s %(status)s", fields, extra={"fields": fields})
        return response

    return middleware
