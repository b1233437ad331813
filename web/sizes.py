"""Refusing a request that is too large, before anything reads its body."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render

from corpus_text.limits import MAX_UPLOAD_BYTES, MEGABYTE
from web.errors import error_body

MAX_BODY_BYTES = MAX_UPLOAD_BYTES + MEGABYTE  # With room for the form's other fields.
TOO_LARGE = f"One upload may hold {MAX_UPLOAD_BYTES // MEGABYTE} MB at most. Send it in parts."


def refuse_large_bodies(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= MAX_BODY_BYTES:
            return get_response(request)
        if request.path.startswith("/api/"):
            return JsonResponse(error_body("too_large", TOO_LARGE), status=413)
        return render(request, "400.html", {"reason": TOO_LARGE}, status=413)

    return middleware
