"""Calls to Mechanical Turk, through boto3."""

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from hits.marketplaces.base import TIMEOUT_SECONDS
from hits.marketplaces.errors import Declined, MarketError, NoReply, Unavailable, required_key
from hits.models import Campaign

LIVE = "https://mturk-requester.us-east-1.amazonaws.com"
SANDBOX = "https://mturk-requester-sandbox.us-east-1.amazonaws.com"
PAGE_SIZE = 100


def endpoint(campaign: Campaign) -> str:
    standard = LIVE if campaign.marketplace_settings["live"] else SANDBOX
    return os.environ.get("CORPUS_MTURK_ENDPOINT") or standard


def call(campaign: Campaign, operation: str, **parameters: Any) -> dict[str, Any]:
    from botocore import exceptions  # Slow to import, and most sites never need it.

    client = _client(
        endpoint(campaign),
        required_key("AWS_ACCESS_KEY_ID"),
        required_key("AWS_SECRET_ACCESS_KEY"),
        os.environ.get("AWS_SESSION_TOKEN", "").strip(),
    )
    # `from None` keeps the library's own error, which may quote a header, out of the log.
    try:
        return getattr(client, operation)(**parameters)
    except exceptions.ClientError as error:
        raise _translate(error.response, parameters.get("UniqueRequestToken")) from None
    except (exceptions.EndpointConnectionError, exceptions.ConnectTimeoutError):
        raise Unavailable(
            "Mechanical Turk could not be reached. AWS closed it on 30 September 2026."
        ) from None
    except exceptions.BotoCoreError as error:
        raise NoReply(f"Mechanical Turk did not answer ({type(error).__name__}).") from None


def every(campaign: Campaign, operation: str, key: str, **parameters: Any) -> Iterator[Any]:
    """Yield the entries under `key` of every page."""
    while True:
        page = call(campaign, operation, MaxResults=PAGE_SIZE, **parameters)
        yield from page.get(key, [])
        if not page.get("NextToken"):
            return
        parameters["NextToken"] = page["NextToken"]


@lru_cache(maxsize=4)
def _client(url: str, key_id: str, secret: str, session_token: str) -> Any:
    import boto3
    from botocore.config import Config

    # With the keys given, boto3 looks for none of its own.
    session = boto3.Session(key_id, secret, session_token or None, region_name="us-east-1")
    config = Config(
        retries={"total_max_attempts": 1},  # By default it repeats a call whose reply was lost.
        connect_timeout=TIMEOUT_SECONDS,
        read_timeout=TIMEOUT_SECONDS,
    )
    return session.client("mturk", endpoint_url=url, config=config)


def _translate(response: Any, token: str | None) -> MarketError:
    kind, message = response["Error"].get("Code", ""), response["Error"].get("Message", "")
    cause = response.get("TurkErrorCode", "")
    said = f"Mechanical Turk said: {message or kind}"
    is_repeat = "duplicate" in cause.lower() or cause.lower().endswith("hitalreadyexists")
    if response["ResponseMetadata"]["HTTPStatusCode"] >= 500 or kind == "ServiceFault":
        return NoReply(said)
    if token and (is_repeat or token in message):  # An earlier call with this token went through.
        return NoReply(said)
    # Anything but a RequestError comes from AWS's front door: throttling, or a bad key.
    return Declined(said) if kind == "RequestError" else Unavailable(said)
