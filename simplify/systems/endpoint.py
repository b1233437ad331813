"""A client for the chat completions API, which OpenAI and most model servers offer."""

import os
from dataclasses import dataclass, field
from math import inf
from time import monotonic, sleep
from typing import TYPE_CHECKING

import orjson

from corpus_text.errors import InputError

if TYPE_CHECKING:
    import httpx

MAX_REPLY_BYTES = 1_000_000
LONGEST_WAIT_SECONDS = 60
_FIRST_WAIT_SECONDS = 1
_PASSING_STATUSES = {408, 409, 429, 500, 502, 503, 504}
_REJECTING_STATUSES = {400, 413, 422}
# Servers have many words for a good end, such as "stop", "eos" and "end_turn".
_CUT_SHORT = {"length", "model_length", "max_tokens", "content_filter", "error", "abort"}

Message = dict[str, str]


class EndpointError(InputError):
    """Its message is safe to show: it holds no address, key or text of the reply."""


class Rejected(EndpointError):
    """The server would not take these messages, as when a content filter stops them."""


class _FixedTemperature(Rejected):
    """Some reasoning models take no temperature."""


class _PassingFault(EndpointError):
    def __init__(self, message: str, wait_seconds: float | None = None) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    model: str
    key: str = field(repr=False)
    timeout_seconds: float
    takes_restricted: bool

    def complete(self, messages: list[Message], tries: int) -> str:
        """Return the model's answer, or "" if it refused or was cut short."""
        for attempt in range(tries - 1):
            try:
                return self._ask(messages)
            except _PassingFault as fault:
                wait = fault.wait_seconds
                if wait is not None and wait > LONGEST_WAIT_SECONDS:
                    raise
                sleep(_FIRST_WAIT_SECONDS * 2**attempt if wait is None else wait)
        return self._ask(messages)

    def _ask(self, messages: list[Message]) -> str:
        try:  # Left to itself a server picks words by chance, and so changes far more facts.
            return self._post({"messages": messages, "temperature": 0})
        except _FixedTemperature:
            return self._post({"messages": messages})

    def _post(self, request: dict[str, object]) -> str:
        import httpx  # Slow to import, and most sites have no endpoint.

        deadline = monotonic() + self.timeout_seconds
        body = b""
        try:
            with httpx.stream(
                "POST",
                f"{self.url}/chat/completions",
                json={"model": self.model, **request},
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=self.timeout_seconds,
            ) as response:
                _check_status(response)
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise _PassingFault("The language model's reply is too large.")
                    if monotonic() > deadline:  # httpx times each read, but not the whole.
                        raise httpx.ReadTimeout("")
        except httpx.TimeoutException:
            raise _PassingFault(
                f"The language model did not answer within {self.timeout_seconds:g} seconds. "
                "Try again, or raise CORPUS_LLM_TIMEOUT."
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise _PassingFault(
                "The language model cannot be reached. Check CORPUS_LLM_URL."
            ) from None
        return _content(body)


def _check_status(response: "httpx.Response") -> None:
    status = response.status_code
    if status in _PASSING_STATUSES:
        after = response.headers.get("Retry-After", "")
        cause = "is limiting requests" if status == 429 else "failed"
        raise _PassingFault(
            f"The language model {cause} (HTTP {status}). Try again later.",
            float(after) if after.isdecimal() else None,
        )
    if not response.is_success:
        error = EndpointError
        if status in _REJECTING_STATUSES:
            reason = next(response.iter_bytes(2000), b"")
            error = _FixedTemperature if b"temperature" in reason else Rejected
        raise error(
            f"The language model refused the request (HTTP {status}). "
            "Check CORPUS_LLM_URL, CORPUS_LLM_MODEL and CORPUS_LLM_KEY."
        )


def _content(body: bytes) -> str:
    try:
        choice = orjson.loads(body)["choices"][0]
        content = choice["message"]["content"] or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return "" if choice.get("finish_reason") in _CUT_SHORT else content.strip()
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _PassingFault(
            "The language model's reply is not a chat completion. Check CORPUS_LLM_URL."
        ) from None


def configured_endpoint() -> Endpoint:
    """Only the operator's environment can name an endpoint. No request or file can."""
    url, model, key = _setting("URL").rstrip("/"), _setting("MODEL"), _setting("KEY")
    if not url:
        raise EndpointError(
            "The llm simplifier is off. To turn it on, set CORPUS_LLM_URL and CORPUS_LLM_MODEL."
        )
    if not url.startswith(("http://", "https://")):
        raise EndpointError("CORPUS_LLM_URL must start with https:// or http://.")
    if not model:
        raise EndpointError("CORPUS_LLM_MODEL is not set. Set it to the name of the model.")
    if not (key.isascii() and key.isprintable()):
        raise EndpointError("CORPUS_LLM_KEY has a character that no key has. Copy it again.")
    try:
        timeout = float(_setting("TIMEOUT") or 120)
    except ValueError:
        timeout = 0
    if not 0 < timeout < inf:
        raise EndpointError("CORPUS_LLM_TIMEOUT must be a number of seconds, such as 120.")
    takes_restricted = _setting("SEND_RESTRICTED").lower() in ("1", "true", "yes", "on")
    return Endpoint(url.removesuffix("/chat/completions"), model, key, timeout, takes_restricted)


def _setting(name: str) -> str:
    return os.environ.get(f"CORPUS_LLM_{name}", "").strip()
