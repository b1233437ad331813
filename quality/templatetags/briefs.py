"""A document's brief, for its page."""

from typing import Any

from django import template

from accounts.roles import Visitor
from documents.briefs import brief_of, may_edit_brief
from documents.models import Document

register = template.Library()


@register.simple_tag
def brief_for(document: Document, visitor: Visitor) -> dict[str, Any]:
    brief = brief_of(document)
    return {"brief": brief, "is_set": any(brief), "may_edit": may_edit_brief(document, visitor)}
