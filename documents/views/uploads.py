"""Sending files, following their progress, and the list of what one has contributed."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text import limits
from corpus_text.errors import InputError
from documents.forms import UploadForm
from documents.intake.uploads import start_upload
from documents.models import Document, Upload, UploadFile, Version
from documents.publishing import moderation
from documents.publishing.withdrawn import withdrawn_documents, withdrawn_versions
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited


@login_required
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def upload(request: HttpRequest) -> HttpResponse:
    """Anyone with an account."""
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form, "text" if form.cleaned_data["text"] else "files"):
            started = start_upload(signed_in(request), **form.cleaned_data)
            return redirect("documents:upload_progress", started.pk)
    megabytes = limits.MAX_UPLOAD_BYTES // limits.MEGABYTE
    context = {"form": form, "megabytes": megabytes, "pages": limits.MAX_PAGES}
    return render(request, "documents/upload.html", context)


@login_required
@require_safe
def upload_progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Its contributor. One file leads on to its preview."""
    files = _own_upload(request, pk).files.select_related("document").order_by("pk")
    total, waiting = files.count(), files.filter(state=UploadFile.State.WAITING).count()
    if total == 1 and (document := files[0].present_document):
        is_draft = document.state == Document.State.DRAFT
        if files[0].message and not is_draft:  # The preview would have said more.
            messages.warning(request, files[0].message)
        return redirect("documents:preview" if is_draft else "documents:document", document.name)
    context = {
        "pk": pk,
        "page": page_of(request, files),
        "total": total,
        "done": total - waiting,
        "drafts": files.filter(document__state=Document.State.DRAFT).count(),
    }
    return render(request, "documents/upload_progress.html", context)


@login_required
@require_POST
def submit_upload(request: HttpRequest, pk: int) -> HttpResponse:
    """Its contributor."""
    files = _own_upload(request, pk).files.filter(document__state=Document.State.DRAFT)
    submitted = 0
    for document in Document.objects.filter(pk__in=files.values("document")).order_by("pk"):
        with suppress(InputError):  # A second click has just submitted it.
            moderation.submit(document, signed_in(request))
            submitted += 1
    if submitted:
        messages.success(request, f"Drafts submitted for moderation: {submitted:,}.")
    else:
        messages.info(request, "This upload has no draft left to submit.")
    return redirect("documents:upload_progress", pk)


@login_required
@require_safe
def contributions(request: HttpRequest) -> HttpResponse:
    """Anyone with an account sees their own."""
    user = signed_in(request)
    showing = request.GET.get("show", "")
    rows: Any = Document.objects.readable_by(user).filter(contributor=user) | withdrawn_documents(
        user
    )
    if showing == "versions":
        present = Version.objects.visible_to(user).filter(contributor=user)
        rows = present.select_related("document") | withdrawn_versions(user).filter(
            carried_from=None
        )
    elif showing == "uploads":
        rows = user.uploads.prefetch_related("files")
    context = {"showing": showing, "page": page_of(request, rows.order_by("-pk"))}
    return render(request, "documents/contributions.html", context)


def _own_upload(request: HttpRequest, pk: int) -> Upload:
    return get_object_or_404(Upload, pk=pk, contributor=signed_in(request))
