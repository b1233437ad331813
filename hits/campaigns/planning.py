"""Choosing what a campaign asks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, Sum

from db.states import transition
from documents.models import Document
from hits.campaigns.contexts import add_contexts
from hits.campaigns.sources import lines_to_ask
from hits.campaigns.surplus import trim_seats
from hits.kinds import kind_of
from hits.models import Campaign, HitItem
from hits.models.campaigns import has_old_wording
from quality.pools.items import NewItem, add_items, covered_numbers
from quality.verdicts.settling import settle_in_batches

STILL_ASKING = (Campaign.State.DRAFT, Campaign.State.RUNNING, Campaign.State.PAUSED)


class Plan(NamedTuple):
    """`lines` were looked at. `asked` items are ticked, and `passages` of them have several lines.

    `unticked` counts items too. The rest count the lines that became no item, by the reason.
    """

    lines: int
    asked: int
    not_prose: int = 0
    at_level: int = 0
    too_long: int = 0
    repeated: int = 0
    not_english: int = 0
    passages: int = 0
    unticked: int = 0


def prepare(campaign: Campaign) -> None:
    """Choose the items and make the campaign a draft."""
    items, skipped = kind_of(campaign).choose(campaign)
    make_draft(campaign, items, **skipped)


@transaction.atomic
def make_draft(campaign: Campaign, items: Sequence[NewItem], **skipped: int) -> None:
    if not transition(campaign, Campaign.State.PREPARING, Campaign.State.DRAFT, due_at=None):
        return
    add_items(campaign.pool, items)
    add_contexts(campaign.pool.items.all())
    lines = sum(item.span for item in items)
    repeated = lines - campaign.pool.items.aggregate(lines=Sum("span", default=0))["lines"]
    campaign.plan = Plan(lines + sum(skipped.values()), 0, repeated=repeated, **skipped)._asdict()
    recount(campaign)


def count_plan(campaign: Campaign) -> Plan:
    """Return a draft's plan as it stands. Ticks, corrections and briefs all change its items."""
    ticked = Q(is_ticked=True)
    counts = campaign.pool.items.aggregate(
        asked=Count("pk", filter=ticked),
        passages=Count("pk", filter=ticked & Q(span__gt=1)),
        unticked=Count("pk", filter=~ticked),
    )
    return Plan(**campaign.plan | counts)


def recount(campaign: Campaign) -> Plan:
    plan = count_plan(campaign)
    campaign.plan = plan._asdict()
    campaign.save(update_fields=["plan"])
    return plan


@transaction.atomic
def add_lines(campaign: Campaign, correction: Document, unchanged: Mapping[int, int]) -> None:
    """Have an open campaign ask the lines that a correction changed, unless it drew a sample.

    HITs with their old wording go off sale. People at work keep their seats, and the other lines
    of those HITs are offered anew.
    """
    if campaign.state == Campaign.State.DRAFT:  # Or a launch may miss new, unticked items.
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    outdated = HitItem.objects.filter(item__in=campaign.pool.items.filter(has_old_wording()))
    trim_seats(campaign, campaign.hits.filter(pk__in=outdated.values("hit")), keep_none=True)
    kind = kind_of(campaign)
    if campaign.state not in STILL_ASKING or campaign.sample_size or not kind.asks_lines:
        return
    assert correction.supersedes
    asked = covered_numbers(campaign.pool, correction.supersedes)
    # An unchanged line is asked again if another line of its passage, or its lead-in, changed.
    never_asked = {after for before, after in unchanged.items() if before not in asked}
    wanted = set(correction.lines.values_list("number", flat=True)) - never_asked
    wanted -= covered_numbers(campaign.pool, correction)
    items = kind.from_lines(lines_to_ask(campaign, [correction.pk], wanted)[0])
    is_draft = campaign.state == Campaign.State.DRAFT
    ids = add_items(campaign.pool, [item for item in items if item.is_ticked or is_draft])
    settle_in_batches(ids)  # This counts the answers that they lack, and places any that they have.
