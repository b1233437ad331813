"""Choosing what a campaign asks."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from corpus_text.english import is_foreign
from corpus_text.lines import PROSE_KINDS
from corpus_text.words import STOP_WORDS, WORD
from db.states import transition
from documents.models import Document, Line, Rewrite, Version
from documents.publishing.lineage import newest_copy
from hits.models import Campaign
from quality.items import NewItem, add_items
from quality.models import Item, Pool, Repeat
from quality.verdicts import settle
from readability.scoring import line_levels
from readability.word_difficulty import word_difficulty

MAX_LINE_CHARACTERS = 1500  # Nobody can rewrite more than this for the price of one line.
LINES_AT_ONCE = 5000
STILL_ASKING = (Campaign.State.DRAFT, Campaign.State.RUNNING, Campaign.State.PAUSED)


class Plan(NamedTuple):
    """`lines` were looked at and `asked` became items. The rest say why the others did not."""

    lines: int
    asked: int
    not_prose: int = 0
    at_level: int = 0
    too_long: int = 0
    repeated: int = 0
    not_english: int = 0


def prepare(campaign: Campaign) -> None:
    """Choose the items and make the campaign a draft."""
    if campaign.pool.kind == Pool.Kind.RATE:
        make_draft(campaign, _rewrites_to_rate(campaign))
    else:
        lines = Line.objects.filter(document__in=_documents(campaign))
        items, skipped = _lines_to_ask(campaign, lines)
        make_draft(campaign, items, **skipped)


@transaction.atomic
def make_draft(campaign: Campaign, items: Sequence[NewItem], **skipped: int) -> None:
    if not transition(campaign, Campaign.State.PREPARING, Campaign.State.DRAFT, due_at=None):
        return
    asked = len(set(add_items(campaign.pool, items)))
    plan = Plan(len(items) + sum(skipped.values()), asked, repeated=len(items) - asked, **skipped)
    campaign.plan = plan._asdict()
    campaign.save(update_fields=["plan"])


@transaction.atomic
def add_lines(campaign: Campaign, line_ids: Sequence[int]) -> None:
    """Have an open campaign ask the lines that a correction changed, unless it drew a sample."""
    writes = campaign.pool.kind in (Pool.Kind.SIMPLIFY, Pool.Kind.SUBSTITUTE)
    if campaign.state not in STILL_ASKING or campaign.sample_size or not writes:
        return
    items = Item.objects.filter(pool=campaign.pool_id)
    repeats = Repeat.objects.filter(item__pool=campaign.pool_id, line=OuterRef("pk"))
    unasked = Line.objects.filter(~Exists(items.filter(line=OuterRef("pk"))), ~Exists(repeats))
    for start in range(0, len(line_ids), LINES_AT_ONCE):
        lines = unasked.filter(pk__in=line_ids[start : start + LINES_AT_ONCE])
        ids = add_items(campaign.pool, _lines_to_ask(campaign, lines)[0])
        settle(ids)  # This counts the answers that they lack, and places any that they have.


def _documents(campaign: Campaign) -> list[int]:
    """A corrected document is asked in its newest copy."""
    chosen = Document.objects.published().filter(pk__in=campaign.documents.all())
    if not campaign.documents.exists() and campaign.pool.owner:
        chosen = Document.objects.readable_by(campaign.pool.owner).published().current()
    current = list(chosen.current().values_list("pk", flat=True))
    return current + [newest_copy(old).pk for old in chosen.exclude(pk__in=chosen.current())]


def _sample(campaign: Campaign, items: list[NewItem]) -> list[NewItem]:
    """Draw different items. Each comes with its repeats, which will share its answers."""
    if not campaign.sample_size or campaign.sample_size >= len(items):
        return items
    alike = defaultdict(list)
    for item in items:
        alike[item.key].append(item)
    size = min(campaign.sample_size, len(alike))
    drawn = random.Random(campaign.token).sample(list(alike.values()), size)
    return [item for repeats in drawn for item in repeats]


def _lines_to_ask(
    campaign: Campaign, lines: QuerySet[Line]
) -> tuple[list[NewItem], dict[str, int]]:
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
        items, skipped = _sample(campaign, items), {}
    if campaign.pool.kind == Pool.Kind.SUBSTITUTE:
        items = [marked for item in items if (marked := _mark_hardest_word(item))]
    return items, skipped


def _mark_hardest_word(item: NewItem) -> NewItem | None:
    common = (match for match in WORD.finditer(item.text) if match[0].islower())
    candidates = [match for match in common if match[0].isalpha() and match[0] not in STOP_WORDS]
    if not candidates:
        return None
    hardest = max(candidates, key=lambda match: word_difficulty(match[0]))
    return item._replace(details={"word": hardest[0], "start": hardest.start()})


def _rewrites_to_rate(campaign: Campaign) -> list[NewItem]:
    versions = Version.objects.published().filter(
        document__in=_documents(campaign), is_selection=False
    )
    rewrites = Rewrite.objects.filter(version__in=versions, action=Rewrite.Action.REWRITTEN)
    pairs = rewrites.order_by("pk").values_list("line__text", "line_id", "text")
    items = [NewItem(text, line, {"rewrite": new}) for text, line, new in pairs if new != text]
    return blind_order(campaign, _sample(campaign, items))


def blind_order(campaign: Campaign, items: Sequence[NewItem]) -> list[NewItem]:
    """Shuffle, so that an item's place tells a worker nothing of where it came from."""
    return random.Random(campaign.token).sample(items, len(items))
