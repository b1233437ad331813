"""Calls to Prolific, through httpx, which repeats nothing and follows no redirect."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

from hits.marketplaces.base import TIMEOUT_SECONDS
from hits.marketplaces.errors import Declined, NoReply, Unavailable, required_key

ENDPOINT = "https://api.prolific.com/api/v1"
PAGE_SIZE = 100
ID = "[0-9a-f]{24}"


class NotFound(Declined):
    pass


def call(method: str, path: str, body: object = None, **query: Any) -> Any:
    import httpx  # Slow to import, and most sites never need it.

    url = (os.environ.get("CORPUS_PROLIFIC_ENDPOINT") or ENDPOINT).rstrip("/") + path
    headers = {"Authorization": f"Token {required_key('PROLIFIC_API_TOKEN')}"}
    # `from None` keeps the library's own error, which may quote a header, out of the log.
    try:
        response = _client().request(method, url, json=body, params=query, headers=headers)
    except (httpx.ConnectError, httpx.ConnectTimeout):
        raise Unavailable("Prolific could not be reached.") from None
    except httpx.HTTPError as error:
        raise NoReply(f"Prolific did not answer ({type(error).__name__}).") from None
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if response.is_success and (reply is not None or response.status_code == 202):
        return reply
    problem = reply.get("error") if isinstance(reply, dict) else None
    detail = problem.get("detail") if isinstance(problem, dict) else None
    said = f"Prolific said: {detail or response.reason_phrase} ({response.status_code})"
    if response.status_code in (401, 429):
        raise Unavailable(said)
    if response.status_code == 404:
        raise NotFound(said)
    raise Declined(said) if response.is_client_error and problem else NoReply(said)


def every(path: str, **query: Any) -> Iterator[Any]:
    """Yield the results of every page."""
    for number in count(1):
        try:
            page = call("GET", path, page=number, page_size=PAGE_SIZE, **query)
        except NotFound:
            if number == 1:
                raise
            return  # A page past the end.
        yield from page["results"]
        # The link only tells us to go on. Following it would send the key wherever it points.
        if not page["results"] or not ((page.get("_links") or {}).get("next") or {}).get("href"):
            return


@cache
def _client() -> Any:
    import httpx

    return httpx.Client(timeout=TIMEOUT_SECONDS)
