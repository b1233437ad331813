"""Keeps slow clients from holding up the site.

gunicorn gives a request one thread from its first byte to its last. So there are many threads,
and only a request that has arrived whole borrows one of the process's few database connections.
"""

import socket
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import LifoQueue
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse

from django.core.handlers.wsgi import WSGIHandler
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from corpus_site.turns import Turns
from web.pacing import WAIT_FOR
from web.sizes import MAX_BODY_BYTES

REQUESTS_AT_ONCE = 4
TASK_PAGES = "/work/"
STALL_SECONDS = 120  # For a client to send anything, or to take one chunk of a reply.
CHUNK_BYTES = 128 * 1024  # A larger body waits in a file that has no name.


class Gateway:
    def __init__(self, site: WSGIHandler) -> None:
        self.site = site
        # Last in, first out, so that a quiet site opens only one.
        self.idle: LifoQueue[BaseDatabaseWrapper] = LifoQueue()
        for _ in range(REQUESTS_AT_ONCE):
            database = connections.create_connection(DEFAULT_DB_ALIAS)
            database.inc_thread_sharing()
            self.idle.put(database)
        # Taking turns shortens the hold on SQLite's one write lock. PostgreSQL has no such lock.
        self.tasks = Turns() if database.vendor == "sqlite" else None

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterator[bytes]:
        client = environ["gunicorn.socket"]
        client.settimeout(STALL_SECONDS)
        environ = environ | {"wsgi.file_wrapper": None}  # A generator cannot hand one on.
        with SpooledTemporaryFile(CHUNK_BYTES) as body, ExitStack() as turn:
            if not _receive(environ, body):
                with suppress(OSError):  # Or gunicorn would wait for it again, as it closes.
                    client.shutdown(socket.SHUT_RD)
                start_response("408 Request Timeout", [("Content-Length", "0")])
                return
            alone = turn.enter_context(ExitStack())
            if self.tasks and environ["PATH_INFO"].startswith(TASK_PAGES):
                alone.enter_context(self.tasks.take())
            turn.enter_context(self._turn())
            environ[WAIT_FOR] = partial(self._wait_for, turn, alone)
            response = turn.enter_context(closing(self.site(environ, start_response)))
            if not hasattr(response, "content"):
                yield from response  # A stream may read the database as it goes.
                return
        yield from response

    @contextmanager
    def _turn(self) -> Iterator[None]:
        self._borrow()
        try:
            yield
        finally:
            self._give_back()

    def _wait_for(
        self, turn: ExitStack, alone: ExitStack, place: AbstractContextManager[None]
    ) -> None:
        """Stay in a place until the turn ends. Others have the connection until it is free."""
        self._give_back()
        alone.close()
        try:
            turn.enter_context(place)
        finally:
            self._borrow()

    def _borrow(self) -> None:
        connections[DEFAULT_DB_ALIAS] = self.idle.get()

    def _give_back(self) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        del connections[DEFAULT_DB_ALIAS]
        self.idle.put(database)


def _receive(environ: dict[str, Any], body: IO[bytes]) -> bool:
    """Put the body where Django can read it without waiting. Return whether all of it came."""
    left = int(environ.get("CONTENT_LENGTH") or 0)
    if left > MAX_BODY_BYTES:
        return True  # It is refused unread.
    with suppress(TimeoutError, ConnectionError):
        while left and (chunk := environ["wsgi.input"].read(min(left, CHUNK_BYTES))):
            left -= body.write(chunk)
    body.seek(0)
    environ["wsgi.input"] = body
    return not left
