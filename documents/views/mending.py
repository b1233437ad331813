"""The page on which a contributor changes a draft or rejected version."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.roles import signed_in
from documents.catalogue.side_by_side import PAGE_LINES
from documents.forms import DescriptionForm, RewriteForm
from documents.models import Version
from documents.publishing import moderation
from documents.versions.contributions import has_text, may_edit, stored_rewrites
from documents.versions.files import DELETED, MERGED, as_typed
from documents.versions.mending import DESCRIPTION, mend_version
from documents.views.line_pages import page_of_lines, turn_page
from documents.views.lookups import check_readable, visible_version
from web.forms import errors_on
from web.paging import page_of


class Row(NamedTuple):
    number: int
    original: str
    form: RewriteForm


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def mend(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Its contributor, until it is submitted."""
    version, user = visible_version(request, name, slug), signed_in(request)
    if not (may_edit(version, user) and has_text(version)):
        if request.method == "POST":
            messages.error(request, "This version can no longer be edited, so it is unchanged.")
        return redirect(version)
    check_readable(request, version.document)
    has_links = version.own_sentences.exists()
    page, rows = (_sentences if has_links else _lines)(request, version)
    initial = {field: getattr(version, field) for field in DESCRIPTION}
    form = DescriptionForm(request.POST or None, initial=initial)
    changed = [row for row in rows if row.form.is_bound and row.form.has_changed()]
    if form.is_valid() and all(row.form.is_valid() for row in changed):
        with errors_on(form), transaction.atomic():
            if changed or form.has_changed():
                texts = {row.number: row.form.cleaned_data["text"] for row in changed}
                mend_version(version, user, texts, **form.cleaned_data)
            if "submit" in request.POST:
                moderation.submit(version, user)
                return redirect(version)
            if changed or form.has_changed():
                messages.success(request, "Your changes are saved.")
            return turn_page(request)
        version.refresh_from_db()
    context = {"document": version.document, "version": version, "has_links": has_links}
    context |= {"form": form, "page": page, "rows": rows, "deleted": DELETED, "merged": MERGED}
    return render(request, "documents/mend.html", context)


def _lines(request: HttpRequest, version: Version) -> tuple[Page, list[Row]]:
    page, lines = page_of_lines(request, version.document)
    rewrites = stored_rewrites(version.rewrites.filter(line__in=lines))
    texts = {rewrite.line + 1: as_typed(rewrite) for rewrite in rewrites}
    return page, [
        Row(line.number, line.text, _form(request, line.number, texts.get(line.number, "")))
        for line in lines
    ]


def _sentences(request: HttpRequest, version: Version) -> tuple[Page, list[Row]]:
    """A box is known by its sentence's id, because removing one renumbers the rest."""
    page = page_of(request, range(version.own_sentences.count()), PAGE_LINES)
    shown = version.own_sentences.filter(number__range=(page.start_index(), page.end_index()))
    sentences = list(shown.order_by("number"))
    linked = version.document.lines.filter(number__in={n for one in sentences for n in one.lines})
    texts = dict(linked.values_list("number", "text"))
    return page, [
        Row(one.number, " ".join(texts[n] for n in one.lines), _form(request, one.pk, one.text))
        for one in sentences
    ]


def _form(request: HttpRequest, key: int, text: str) -> RewriteForm:
    sent = request.POST if f"{key}-text" in request.POST else None
    return RewriteForm(sent, prefix=str(key), initial={"text": text})
