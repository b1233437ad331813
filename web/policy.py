"""The content security policy: nothing inline, nothing from other hosts, no framing."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponseBase

HEADER = "Content-Security-Policy"
STRICT = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}


def policy(changes: Mapping[str, str]) -> str:
    """Return the strict policy with some directives replaced, for a view to set as `HEADER`."""
    return "; ".join(f"{name} {value}" for name, value in {**STRICT, **changes}.items())


def content_security_policy(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    strict = policy({})

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault(HEADER, strict)
        if "frame-ancestors 'none'" in response[HEADER]:
            response["X-Frame-Options"] = "DENY"
        return response

    return middleware
