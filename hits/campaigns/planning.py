"""Choosing what a campaign asks."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from db.states import transition
from documents.models import Line
from hits.campaigns.sources import lines_to_ask
from hits.campaigns.surplus import trim_seats
from hits.kinds import kind_of
from hits.models import Campaign, HitItem
from hits.models.campaigns import has_old_wording
from quality.items import NewItem, add_items
from quality.models import Item, Repeat
from quality.verdicts import settle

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
    items, skipped = kind_of(campaign).choose(campaign)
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
    """Have an open campaign ask the lines that a correction changed, unless it drew a sample.

    HITs with their old wording go off sale. People at work keep their seats, and the other lines
    of those HITs are offered anew.
    """
    outdated = HitItem.objects.filter(item__in=campaign.pool.items.filter(has_old_wording()))
    trim_seats(campaign, campaign.hits.filter(pk__in=outdated.values("hit")), keep_none=True)
    kind = kind_of(campaign)
    if campaign.state not in STILL_ASKING or campaign.sample_size or not kind.asks_lines:
        return
    items = Item.objects.filter(pool=campaign.pool_id)
    repeats = Repeat.objects.filter(item__pool=campaign.pool_id, line=OuterRef("pk"))
    unasked = Line.objects.filter(~Exists(items.filter(line=OuterRef("pk"))), ~Exists(repeats))
    for start in range(0, len(line_ids), LINES_AT_ONCE):
        lines = unasked.filter(pk__in=line_ids[start : start + LINES_AT_ONCE])
        ids = add_items(campaign.pool, kind.from_lines(lines_to_ask(campaign, lines)[0]))
        settle(ids)  # This counts the answers that they lack, and places any that they have.
