"""Keeping a restored corpus from the public, while it may hold what had been removed."""

from django.db import connection
from django.http import HttpRequest
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.authentication import TokenAuthentication
from accounts.models import Role
from accounts.roles import has_role
from operations.models import Hold

# What an administrator needs in order to get in, and the health check.
OPEN_VIEWS = {
    *("accounts:sign_in", "accounts:sign_out", "accounts:set_up"),
    *("accounts:forgot_password", "accounts:new_password", "operations:health"),
}


def is_on_hold() -> bool:
    """Every request asks, and the ORM would take five times as long to do so."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {Hold._meta.db_table}")
        return cursor.fetchone() is not None


def is_kept_out(request: HttpRequest) -> bool:
    if (
        request.resolver_match and request.resolver_match.view_name in OPEN_VIEWS
    ) or not is_on_hold():
        return False
    try:
        user, _ = TokenAuthentication().authenticate(Request(request)) or (request.user, None)
    except AuthenticationFailed:
        return True
    return not has_role(user, Role.ADMINISTRATOR)


def lift_hold() -> bool:
    """Return whether there was one."""
    return Hold.objects.all().delete()[0] > 0
