"""Contributing an original: upload, progress, preview and correction."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text import limits
from corpus_text.errors import InputError
from documents import drafts
from documents.details import DOMAINS, TYPES
from documents.flags import flags_for
from documents.forms import DetailsForm, LineForm, UploadForm
from documents.models import Document, Line, Upload, UploadFile, Version
from documents.side_by_side import PAGE_LINES
from documents.uploads import start_upload
from documents.views.lookups import visible_document
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited

SUGGESTIONS = {"domains": DOMAINS, "types": TYPES}
SUBMITTED = "Submitted. A moderator will look at it next."


@login_required
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def upload(request: HttpRequest) -> HttpResponse:
    """Anyone with an account."""
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            started = start_upload(signed_in(request), **form.cleaned_data)
            return redirect("documents:upload_progress", started.pk)
    megabytes = limits.MAX_UPLOAD_BYTES // limits.MEGABYTE
    context = {"form": form, "megabytes": megabytes, "pages": limits.MAX_PAGES}
    return render(request, "documents/upload.html", context | SUGGESTIONS)


@login_required
@require_safe
def upload_progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Its contributor. One file leads on to its preview."""
    files = _own_upload(request, pk).files.select_related("document").order_by("pk")
    total, waiting = files.count(), files.filter(state=UploadFile.State.WAITING).count()
    if total == 1 and (document := files[0].present_document):
        is_draft = document.state == Document.State.DRAFT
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
    for document in Document.objects.filter(pk__in=files.values("document")).order_by("pk"):
        drafts.submit_document(document, signed_in(request))
    messages.success(request, SUBMITTED)
    return redirect("documents:upload_progress", pk)


@login_required
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, name: str) -> HttpResponse:
    """Its contributor until it is submitted, and then a moderator until it is published."""
    document, user = visible_document(request, name), signed_in(request)
    if not drafts.may_edit_lines(document, user):
        if request.method == "POST":
            messages.error(request, "These lines can no longer be edited, so nothing was saved.")
        return redirect(document)
    page = page_of(request, range(document.line_count), PAGE_LINES)
    rows = _line_forms(request, document, page)
    revision, problem = request.POST.get("revision", str(document.revision)), ""
    if request.method == "POST":
        try:
            return _save(request, document, rows, revision, page.number)
        except InputError as error:
            problem = str(error)
    context = {
        "document": document,
        "page": page,
        "rows": rows,
        "revision": revision,
        "problem": problem,
        "flags": flags_for(document, user),
    }
    return render(request, "documents/preview.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def details(request: HttpRequest, name: str) -> HttpResponse:
    """Its contributor until it is submitted, and a moderator from then on."""
    document, user = visible_document(request, name), signed_in(request)
    if not drafts.may_edit_details(document, user):
        raise PermissionDenied("Once a document is submitted, only a moderator can change it.")
    form = DetailsForm(request.POST or None, initial=document.details())
    if form.is_valid():
        with errors_on(form):
            drafts.edit_details(document, user, form.cleaned_data)
            messages.success(request, "The details are saved.")
            is_draft = document.state in drafts.WITH_CONTRIBUTOR
            return redirect("documents:preview" if is_draft else "documents:document", name)
    context = {"document": document, "form": form}
    return render(request, "documents/details.html", context | SUGGESTIONS)


@login_required
@require_POST
def discard(request: HttpRequest, name: str) -> HttpResponse:
    """Its contributor, while it is a draft or rejected."""
    document = visible_document(request, name)
    drafts.discard_document(document, signed_in(request))
    messages.success(request, f"“{document}” is discarded.")
    return redirect("documents:contributions")


@login_required
@require_POST
@rate_limited("upload")
def correct(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone with an account who may read the document."""
    draft = drafts.start_correction(visible_document(request, name), signed_in(request))
    return redirect("documents:preview", draft.name)


@login_required
@require_safe
def contributions(request: HttpRequest) -> HttpResponse:
    """Anyone with an account sees their own."""
    user = signed_in(request)
    showing = request.GET.get("show", "")
    rows: Any = Document.objects.readable_by(user).filter(contributor=user)
    if showing == "versions":
        rows = Version.objects.visible_to(user).filter(contributor=user).select_related("document")
    elif showing == "uploads":
        rows = user.uploads.prefetch_related("files")
    context = {"showing": showing, "page": page_of(request, rows.order_by("-pk"))}
    return render(request, "documents/contributions.html", context)


def _own_upload(request: HttpRequest, pk: int) -> Upload:
    return get_object_or_404(Upload, pk=pk, contributor=signed_in(request))


def _line_forms(
    request: HttpRequest, document: Document, page: Page
) -> list[tuple[Line, LineForm]]:
    lines = document.lines.filter(number__range=(page.start_index(), page.end_index()))
    return [
        (
            line,
            LineForm(
                request.POST if f"{line.number}-kind" in request.POST else None,
                prefix=str(line.number),
                initial={"text": line.text, "kind": line.kind},
            ),
        )
        for line in lines.order_by("number")
    ]


def _save(
    request: HttpRequest,
    document: Document,
    rows: list[tuple[Line, LineForm]],
    revision: str,
    page: int,
) -> HttpResponse:
    """Save the page's edits, and then do what the button said."""
    edits, user = [], signed_in(request)
    for line, form in rows:
        if not (form.is_bound and form.has_changed()):
            continue
        if not form.is_valid():
            raise InputError(f"Line {line.number} cannot be saved. Type it again.")
        typed = form.cleaned_data
        text = "" if typed["drop"] else typed["text"]
        edits.append(drafts.Edit(line.number, text, typed["kind"], typed["join"]))
    is_current = revision == str(document.revision)
    drafts.edit_lines(document, user, document.revision if is_current else -1, edits)
    if "submit" in request.POST:
        drafts.submit_document(document, user)
        messages.success(request, SUBMITTED)
        return redirect(document)
    if edits:
        messages.success(request, "Your changes are saved.")
    turn = {"next": 1, "previous": -1}.get(request.POST.get("go", ""), 0)
    return redirect(f"{reverse('documents:preview', args=[document.name])}?page={page + turn}")
