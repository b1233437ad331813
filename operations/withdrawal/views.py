"""The pages of withdrawal."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.views.lookups import visible_contribution
from operations.withdrawal import service


@login_required
@require_POST
def withdraw(request: HttpRequest, **address: str) -> HttpResponse:
    """Its contributor, or a moderator."""
    subject = visible_contribution(request, **address)
    try:
        service.withdraw(subject, signed_in(request), request.POST.get("reason", ""))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(subject)
    messages.success(request, f"“{subject}” is withdrawn.")
    return redirect("documents:catalogue")
