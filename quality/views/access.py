"""Who may open a pool's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from accounts.models import Role
from accounts.roles import View, role_required, signed_in
from quality.models import Pool

ROLES = (Role.REVIEWER, Role.ORGANISER)


def pool_page(*methods: str) -> Callable[[View], View]:
    """Let in reviewers and the pool's organiser, and give the view the pool in place of its id."""

    def decorate(view: View) -> View:
        @role_required(*ROLES)
        @require_http_methods(methods)
        @wraps(view)
        def with_pool(request: HttpRequest, pool_id: int, **kwargs: Any) -> HttpResponseBase:
            pool = get_object_or_404(Pool.objects.reviewed_by(signed_in(request)), pk=pool_id)
            return view(request, pool, **kwargs)

        return with_pool

    return decorate
