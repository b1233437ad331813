"""The documents and lines that a campaign draws its items from."""

import random
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from corpus_text.english import is_foreign
from corpus_text.lines import PROSE_KINDS
from documents.models import Document, Line
from documents.publishing.lineage import newest_copy
from hits.models import Campaign
from quality.items import NewItem
from readability.scoring import line_levels

MAX_LINE_CHARACTERS = 1500  # Nobody can rewrite more than this for the price of one line.


def documents_of(campaign: Campaign) -> list[int]:
    """A corrected document is asked in its newest copy."""
    chosen = Document.objects.published().filter(pk__in=campaign.documents.all())
    if not campaign.documents.exists() and campaign.pool.owner:
        chosen = Document.objects.readable_by(campaign.pool.owner).published().current()
    current = list(chosen.current().values_list("pk", flat=True))
    return current + [newest_copy(old).pk for old in chosen.exclude(pk__in=chosen.current())]


def sample(campaign: Campaign, items: list[NewItem]) -> list[NewItem]:
    """Draw different items. Each comes with its repeats, which will share its answers."""
    if not campaign.sample_size or campaign.sample_size >= len(items):
        return items
    alike = defaultdict(list)
    for item in items:
        alike[item.key].append(item)
    size = min(campaign.sample_size, len(alike))
    drawn = random.Random(campaign.token).sample(list(alike.values()), size)
    return [item for repeats in drawn for item in repeats]


def lines_to_ask(campaign: Campaign, lines: QuerySet[Line]) -> tuple[list[NewItem], dict[str, int]]:
    documents = Document.objects.filter(pk__in=lines.values("document"))
    foreign = {d.pk for d in documents.filter(level=None) if d.not_english}
    lines = lines.order_by("document", "number")
    rows = lines.values_list("pk", "text", "kind", "level", "document")
    skipped = {"not_prose": 0, "at_level": 0, "too_long": 0, "not_english": 0}
    target = campaign.pool.target_level if campaign.skip_simple else None
    items = []
    for pk, text, kind, level, document in rows.iterator():
        if document in foreign or is_foreign(text):
            skipped["not_english"] += 1
        elif campaign.skip_simple and kind not in PROSE_KINDS:
            skipped["not_prose"] += 1
        elif len(text) > MAX_LINE_CHARACTERS:
            skipped["too_long"] += 1
        elif target and (line_levels([text])[0] if level is None else level) <= target:
            skipped["at_level"] += 1
        else:
            items.append(NewItem(text, pk))
    if campaign.sample_size:
        # A sample is drawn from the lines worth asking, so skipping the others saves nothing.
        items, skipped = sample(campaign, items), {}
    return items, skipped


def blind_order(campaign: Campaign, items: Sequence[NewItem]) -> list[NewItem]:
    """Shuffle, so that an item's place tells a worker nothing of where it came from."""
    return random.Random(campaign.token).sample(items, len(items))
