"""Where each item stands in its document. It is worked out once, and not for every HIT."""

import json
from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet

from corpus_text.outline import Outline
from corpus_text.writing import Written
from db.bulk import update_rows
from documents.briefs import stored_brief
from documents.models import Document, Line, is_withdrawn
from hits.campaigns.passages import leads_into
from quality.models import Item

SECTION_LINES = 200  # On either side of an item. A document may have no heading at all.


def add_contexts(items: QuerySet[Item]) -> None:
    """Give a context to those that have none."""
    lacking = items.filter(context__isnull=True, line__isnull=False)
    by_document = defaultdict(list)
    columns = ("line__document", "pk", "line", "line__number", "span")
    for document_id, *row in lacking.exclude(is_withdrawn("line__document")).values_list(*columns):
        by_document[document_id].append(row)
    for document_id, rows in by_document.items():
        document = Document.objects.get(pk=document_id)
        outline = Outline(document.text_lines())
        with transaction.atomic():
            if document.brief is None:  # It was published before there were briefs.
                Document.objects.filter(pk=document_id).update(**stored_brief(document))
            # A takedown may be handing some over. Those must not take this document's words along.
            own = lacking.filter(line__document=document_id)
            locked = own.select_for_update(no_key=True, of=["self"], skip_locked=True)
            standing = set(locked.values_list("pk", "line"))
            contexts = [
                (_context(outline, range(number - 1, number - 1 + span)), pk)
                for pk, line, number, span in rows
                if (pk, line) in standing and number - 1 + span <= len(outline.lines)
            ]
            update_rows(Item, ["context"], contexts)


def _context(outline: Outline, lines: range) -> str:
    place = outline.places[lines.start]
    context = {
        "headings": [heading.text for heading in place.headings],
        "lead_in": place.lead_in,
        "leads_on": leads_into(outline, lines),
    }
    return json.dumps({name: value for name, value in context.items() if value})


def section_around(item: Item) -> list[Written]:
    """Return the lines under the item's heading, with `is_original` set on its own.

    A worker has not accepted the data licence, so sees no more of a restricted document.
    """
    public = Line.objects.filter(document__in=Document.objects.published(), pk=item.line_id or 0)
    if not (first := public.filter(document__redistributable=True).first()):
        return []
    reach = (first.number - SECTION_LINES, first.number + item.span + SECTION_LINES)
    near = Line.objects.filter(document=first.document_id, number__range=reach)
    rows = list(near.order_by("number").values_list("text", "kind", "paragraph", "number"))
    lines, at = [row[:3] for row in rows], first.number - rows[0][3]
    return [Written(*lines[n], at <= n < at + item.span) for n in Outline(lines).section(at)]
