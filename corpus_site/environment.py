"""Reading settings from the environment. A bad one ends the process with a hint.

SystemExit, unlike ImproperlyConfigured, leaves gunicorn, Celery and commands with no traceback.
"""

import os
import sqlite3
import warnings
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

import environ

from corpus_site.secret_key import stored_secret_key

SHORTEST_SECRET_KEY = 50  # Django's own deployment check asks for this.


def refuse(name: str, problem: str) -> NoReturn:
    raise SystemExit(f"Cannot start. {name} {problem}")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since Compose and .env files leave many so."""
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, least: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        refuse(name, f"is “{value}”. Give a whole number, {least} or more.")
    return int(value)


def choice(name: str, default: str, choices: Collection[str]) -> str:
    value = text(name, default).lower()
    if value not in choices:
        refuse(name, f"is “{value}”. Give one of: {', '.join(choices)}.")
    return value


def switch(name: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, "0", on + off) in on


def url(name: str, schemes: Collection[str], example: str) -> SplitResult:
    """Messages leave the value out, as it may hold a password."""
    try:
        parts = urlsplit(text(name))
        if not text(name) or (parts.scheme in schemes and parts.port != 0):
            return parts
    except ValueError:
        pass
    refuse(name, f"must look like {example}. In a password, write / ? # as %2F %3F %23.")


def data_dir() -> Path:
    folder = Path(text("CORPUS_DATA_DIR", "corpus-data")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse("CORPUS_DATA_DIR", f"must name a folder that this user can write to: {error}")
    return folder


def secret_key(folder: Path) -> str:
    try:
        key = text("CORPUS_SECRET_KEY") or stored_secret_key(folder / "secret_key")
    except OSError as error:
        refuse("CORPUS_DATA_DIR", f"must name a folder that this user can write to: {error}")
    if len(key) < SHORTEST_SECRET_KEY:
        refuse("CORPUS_SECRET_KEY", "is too short. Make one with: openssl rand -hex 32")
    return key


def public_url() -> SplitResult:
    name, example = "CORPUS_PUBLIC_URL", "https://corpus.example.org"
    parts = url(name, ["http", "https"], example)
    extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme and (extra or not parts.hostname):
        refuse(name, f"must be a site's address with nothing after it, such as {example}.")
    return parts


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name"
    parts = url("DATABASE_URL", ["postgres", "postgresql", "sqlite"], example)
    config: dict[str, Any] = {"NAME": folder / "corpus.sqlite3"}
    if parts.scheme:
        with warnings.catch_warnings(action="ignore"):
            config = environ.Env.db_url_config(text("DATABASE_URL"))
        if config.get("NAME") in (None, "", ":memory:"):
            refuse("DATABASE_URL", f"must end in the database's name, as in {example}.")
    if parts.scheme.startswith("postgres"):
        options: dict[str, Any] = {"connect_timeout": 5}
    else:
        if sqlite3.sqlite_version_info < (3, 35):  # The first with INSERT ... RETURNING.
            refuse(
                "SQLite",
                f"is version {sqlite3.sqlite_version}, and 3.35 or later is needed. Use a newer "
                "build of Python (`uv python install`), or set DATABASE_URL to PostgreSQL.",
            )
        config["ENGINE"] = "corpus_site.queued_sqlite3"
        options = {
            # SQLite ignores row locks, so a transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": (
                # The last overwrites deleted rows, so that erased text stays in no free page.
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        }
    # Each thread keeps one connection, so their number is known in advance.
    kept = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return config | kept | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_url() -> str:
    example = "redis://host:6379/0"
    parts = url("REDIS_URL", ["redis", "rediss"], example)
    if parts.scheme and not (parts.hostname and (parts.path.strip("/") or "0").isdecimal()):
        refuse("REDIS_URL", f"must look like {example}.")
    if parts.scheme != "rediss":
        return text("REDIS_URL")
    # Celery checks no certificate unless the address asks it to.
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    options = checks | dict(parse_qsl(parts.query))
    if options["ssl_cert_reqs"] not in ("required", "none"):  # It takes a misspelling for "none".
        refuse("REDIS_URL", "may set ssl_cert_reqs to required or none.")
    return parts._replace(query=urlencode(options)).geturl()


def storage(prefix: str, folder: Path | None) -> dict[str, Any]:
    """Files under a prefix of the bucket if there is one, or else in a folder or MEDIA_ROOT."""
    if bucket := text("CORPUS_S3_BUCKET"):
        # boto3 takes its keys, region and endpoint from the usual AWS_* variables.
        options = {"bucket_name": bucket, "file_overwrite": False, "max_memory_size": 10 << 20}
        backend = "storages.backends.s3.S3Storage"
        return {"BACKEND": backend, "OPTIONS": options | {"location": prefix}}
    backend = "django.core.files.storage.FileSystemStorage"
    return {"BACKEND": backend, "OPTIONS": {"location": folder}}


def mail_server() -> dict[str, Any]:
    """Return Django's EMAIL_* settings, or none if no server is named."""
    example = "smtp+tls://user:password@host:587"
    parts = url("CORPUS_EMAIL_URL", ["smtp", "smtp+tls", "smtp+ssl"], example)
    if parts.scheme and not parts.hostname:
        refuse("CORPUS_EMAIL_URL", f"must look like {example}.")
    return environ.Env.email_url_config(text("CORPUS_EMAIL_URL")) if parts.scheme else {}
