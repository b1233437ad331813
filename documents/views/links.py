"""Checking and correcting the links of a version that came unaligned."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.forms import LinkForm
from documents.models import Sentence, Version
from documents.versions import contributions
from documents.versions.linking import UNSURE, correct_links
from documents.views.line_pages import turn_page
from documents.views.lookups import check_readable, visible_version
from web.paging import page_of

PAGE_SENTENCES = 30
NEARBY_LINES = 3  # Shown on either side of each linked line, to choose from.


@require_http_methods(["GET", "POST"])
def links(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Whoever may read the version sees its links. Its contributor corrects a draft's."""
    version = visible_version(request, name, slug)
    check_readable(request, version.document)
    sentences = version.own_sentences.order_by("number")
    unsure = sentences.filter(confidence__lt=UNSURE)
    only_unsure = "unsure" in request.GET
    if only_unsure:
        page = shown = page_of(request, unsure, PAGE_SENTENCES)
    else:
        page = page_of(request, range(sentences.count()), PAGE_SENTENCES)
        shown = sentences.filter(number__range=(page.start_index(), page.end_index()))
    forms = {sentence: _link_form(request, version, sentence) for sentence in shown}
    problem = ""
    if request.method == "POST":
        try:
            # Saving the unsure links settles them, changed or not.
            corrections = _corrections(forms, unchanged_too=only_unsure)
            correct_links(version, signed_in(request), corrections, "is_partial" in request.POST)
            if corrections:
                messages.success(request, "The links are saved.")
            return redirect(version) if "done" in request.POST else turn_page(request)
        except InputError as error:
            problem = str(error)
    context = {
        "document": version.document,
        "version": version,
        "page": page,
        "unsure": UNSURE,
        "unsure_count": unsure.count(),
        "only_unsure": only_unsure,
        "problem": problem,
        "may_edit": contributions.may_edit(version, request.user),
    }
    return render(request, "documents/links.html", context | _with_lines(version, forms))


def _link_form(request: HttpRequest, version: Version, sentence: Sentence) -> LinkForm:
    return LinkForm(
        request.POST if f"{sentence.number}-lines" in request.POST else None,
        prefix=str(sentence.number),
        initial={"lines": ", ".join(map(str, sentence.lines))},
        line_count=version.document.line_count,
    )


def _corrections(forms: dict[Sentence, LinkForm], *, unchanged_too: bool) -> dict[int, list[int]]:
    corrections = {}
    for sentence, form in forms.items():
        if form.is_bound and (unchanged_too or form.has_changed()):
            if not form.is_valid():
                raise InputError(
                    f"Nothing was saved: the lines of sentence {sentence.number} are not clear."
                )
            corrections[sentence.number] = form.cleaned_data["lines"]
    return corrections


def _with_lines(version: Version, forms: dict[Sentence, LinkForm]) -> dict[str, Any]:
    """Return each sentence with the lines that it is linked to, and the lines around those."""
    near = range(-NEARBY_LINES, NEARBY_LINES + 1)
    numbers = {number + step for sentence in forms for number in sentence.lines for step in near}
    lines = version.document.lines.filter(number__in=numbers).order_by("number")
    texts = dict(lines.values_list("number", "text"))
    unlinked = version.rewrites.filter(operation="deleted", line__in=lines)
    return {
        "rows": [
            (sentence, form, [(number, texts[number]) for number in sentence.lines])
            for sentence, form in forms.items()
        ],
        "nearby": texts.items(),
        "unlinked": set(unlinked.values_list("line__number", flat=True)),
    }
