from django import template

from documents.models import Document
from documents.publishing.lineage import lineage_ids
from releases.models import Edition, Release

register = template.Library()


@register.simple_tag
def open_releases_with(document: Document) -> list[Release]:
    """Those that would be pulled if the published document became restricted."""
    copies = lineage_ids(document) if document.state == Document.State.PUBLISHED else []
    return list(Release.objects.available().holding(kind=Edition.Kind.OPEN, documents__in=copies))
