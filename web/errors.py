"""The API's one error shape: {"error": {"code": ..., "message": ..., "fields": {...}}}."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from corpus_text.errors import InputError


def error_body(code: str, message: str, fields: dict[str, list[str]] | None = None) -> dict:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = exceptions.ValidationError(str(error))
    response = exception_handler(error, context)
    if response is None:
        return None
    if not isinstance(error, exceptions.ValidationError):
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
        return response
    fields: dict[str, list[str]] = {}
    for field, message in _flatten(error.detail, ""):
        fields.setdefault(field, []).append(message)
    general = fields.pop("", [])
    summary = general + [f"{field}: {' '.join(messages)}" for field, messages in fields.items()]
    response.data = error_body("invalid", " ".join(summary), fields)
    return response


def _flatten(detail: Any, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            general = name in ("non_field_errors", "__all__")
            yield from _flatten(inner, field if general else f"{field}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, field)
    else:
        yield field, str(detail)
