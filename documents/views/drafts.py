"""An original before it is published: its preview, its details, and a correction's start."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.forms import DetailsForm, LineForm
from documents.intake import drafts
from documents.intake.checking import Check, Sheet
from documents.intake.details import UNTITLED
from documents.intake.flags import flags_for
from documents.models import Line, PagePicture
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.publishing import moderation
from documents.views.line_pages import go_to_line, number_asked, page_of_lines, turn_page
from documents.views.lookups import visible_document
from documents.views.unsaved_lines import Unsaved, line_mark, unsaved_lines
from web.forms import errors_on
from web.rates import rate_limited

RETITLED = "Its title quoted the text, which is now restricted. Give it one that everyone may see."


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, name: str) -> HttpResponse:
    """Its contributor until it is submitted, and then a moderator until it is published."""
    document, user = visible_document(request, name), signed_in(request)
    if not drafts.may_edit_lines(document, user):
        if unsaved_lines(request.POST, document).homeless:
            messages.error(request, "These lines can no longer be edited, so nothing was saved.")
        return redirect(document)
    if number := number_asked(request, "line"):
        return go_to_line(request, document, number)
    page, lines = page_of_lines(request, document)
    check, chosen = Check(document), request.POST.getlist("put_back")
    revision, problem, unsaved = document.revision, "", Unsaved({}, [])
    is_stale = request.POST.get("revision", str(revision)) != str(revision)
    if is_stale:
        unsaved = unsaved_lines(request.POST, document, lines)
    sent = QueryDict() if is_stale else request.POST
    rows = [(line, _line_form(sent, line, unsaved.placed.get(line.number))) for line in lines]
    if request.method == "POST" and not any(unsaved):
        try:
            edits = [
                _edit(line, form) for line, form in rows if form.is_bound and form.has_changed()
            ]
            changed = check.save(user, revision, edits, chosen)
            if "submit" in request.POST:
                moderation.submit(document, user)
                return redirect(document)
            if changed:
                messages.success(request, "Your changes are saved.")
            return turn_page(request)
        except InputError as error:
            problem = str(error)
    context = {
        "document": document,
        "page": page,
        "check": check,
        "sheets": _sheets(check, rows),
        "revision": revision,
        "problem": problem,
        "unsaved": unsaved,
        "chosen": chosen,
        "flags": flags_for(document, user),
    }
    return render(request, "documents/preview.html", context)


@login_required
@never_cache
@require_safe
def page_picture(request: HttpRequest, name: str, number: int) -> HttpResponse:
    """Whoever may use the preview."""
    document = visible_document(request, name)
    if not drafts.may_edit_lines(document, request.user):
        raise Http404
    picture = get_object_or_404(PagePicture, account__document=document, number=number)
    return HttpResponse(b64decode(picture.webp), content_type="image/webp")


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
            if document.title == UNTITLED != form.cleaned_data["title"]:
                messages.warning(request, RETITLED)
            is_draft = document.state in WITH_CONTRIBUTOR
            return redirect(
                "documents:preview" if is_draft else "documents:document", document.name
            )
    return render(request, "documents/details.html", {"document": document, "form": form})


@login_required
@require_POST
@rate_limited("upload")
def correct(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone with an account who may read the document."""
    draft = drafts.start_correction(visible_document(request, name), signed_in(request))
    return redirect("documents:preview", draft.name)


def _sheets(check: Check, rows: list[tuple[Line, LineForm]]) -> Iterator[tuple[Sheet, list, list]]:
    """Yield each sheet with its rows, and with the boxes that its picture points to."""
    by_number = {line.number: (line, form, check.doubts(line.number)) for line, form in rows}
    for sheet in check.sheets(list(by_number)):
        boxes = [(f"line-{n}", False, place) for n in by_number for place in check.places(n)]
        boxes += [
            (f"left-out-{one.key}", one.is_serious, one.omission.place)
            for one in sheet.left_out
            if one.omission.place
        ]
        own = [box for box in boxes if box[2].page == sheet.number]
        own.sort(key=lambda box: -box[2].height)  # So that a large one hides none from a click.
        yield sheet, [by_number[number] for number in sheet.lines], own


def _line_form(sent: QueryDict, line: Line, unsaved: dict[str, Any] | None) -> LineForm:
    form = LineForm(
        sent if f"{line.number}-kind" in sent else None,
        prefix=str(line.number),
        initial=unsaved or {"text": line.text, "kind": line.kind},
    )
    form.fields["was"].initial, form.fields["was"].disabled = line_mark(line.kind, line.text), True
    return form


def _edit(line: Line, form: LineForm) -> drafts.Edit:
    if not form.is_valid():
        raise InputError(f"Line {line.number} cannot be saved. Type it again.")
    typed = form.cleaned_data
    text = "" if typed["drop"] else typed["text"]
    return drafts.Edit(line.number, text, typed["kind"], typed["join"])
