"""What a campaign will cost, and what it pays by the hour."""

from math import ceil
from typing import NamedTuple

from django.db.models import F, Max, Sum

from hits.kinds import KINDS
from hits.marketplaces import marketplace_of
from hits.models import Campaign
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.budget import visit_cost_cents
from hits.training.material import training_of

TRAINING_MINUTES = 10
FAIR_CENTS_PER_HOUR = 1300  # A little over the $12 that Prolific advises.
PAPER_ANSWERS_PER_LINE = 10
EXPECTED_ANSWERS_PER_ACCEPTED = 1.5  # See the ASSET replay in docs/figures.md.
BONUS_SHARE = 0.05


class Estimate(NamedTuple):
    """Costs are in cents, with fees. `paper_cents` buys ten answers for every line."""

    hits: int
    least_cents: int
    expected_cents: int
    most_cents: int
    paper_cents: int
    suggested_budget_cents: int
    hourly_cents: int

    @property
    def saving_cents(self) -> int:
        return max(self.paper_cents - self.expected_cents, 0)


def fair_cents(minutes: float) -> int:
    return ceil(minutes * FAIR_CENTS_PER_HOUR / 60)


def hit_minutes(kind: str, lines_per_hit: int) -> float:
    return KINDS[kind].minutes_per_line * lines_per_hit


def visit_minutes(campaign: Campaign) -> float:
    work = hit_minutes(campaign.pool.kind, campaign.lines_per_hit) * campaign.hits_per_visit
    trains = not marketplace_of(campaign).pays_per_hit and training_of(campaign).tests
    return work + (TRAINING_MINUTES if trains else 0)


def places_for(campaign: Campaign, seats: int, most_on_one_hit: int) -> int:
    """Return how many visits fill these seats, given that a worker does a HIT only once."""
    return max(ceil(seats / campaign.hits_per_visit), most_on_one_hit if seats else 0)


def places_for_free_seats(campaign: Campaign) -> int:
    free = F("seats") - F("taken")
    seats = campaign.hits.filter(HAS_FREE_SEAT).aggregate(
        total=Sum(free, default=0), most=Max(free, default=0)
    )
    return places_for(campaign, seats["total"], seats["most"])


def estimate(campaign: Campaign) -> Estimate:
    pool, asked = campaign.pool, campaign.plan.get("asked", 0)

    def cost(lines: int, answers: float) -> int:
        seats = ceil(ceil(lines / campaign.lines_per_hit) * answers)
        visits = places_for(campaign, seats, ceil(answers))
        return visits * visit_cost_cents(campaign, int(answers))

    most = cost(asked, pool.cap)
    likely = min(pool.wanted * EXPECTED_ANSWERS_PER_ACCEPTED, pool.cap)
    return Estimate(
        hits=ceil(asked / campaign.lines_per_hit),
        least_cents=cost(asked, pool.wanted),
        expected_cents=cost(asked, likely),
        most_cents=most,
        paper_cents=cost(campaign.plan.get("lines", asked), PAPER_ANSWERS_PER_LINE),
        suggested_budget_cents=ceil(min(most, cost(asked, pool.wanted * 2)) * (1 + BONUS_SHARE)),
        hourly_cents=round(campaign.visit_reward_cents * 60 / visit_minutes(campaign)),
    )
