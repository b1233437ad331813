"""The corpus as a whole: its catalogue, search and statistics."""

from typing import Any, TypeVar

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.licence import has_accepted_licence
from corpus_text.errors import InputError
from documents.catalogue.queries import CatalogueQuery, DocumentQuery, published_measures, sorted_by
from documents.catalogue.side_by_side import page_of_line
from documents.catalogue.statistics import corpus_statistics, totals
from documents.catalogue.walking import START, line_key
from documents.licences import licence_choices
from documents.models import Document, Version
from documents.search import index
from documents.search.terms import marked
from web.paging import KeyPage, Position, page_of

Query = TypeVar("Query", bound=DocumentQuery)

SEARCH_PAGE = 25
COLUMNS = {
    "sentences": "Sentences",
    "words": "Words",
    "flesch_kincaid": "Flesch-Kincaid",
    "lexical_level": "Lexical (L)",
    "grammatical_level": "Grammatical (G)",
    "level": "Reading level",
}


@require_safe
def catalogue(request: HttpRequest) -> HttpResponse:
    """Anyone."""
    query, context = _query(request, CatalogueQuery)
    sort = query.validated_data["sort"] if request.GET.get("sort") else "title"
    published = Document.objects.published()
    page = page_of(request, sorted_by(query.documents(published), sort))
    versions = Version.objects.published().filter(document__in=[d.pk for d in page])
    counts = dict(versions.values_list("document").annotate(Count("pk")))
    measures = dict(published_measures().values_list("name", "title"))
    key = sort.removeprefix("-")
    context |= {
        "page": page,
        "rows": [(document, counts.get(document.pk, 0)) for document in page],
        "totals": totals(published.current()),
        "sort": sort,
        "sorts": _sorts(measures),
        "columns": [_column(name, title, sort) for name, title in COLUMNS.items()],
        "extra_column": None if key in COLUMNS else measures.get(key),
    }
    return render(request, "documents/catalogue.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """Anyone, in the documents whose text they may read."""
    query, context = _query(request, DocumentQuery)
    typed = request.GET.get("q", "").replace("\0", "")
    documents = query.documents(Document.objects.open_to(request.user))
    try:
        page = Position(request).walk(
            lambda key, size: index.search(typed, documents, key or START, size),
            line_key,
            SEARCH_PAGE,
        )
    except InputError as error:
        page, context["problems"] = KeyPage(), [str(error)]
    restricted = Document.objects.published().filter(redistributable=False)
    context |= {
        "q": typed,
        "results": [(line, marked(line.text, typed), page_of_line(line.number)) for line in page],
        "page": page,
        "some_hidden": not has_accepted_licence(request.user) and restricted.exists(),
    }
    return render(request, "documents/search.html", context)


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    """Anyone."""
    query, context = _query(request, DocumentQuery)
    documents = query.documents(Document.objects.published())
    tables = corpus_statistics(documents, query.validated_data.get("origin"))
    graded = [row for row in tables["by_level"] if row["level"] is not None]
    context |= tables | {
        "level_bars": [(f"Grade {row['level']}", row["documents"]) for row in graded],
        "size_bars": [(row["domain"], row["total_sentences"]) for row in tables["by_domain"]],
        "hardness_bars": [(row["domain"], row["mean_level"]) for row in tables["by_domain"]],
    }
    return render(request, "documents/statistics.html", context)


def _sorts(measures: dict[str, str]) -> list[tuple[str, str]]:
    choices = [("title", "Title"), ("-added", "Newest first")]
    for name, title in measures.items():
        choices += [(name, f"{title}, lowest first"), (f"-{name}", f"{title}, highest first")]
    return choices


def _column(name: str, title: str, sort: str) -> tuple[str, str, str]:
    """Return a column's title, its order if the list is sorted by it, and the sort it leads to."""
    if sort == f"-{name}":
        return title, "descending", name
    return title, "ascending" if sort == name else "", f"-{name}"


def _query(request: HttpRequest, kind: type[Query]) -> tuple[Query, dict[str, Any]]:
    """Return the filters, and what their form needs. Bad ones are reported and left out."""
    asked = request.GET.copy()
    query = kind(data=asked)
    problems = []
    if not query.is_valid():
        for name, messages in query.errors.items():
            problems.append(f"The filter “{name}” was left out. {messages[0]}")
            del asked[name]
        query = kind(data=asked)
        query.is_valid(raise_exception=True)
    published = Document.objects.published()
    return query, {
        "domains": published.order_by("domain").values_list("domain", "domain").distinct(),
        "types": published.order_by("type").values_list("type", "type").distinct(),
        "asked": query.validated_data,
        "is_filtered": bool(query.validated_data.keys() - {"sort", "superseded"}),
        "problems": problems,
        "levels": [(grade, f"Grade {grade}") for grade in range(1, 19)],
        "origins": Version.Origin.choices,
        "parts": Document.Part.choices,
        "licences": licence_choices(),
    }
