"""A version as a whole document."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from corpus_text.writing import blocks, html_of
from documents.versions.whole import FORMATS, whole_text
from documents.views.lookups import check_readable, visible_version
from web.paging import page_of

PAGE_BLOCKS = 500


@require_safe
def read(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Whoever may read the version."""
    version = visible_version(request, name, slug)
    check_readable(request, version.document)
    lines = whole_text(version)
    found = list(blocks(lines))
    page = page_of(request, range(len(found)), PAGE_BLOCKS)
    context = {
        "document": version.document,
        "version": version,
        "page": page,
        "text": SafeString(html_of(found[place] for place in page)),  # It escapes what it is given.
        "uncovered": sum(line.is_original for line in lines),
        "formats": FORMATS.items(),
    }
    return render(request, "documents/whole.html", context)
