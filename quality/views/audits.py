"""Drawing an audit, and reading what it found."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.roles import signed_in
from quality.audits.drawing import VOTES_PER_AUDITED, next_in_audit, require_may_draw, start_audit
from quality.checking.ballots import VOTE_SECONDS
from quality.forms import AuditForm
from quality.models import Ballot, Pool
from quality.review.reports import audit_table
from quality.views.access import pool_page
from web.forms import errors_on


@pool_page("GET", "POST")
def audit(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser. Only its owner or an administrator may draw."""
    user, form = signed_in(request), AuditForm(request.POST or None)
    if request.method == "POST":
        require_may_draw(user, pool)
    if form.is_valid():
        with errors_on(form):
            start_audit(user, pool, form.cleaned_data["size"])
            messages.success(request, "The sample is drawn.")
            return redirect(request.path)
    context = {
        "pool": pool,
        "form": form if pool.is_run_by(user) else None,
        "table": audit_table(pool),
        "waiting": pool.ballots.present().filter(kind=Ballot.Kind.AUDIT, is_open=True).count(),
        "may_judge": next_in_audit(user, pool),
        "seconds": round(VOTES_PER_AUDITED * VOTE_SECONDS),
    }
    return render(request, "quality/audit.html", context)
