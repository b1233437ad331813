"""Encrypting a value under the site's secret key and a second key that only a browser sends."""

import json
from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def seal(value: Any, key: str) -> str:
    return _cipher(key).encrypt(json.dumps(value).encode()).decode()


def unseal(sealed: str, key: str, seconds: int | None = None) -> Any:
    """Return None if it is too old, was sealed under other keys, or has been changed."""
    try:
        return json.loads(_cipher(key).decrypt(sealed.encode(), seconds))
    except InvalidToken:
        return None


def _cipher(key: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("web.sealing", key, algorithm="sha256").digest()))
