"""The pages of withdrawal."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Role
from accounts.roles import role_required, signed_in
from corpus_text.errors import InputError
from documents.views.lookups import visible_contribution
from operations.models import Withdrawal
from operations.withdrawal import service
from operations.withdrawal.consequences import (
    consequences,
    copies_to_withdraw,
    has_correction,
    needs_moderator,
)
from operations.withdrawal.forms import WithdrawalForm
from web.forms import errors_on
from web.paging import page_of

require_page_methods = require_http_methods(["GET", "HEAD", "POST"])
OUTCOMES = {
    Withdrawal.State.WAITING: "is withdrawn. Nothing is erased until a moderator confirms it.",
    Withdrawal.State.CONFIRMED: "is withdrawn for good.",
    Withdrawal.State.KEPT: "is withdrawn from the live corpus, and stays in its releases.",
    Withdrawal.State.UNDONE: "is back in the corpus.",
}


@login_required
@require_page_methods
def withdraw(request: HttpRequest, **address: str) -> HttpResponse:
    """Its contributor, or a moderator."""
    subject, user = visible_contribution(request, **address), signed_in(request)
    service.check_may_withdraw(subject, user)
    is_corrected = has_correction(subject)
    keep_corrections = is_corrected and "keep_corrections" in request.GET
    going = consequences(copies_to_withdraw(subject, keep_corrections))
    form = WithdrawalForm(going, user.has_role(Role.MODERATOR), request.POST or None)
    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            state = service.withdraw(
                subject, user, keep_corrections=keep_corrections, **given
            ).state
            messages.success(request, f"“{subject}” {OUTCOMES[Withdrawal.State(state)]}")
            return redirect("documents:catalogue")
    context = {
        "subject": subject,
        "going": going,
        "form": form,
        "is_corrected": is_corrected,
        "keep_corrections": keep_corrections,
        "needs_moderator": needs_moderator(subject, user, going.releases),
    }
    return render(request, "operations/withdraw.html", context)


@role_required(Role.MODERATOR)
@require_safe
def withdrawals(request: HttpRequest) -> HttpResponse:
    """Moderators. Those that wait come first, and then the newest."""
    rows = Withdrawal.objects.select_related("document", "version", "by").order_by("-state", "-pk")
    return render(request, "operations/withdrawals.html", {"page": page_of(request, rows)})


@role_required(Role.MODERATOR)
@require_page_methods
def withdrawal(request: HttpRequest, pk: int) -> HttpResponse:
    """Moderators. Posting decides it."""
    withdrawal = get_object_or_404(Withdrawal, pk=pk)
    if (decision := request.POST.get("decision")) in service.DECISIONS:
        try:
            service.decide(withdrawal, signed_in(request), decision)
            outcome = OUTCOMES[Withdrawal.State(withdrawal.state)]
            messages.success(request, f"“{withdrawal.subject}” {outcome}")
        except InputError as error:
            messages.error(request, str(error))
        return redirect("operations:withdrawals")
    context = {"withdrawal": withdrawal, "going": service.still_to_go(withdrawal)}
    return render(request, "operations/withdrawal.html", context)
