"""Adds what every endpoint shares to the OpenAPI description: errors and ETags."""

from typing import Any

_TEXT = {"type": "string"}
ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "fields"],
            "properties": {
                "code": _TEXT | {"description": "Such as invalid, not_found or throttled"},
                "message": _TEXT | {"description": "What is wrong, for a person to read"},
                "fields": {
                    "type": "object",
                    "description": "The messages for each field at fault",
                    "additionalProperties": {"type": "array", "items": _TEXT},
                },
            },
        }
    },
}
ERRORS = {
    "400": "The request is invalid",
    "401": "The token is missing or unknown",
    "403": "The caller may not do this",
    "404": "There is no such thing",
    "406": "The Accept header rules out JSON",
    "413": "The body is larger than an upload may be",
    "415": "The body's content type is not supported",
    "429": "Too many requests. Retry-After gives the seconds to wait",
    "503": "The database is unavailable. Retry-After gives the seconds to wait",
}
NEED_A_BODY = {"413", "415"}
NOT_MODIFIED = {"description": "Unchanged since the ETag given in If-None-Match"}
TOO_LONG = {
    "description": "The address is over 4,094 bytes. The web server says so itself, in HTML",
    "content": {"text/html": {"schema": _TEXT}},
}


def add_shared_responses(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A drf-spectacular postprocessing hook."""
    result["components"].setdefault("schemas", {})["Error"] = ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            responses = operation["responses"]
            responses.setdefault("414", TOO_LONG)
            if method == "get":
                responses.setdefault("304", NOT_MODIFIED)
            for status, description in ERRORS.items():
                if status not in NEED_A_BODY or "requestBody" in operation:
                    responses.setdefault(status, {"description": description, "content": content})
    return result
