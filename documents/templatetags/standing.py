"""The one notice, on every page of a contribution, of its state and of the way on from there."""

from typing import Any

from django import template

from documents.intake.flags import Contribution
from documents.models import Document, Version
from documents.publishing.lineage import newest_copy
from documents.publishing.withdrawn import why_withdrawn

register = template.Library()
register.filter(why_withdrawn)


@register.inclusion_tag("documents/parts/standing.html", takes_context=True)
def standing(context: template.RequestContext, subject: Contribution) -> dict[str, Any]:
    version = subject if isinstance(subject, Version) else None
    document = subject if isinstance(subject, Document) else version and version.document
    found = {
        "subject": subject,
        "version": version,
        "document": document,
        "page_name": context.request.resolver_match.url_name,  # type: ignore[union-attr]
        "is_own": subject.is_contributed_by(context.request.user),
    }
    if document and document.state == Document.State.PUBLISHED:
        found["correction"] = _correction_of(document)
    elif document and document.supersedes:
        found["rival"] = _correction_of(document.supersedes)
    return found


def _correction_of(document: Document) -> Document | None:
    return None if (newest := newest_copy(document)) == document else newest
