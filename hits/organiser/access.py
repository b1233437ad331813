"""An organiser reaches only their own campaigns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from accounts.models import Role
from accounts.roles import View, role_required, signed_in
from corpus_text.errors import InputError
from hits.models import Campaign


def campaign_page(*methods: str, tab: str = "campaign") -> Callable[[View], View]:
    """Give the view the campaign in place of its id. A refusal is shown on the named tab."""

    def decorate(view: View) -> View:
        @role_required(Role.ORGANISER)
        @require_http_methods(methods)
        @wraps(view)
        def with_campaign(
            request: HttpRequest, campaign_id: int, **kwargs: Any
        ) -> HttpResponseBase:
            own = Campaign.objects.run_by(signed_in(request)).select_related("pool")
            campaign = get_object_or_404(own, pk=campaign_id)
            try:
                return view(request, campaign, **kwargs)
            except InputError as error:
                messages.error(request, str(error))
                return redirect(f"hits:{tab}", campaign.pk)

        return with_campaign

    return decorate
