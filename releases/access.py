"""Letting researchers in, and recording what they download."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts import licence
from accounts.models import Token, User
from accounts.roles import Visitor
from accounts.tokens import issue_token
from releases.models import AccessRequest, Download

NO_ACCESS = (
    "Before you download, tell us who you are and what the data is for: use the page "
    "/data/access/, or POST name and intended_use to /api/v1/access/."
)


class Grant(NamedTuple):
    user: User
    token: str | None  # None if they have one, which their programs may be using.


@transaction.atomic
def grant_access(
    visitor: Visitor, name: str, intended_use: str, accept_licence: bool = False
) -> Grant:
    """A stranger gets an account with no address and no password."""
    if isinstance(visitor, User):
        user = visitor
    else:
        user = User(name=name)
        user.set_unusable_password()
        user.save()
    AccessRequest.objects.create(user=user, affiliation=name, intended_use=intended_use)
    if accept_licence:
        licence.accept_licence(user)
    return Grant(user, None if Token.objects.filter(user=user).exists() else issue_token(user))


def access_of(visitor: Visitor) -> AccessRequest | None:
    return visitor.access_requests.order_by("pk").last() if isinstance(visitor, User) else None


def require_access(visitor: Visitor) -> AccessRequest:
    access = access_of(visitor)
    if access is None:
        raise PermissionDenied(NO_ACCESS)
    return access


def record_download(
    access: AccessRequest, file: str, filters: Mapping[str, Any] | None = None
) -> None:
    used = {
        name: value if isinstance(value, list) else [value]
        for name, value in (filters or {}).items()
        if value
    }
    Download.objects.create(access=access, file=file[:200], filters=used)


def usage() -> QuerySet[AccessRequest]:
    """Return each request, newest first, with `download_count` and `last_download_at`."""
    downloads = Download.objects.filter(access=OuterRef("pk"))
    count = downloads.values("access").annotate(count=Count("pk")).values("count")
    return (
        AccessRequest.objects.select_related("user")
        .annotate(
            download_count=Coalesce(Subquery(count), 0),
            last_download_at=Subquery(downloads.order_by("-pk").values("created_at")[:1]),
        )
        .order_by("-pk")
    )
