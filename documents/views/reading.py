"""One document, or one version, with its lines side by side."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from documents.catalogue.queries import published_scores
from documents.catalogue.side_by_side import PAGE_LINES, heat_map, side_by_side
from documents.catalogue.statistics import operation_row
from documents.intake import drafts
from documents.intake.flags import flags_for
from documents.models import CheckedBy, Document, Rewrite, Score, UploadFile, Version
from documents.models.versions import HAS_FINDINGS
from documents.operations import Operation
from documents.publishing.lineage import newest_copy
from documents.publishing.moderation import open_decisions
from documents.versions import contributions
from documents.versions.linking import unlinked_sentences
from documents.views.line_pages import go_to_line, number_asked, page_of_lines
from documents.views.lookups import can_read, visible_document, visible_version
from web.paging import page_of

MAX_COLUMNS = 6
COMPARISONS = {"original": "The original", "first": "The first version shown", "none": "Nothing"}
LINE_FILTERS = {"covered": "Any rewrite", "findings": "With findings"} | {
    str(name): name.capitalize() for name in Operation
}
LINE_FILTERS |= CheckedBy.choices


@require_safe
def document(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone sees a published document's statistics. Its text needs `readable_by`."""
    document = visible_document(request, name)
    if number := number_asked(request, "line"):
        return go_to_line(request, document, number)
    visible = Version.objects.visible_to(request.user).filter(document=document)
    versions = list(visible.select_related("document").order_by("is_sample", "is_selection", "pk"))
    published = [version for version in versions if version.state == Version.State.PUBLISHED]
    asked = request.GET.getlist("versions")
    shown = [v for v in versions if v.slug in asked][:MAX_COLUMNS] if asked else published[:1]
    context = {
        "document": document,
        "versions": versions,
        "scores": published_scores().filter(document=document, version=None),
        "flags": flags_for(document, request.user),
        "decisions": open_decisions(document, request.user),
        "supersedes": Document.objects.published().filter(pk=document.supersedes_id or 0).first(),
        "newest": newest_copy(document),
        "may_edit_lines": drafts.may_edit_lines(document, request.user),
        "may_edit_details": drafts.may_edit_details(document, request.user),
        "heat_map": heat_map(document),
        "max_columns": MAX_COLUMNS,
    }
    return render(request, "documents/document.html", context | _lines(request, document, shown))


@require_safe
def version(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Anyone sees a published version's statistics. Its text is restricted with its document's."""
    version = visible_version(request, name, slug)
    document = version.document
    if number := number_asked(request, "line"):
        return go_to_line(request, document, number)
    scores = published_scores().filter(version=version)
    context = {
        "document": document,
        "version": version,
        "changes": [_change(score, version.before.get(score.measure.name)) for score in scores],
        "operations": [operation_row(version.title, version.operations)],
        "mostly_deleted": version.operations.get(Operation.DELETED, 0) > version.covered / 2,
        "flags": flags_for(version, request.user),
        "decisions": open_decisions(version, request.user),
        "unlinked": unlinked_sentences(version)[:PAGE_LINES],
        "unlinked_count": unlinked_sentences(version).count(),
        "has_links": version.own_sentences.exists(),
        "has_text": contributions.has_text(version),
        "lines_with_findings": version.rewrites.filter(HAS_FINDINGS).count(),
        "may_edit": contributions.may_edit(version, request.user),
        "carried_from": Version.objects.published().filter(carried_to=version).first(),
    }
    if version.state == Version.State.READING:
        files = UploadFile.objects.filter(version=version)
        context["is_restarting"] = any(file.is_restarting for file in files)
    # A partial version opens at its own lines, which may be a few among thousands.
    is_whole = version.covered == document.line_count
    usual = "" if is_whole or number_asked(request, "page") else "covered"
    context |= _lines(request, document, [version], usual)
    return render(request, "documents/version.html", context)


def _change(score: Score, before: float | None) -> dict[str, Any]:
    change = None if before is None else f"{score.value - before:+,.1f}".removesuffix(".0")
    return {"measure": score.measure, "before": before, "after": score.value, "change": change}


def _lines(
    request: HttpRequest, document: Document, shown: Sequence[Version], usual_filter: str = ""
) -> dict[str, Any]:
    """Return one page of lines, found by number, or by what the first version does to them."""
    if not can_read(request, document):
        return {"readable": False}
    operation = request.GET.get("operation", usual_filter) if shown else ""
    if operation in LINE_FILTERS:
        page = page_of(request, _filtered(shown[0], operation), PAGE_LINES)
        lines = [rewrite.line for rewrite in page]
    else:
        page, lines = page_of_lines(request, document)
    compare = request.GET.get("compare", "original")
    return {
        "page": page,
        "readable": True,
        "shown": shown,
        "rows": side_by_side(lines, shown, compare),
        "compare": compare,
        "comparisons": COMPARISONS.items(),
        "operation": operation,
        "line_filters": LINE_FILTERS.items(),
    }


def _filtered(version: Version, operation: str) -> QuerySet[Rewrite]:
    rewrites = version.rewrites.all()
    if operation == "findings":
        rewrites = rewrites.filter(HAS_FINDINGS)
    elif operation in CheckedBy.values:
        rewrites = rewrites.filter(checked_by=operation)
    elif operation != "covered":
        rewrites = rewrites.filter(operation=operation)
    return rewrites.select_related("line").order_by("line_id")
