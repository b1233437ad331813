"""Addresses that leave the site, in invitations, emails and marketplaces."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def site_address() -> str:
    """For a command, which has no request to tell it where the site is."""
    served = _address_file().read_text() if _address_file().exists() else ""
    return settings.PUBLIC_URL or served or "http://127.0.0.1:8000"


def note_site_address(address: str) -> None:
    _address_file().write_text(address)


def _address_file() -> Path:
    return settings.DATA_DIR / "address"
