"""Who may call a page or an endpoint."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from accounts.models import Role, User
from jobs.removals import note_removals

Visitor = User | AnonymousUser
View = Callable[..., HttpResponseBase]


def has_role(visitor: Visitor, *roles: Role) -> bool:
    """Return whether the visitor has any of the roles."""
    return isinstance(visitor, User) and any(map(visitor.has_role, roles))


@transaction.atomic
def change_roles(user: User, roles: list[str]) -> None:
    row = User.objects.filter(pk=user.pk)
    for role in set(row.select_for_update(no_key=True).get().roles) ^ set(roles):
        note_removals(f"given_{role}" if role in roles else f"lost_{role}", row)
    row.update(roles=roles)


def signed_in(request: HttpRequest | Request) -> User:
    """Return the user behind a view that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def _refusal(roles: tuple[Role, ...]) -> str:
    return f"This needs the {' or '.join(roles)} role. An administrator can give it to you."


def role_required(*roles: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not has_role(request.user, *roles):
                raise PermissionDenied(_refusal(roles))
            return view(request, *args, **kwargs)

        return checked

    return decorate


def role_permission(*roles: Role) -> type[BasePermission]:
    class HasRole(BasePermission):
        message = _refusal(roles)

        def has_permission(self, request: Request, view: Any) -> bool:
            return has_role(request.user, *roles)

    return HasRole
