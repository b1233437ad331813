"""The moderators' queue, and decisions on what waits in it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Role
from accounts.roles import role_required, signed_in
from corpus_text.errors import InputError
from documents.models import Measure, Rewrite
from documents.models.versions import HAS_FINDINGS
from documents.publishing import moderation
from documents.views.lookups import visible_contribution
from web.error_pages import Gone
from web.paging import page_of

UNDECIDED = "Nothing was decided. It has been replaced, discarded or withdrawn since you opened it."


@role_required(Role.MODERATOR)
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    """Moderators. The longest wait comes first."""
    documents, versions = moderation.waiting_documents(), moderation.waiting_versions()
    only_versions = versions.exists() and not documents.exists()
    showing = request.GET.get("show", "versions" if only_versions else "documents")
    rows: Any = documents
    if showing == "versions":
        findings = Rewrite.objects.filter(HAS_FINDINGS, version=OuterRef("pk"))
        rows = versions.annotate(has_findings=Exists(findings))
    page = page_of(request, rows.select_related("contributor").order_by("pk"))
    context = {
        "showing": showing,
        "page": page,
        "any_unflagged": showing != "versions" and any(not row.flags for row in page),
        "documents": documents.count(),
        "versions": versions.count(),
        "measures": Measure.objects.filter(state=Measure.State.SUBMITTED).count(),
    }
    return render(request, "documents/moderation.html", context)


@role_required(Role.MODERATOR)
@require_POST
def publish_chosen(request: HttpRequest) -> HttpResponse:
    """Moderators. A flagged document is left to be decided on its own page."""
    names = [name for name in request.POST.getlist("documents") if "\0" not in name]
    published, waiting = 0, moderation.waiting_documents().filter(name__in=names).order_by("pk")
    if gone := len(set(names)) - len(waiting):
        messages.warning(request, f"Left as they are, because they no longer wait: {gone}.")
    for document in waiting:
        try:
            mark = request.POST.get(f"mark-{document.name}", "")
            moderation.publish(document, signed_in(request), mark=mark)
            published += 1
        except InputError as error:
            messages.error(request, str(error))
    if published:
        messages.success(request, f"Documents published: {published}.")
    elif not names:
        messages.error(request, "Tick the documents that you want to publish.")
    return redirect("documents:moderation")


@login_required
@require_POST
def decide(
    request: HttpRequest,
    decision: str,
    find: Callable[..., Any] = visible_contribution,
    **address: str,
) -> HttpResponse:
    """Moderators publish and reject. Its contributor submits and discards."""
    user, reason = signed_in(request), request.POST.get("reason", "")
    mark, accept_flags = request.POST.get("mark", ""), "accept_flags" in request.POST
    try:
        subject = find(request, **address)
    except Http404:
        if decision in ("publish", "reject") and user.has_role(Role.MODERATOR):
            raise Gone(
                UNDECIDED, ("See what is waiting", reverse("documents:moderation"))
            ) from None
        raise
    try:
        if decision == "publish":
            moderation.publish(subject, user, accept_flags=accept_flags, mark=mark)
        elif decision == "reject":
            moderation.reject(subject, user, reason, mark)
        elif decision == "submit":
            moderation.submit(subject, user)
        else:
            moderation.discard(subject, user)
            messages.success(request, f"“{subject}” is discarded.")
            return redirect("documents:contributions")
    except InputError as error:
        messages.error(request, str(error))
        return redirect(subject)
    messages.success(request, f"“{subject}” is {subject.state}.")
    return redirect(subject)
