"""Remembering each form that was sent, and its reply, so that sending it again does nothing."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from time import monotonic, sleep
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.timezone import now

from web.models import Receipt
from web.sealing import seal, unseal

View = TypeVar("View", bound=Callable[..., Any])

KEPT_FOR = timedelta(days=1)
ABANDONED_AFTER = timedelta(minutes=5)  # The process that was handling it must have died.
WAIT_SECONDS = 30
PAUSE_SECONDS = 0.05
RECEIPTS_PER_BATCH = 500


class StillHandling(Exception):
    """An earlier copy of the form has had no reply yet."""


def stores_nothing(view: View) -> View:
    """Mark a page whose form only asks a question, and may be answered any number of times."""
    view.stores_nothing = True  # type: ignore[attr-defined]
    return view


def resumes(view: View) -> View:
    """Mark a page that takes a browser back to what it began, which is no cause for a notice."""
    view.resumes = True  # type: ignore[attr-defined]
    return view


def form_key(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh on each page, so a form drawn again has another key."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, content.hexdigest()])
    sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    return salted_hmac("web.receipts", sent, algorithm="sha256").hexdigest()


def claim(key: str) -> Any:
    """Return None if the caller is to handle the form, or else the reply that it was given."""
    deadline = monotonic() + WAIT_SECONDS
    while monotonic() < deadline:
        receipt = _receipt(key).first()
        if receipt is None:
            try:
                with transaction.atomic():
                    Receipt.objects.create(digest=_digest(key), sent_at=now())
                return None
            except IntegrityError:
                continue
        if receipt.reply:
            return unseal(receipt.reply, key)
        if receipt.sent_at < now() - ABANDONED_AFTER:
            _receipt(key).filter(sent_at=receipt.sent_at, reply="").delete()
        sleep(PAUSE_SECONDS)
    raise StillHandling


def reply_to(key: str) -> Any:
    receipt = _receipt(key).first()
    return receipt and unseal(receipt.reply, key)


@transaction.atomic
def record(key: str, reply: Any) -> None:
    _receipt(key).update(reply=seal(reply, key))


def release(key: str) -> None:
    _receipt(key).delete()


def clear_old_receipts() -> bool:
    """Return whether there may be more."""
    old = Receipt.objects.filter(sent_at__lt=now() - KEPT_FOR).values("pk")[:RECEIPTS_PER_BATCH]
    return Receipt.objects.filter(pk__in=old).delete()[0] == RECEIPTS_PER_BATCH


def _receipt(key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(digest=_digest(key))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
