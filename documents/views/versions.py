"""Contributing a version: its file, its links, and submitting it."""

from itertools import chain

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text.errors import InputError
from corpus_text.spreadsheet import csv_lines
from documents import contributions
from documents.forms import LinkForm, VersionForm
from documents.linking import UNSURE, correct_links
from documents.models import Sentence, Version
from documents.version_uploads import check_may_simplify, upload_version
from documents.views.lookups import check_readable, visible_document, visible_version
from documents.views.originals import SUBMITTED
from web.downloads import download
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited

PAGE_SENTENCES = 30
NEARBY_LINES = 3  # Shown on either side of each linked line, to choose from.


@login_required
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def add_version(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone with an account who may read the document."""
    document, user = visible_document(request, name), signed_in(request)
    check_may_simplify(document, user)
    form = VersionForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form, "file" if request.FILES else "text"):
            return redirect(upload_version(document, user, **form.cleaned_data))
    return render(request, "documents/add_version.html", {"document": document, "form": form})


@login_required
@require_safe
def blank_table(request: HttpRequest, name: str) -> StreamingHttpResponse:
    """Anyone with an account who may read the document."""
    document = visible_document(request, name)
    check_may_simplify(document, signed_in(request))
    lines = document.lines.order_by("number").values_list("number", "text").iterator()
    rows = csv_lines(["line", "original", "rewrite"], ((*line, "") for line in lines))
    # Without the byte-order mark, Excel garbles curly quotation marks.
    return download(chain(["\ufeff"], rows), f"{name}.csv", "text/csv; charset=utf-8")


@require_http_methods(["GET", "POST"])
def links(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Whoever may read the version sees its links. Its contributor corrects a draft's."""
    version = visible_version(request, name, slug)
    check_readable(request, version.document)
    sentences = version.own_sentences.order_by("number")
    unsure = sentences.filter(confidence__lt=UNSURE)
    only_unsure = "unsure" in request.GET
    page = page_of(request, unsure if only_unsure else sentences, PAGE_SENTENCES)
    forms = {sentence: _link_form(request, sentence) for sentence in page}
    problem = ""
    if request.method == "POST":
        try:
            return _save_links(request, version, forms, page.number)
        except InputError as error:
            problem = str(error)
    near = range(-NEARBY_LINES, NEARBY_LINES + 1)
    numbers = {number + step for sentence in page for number in sentence.lines for step in near}
    lines = version.document.lines.filter(number__in=numbers).order_by("number")
    texts = dict(lines.values_list("number", "text"))
    unlinked = version.rewrites.filter(operation="deleted", line__in=lines)
    context = {
        "document": version.document,
        "version": version,
        "page": page,
        "rows": [(s, form, [(n, texts[n]) for n in s.lines]) for s, form in forms.items()],
        "nearby": texts.items(),
        "unlinked": set(unlinked.values_list("line__number", flat=True)),
        "unsure": UNSURE,
        "unsure_count": unsure.count(),
        "only_unsure": only_unsure,
        "problem": problem,
        "may_edit": contributions.may_edit(version, request.user),
    }
    return render(request, "documents/links.html", context)


@login_required
@require_POST
def submit(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Its contributor."""
    version = visible_version(request, name, slug)
    try:
        contributions.submit_version(version, signed_in(request))
        messages.success(request, SUBMITTED)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(version)


@login_required
@require_POST
def discard(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Its contributor, while it is a draft or rejected."""
    version = visible_version(request, name, slug)
    contributions.discard_version(version, signed_in(request))
    messages.success(request, f"“{version}” is discarded.")
    return redirect(version.document)


def _link_form(request: HttpRequest, sentence: Sentence) -> LinkForm:
    return LinkForm(
        request.POST if f"{sentence.number}-lines" in request.POST else None,
        prefix=str(sentence.number),
        initial={"lines": ", ".join(map(str, sentence.lines))},
    )


def _save_links(
    request: HttpRequest, version: Version, forms: dict[Sentence, LinkForm], page: int
) -> HttpResponse:
    confirming = "unsure" in request.GET  # Saving those links settles them, changed or not.
    sent = {sentence.number: form for sentence, form in forms.items() if form.is_bound}
    changed = {number: form for number, form in sent.items() if confirming or form.has_changed()}
    for number, form in changed.items():
        if not form.is_valid():
            raise InputError(f"Nothing was saved: the lines of sentence {number} are not clear.")
    corrections = {number: form.cleaned_data["lines"] for number, form in changed.items()}
    correct_links(version, signed_in(request), corrections, "is_partial" in request.POST)
    messages.success(request, "The links are saved.")
    if "done" in request.POST:
        return redirect(version)
    query = request.GET.copy()
    query["page"] = str(page + {"next": 1, "previous": -1}.get(request.POST.get("go", ""), 0))
    return redirect(f"{request.path}?{query.urlencode()}")
