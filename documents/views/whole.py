"""A version as a whole document, to read or to download."""

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from corpus_text.writing import blocks, html_of
from documents.models import Version
from documents.versions.whole import FORMATS, whole_text
from documents.views.lookups import check_readable, visible_version
from web.downloads import download
from web.paging import page_of

PAGE_BLOCKS = 500


@require_safe
def read(request: HttpRequest, name: str, slug: str) -> HttpResponse:
    """Whoever may read the version."""
    version = _readable_version(request, name, slug)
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


def whole_file(request: Request, name: str, slug: str, extension: str) -> StreamingHttpResponse:
    version = _readable_version(request, name, slug)
    if not (wanted := FORMATS.get(extension)):
        raise Http404
    content = wanted.write(whole_text(version), version.document.title)
    return download([content], f"{name}-{slug}.{extension}", wanted.content_type)


def _readable_version(request: HttpRequest | Request, name: str, slug: str) -> Version:
    version = visible_version(request, name, slug)
    check_readable(request, version.document)
    return version
