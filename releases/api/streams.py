"""Sending large files without starving the site. A download holds a web thread until it ends."""

from collections.abc import Iterable, Iterator
from threading import Condition, get_ident
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from accounts.models import Role
from accounts.roles import has_role
from releases.access import record_download, require_access
from web.downloads import download
from web.pacing import pace, workers_are_here
from web.rates import caller, seconds_to_wait

# Of each web process's four database connections. The rest stay free for workers.
MAX_STREAMS = 2
WAIT_SECONDS = 2  # For another download to end, as most do in less.
RETRY_SECONDS = 5

_streaming_threads: set[int] = set()
_stream_ended = Condition()


def send_file(
    request: Request,
    chunks: Iterable[str | bytes],
    name: str,
    content_type: str,
    *,
    recorded_as: str = "",
    filters: dict[str, Any] | None = None,
) -> StreamingHttpResponse:
    """Stream a file to someone who has asked for access, and record that they took it."""
    access = require_access(request.user)
    if request.method == "HEAD":
        return download([], name, content_type)
    if wait := seconds_to_wait("download", caller(request)):
        raise Throttled(wait)
    make_way_for_workers(request)
    stream = _in_turn(chunks)
    next(stream)  # Now, so that a refusal can still be an error reply.
    record_download(access, recorded_as or name, filters)
    return download(stream, name, content_type)


def make_way_for_workers(request: HttpRequest | Request) -> None:
    if workers_are_here() and not has_role(request.user, *Role):  # Anyone can get access.
        pace(request, "download")


def _in_turn(chunks: Iterable[str | bytes]) -> Iterator[str | bytes]:
    """Yield nothing once there is room for this stream, and then its chunks."""
    thread = get_ident()
    with _stream_ended:
        if not _stream_ended.wait_for(
            lambda: len(_streaming_threads - {thread}) < MAX_STREAMS, WAIT_SECONDS
        ):
            raise Throttled(RETRY_SECONDS, "Too many downloads are under way.")
        _streaming_threads.add(thread)
    try:
        yield b""
        yield from chunks
    finally:
        with _stream_ended:
            _streaming_threads.discard(thread)
            _stream_ended.notify()
