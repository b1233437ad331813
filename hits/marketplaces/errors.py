"""How a call to a marketplace can fail. Which of these it was decides what is safe to do next."""

import os

from corpus_text.errors import InputError

KEYS = ["PROLIFIC_API_TOKEN", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"]


class MarketError(InputError):
    """Its message is shown, stored and logged, and a marketplace's reply may quote a key."""

    def __init__(self, message: str) -> None:
        for name in KEYS:
            if key := os.environ.get(name, "").strip():
                message = message.replace(key, f"[{name}]")
        super().__init__(message.replace("\0", "")[:500])


class Declined(MarketError):
    """Nothing was done, and the same call would be declined again."""


class Unavailable(MarketError):
    """Nothing was done, and the same call may work later: throttled, unreachable or a bad key."""


class NoReply(MarketError):
    """It may have been done."""


def required_key(name: str) -> str:
    key = os.environ.get(name, "").strip()
    if not key or not key.isascii() or not key.isprintable():
        raise Unavailable(f"This marketplace needs a key. Ask the operator to set {name}.")
    return key
