"""What a campaign will cost, and what it pays by the hour."""

from math import ceil
from typing import NamedTuple

from django.db.models import F, Max, Sum

from hits.campaigns.passages import pack
from hits.kinds import KINDS
from hits.marketplaces import marketplace_of
from hits.models import Campaign
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.budget import visit_cost_cents
from hits.training.material import training_of
from quality.audits.drawing import VOTES_PER_AUDITED
from quality.checking.ballots import VOTE_SECONDS

TRAINING_MINUTES = 10
FAIR_CENTS_PER_HOUR = 1300  # A little over the $12 that Prolific advises.
PAPER_ANSWERS_PER_LINE = 10
EXPECTED_ANSWERS_PER_ACCEPTED = 1.5  # See the ASSET replay in docs/figures.md.
BONUS_SHARE = 0.05
# With checking. See benchmarks/checking.py for the first three.
VOTES_PER_LINE, VOTES_PER_ANSWER, EXTRA_ANSWERS_PER_LINE = 4, 2.5, 0.1
USEFUL_SHARE = 0.7  # Of a newcomer's checking HIT. The rest tests them.
ROUNDS = 3  # A line's last votes come one after another, from different people.


class Estimate(NamedTuple):
    """Costs are in cents, with fees. `paper_cents` buys ten answers for every line.

    `checking_cents` is the part of the expected cost that checking adds.
    """

    hits: int
    least_cents: int
    expected_cents: int
    most_cents: int
    paper_cents: int
    suggested_budget_cents: int
    hourly_cents: int
    checking_cents: int

    @property
    def saving_cents(self) -> int:
        return max(self.paper_cents - self.expected_cents, 0)


def fair_cents(minutes: float) -> int:
    return ceil(minutes * FAIR_CENTS_PER_HOUR / 60)


def hit_minutes(kind: str, lines_per_hit: int) -> float:
    return KINDS[kind].minutes_per_line * lines_per_hit


def hit_seconds(campaign: Campaign) -> float:
    return hit_minutes(campaign.pool.kind, campaign.lines_per_hit) * 60


def checking_hits_for(campaign: Campaign, seconds: float) -> float:
    return seconds / (hit_seconds(campaign) * USEFUL_SHARE)


def audit_cents(campaign: Campaign, answers: int) -> int:
    if not answers:
        return 0
    seconds = answers * VOTES_PER_AUDITED * VOTE_SECONDS
    seats = ceil(checking_hits_for(campaign, seconds)) + ROUNDS
    return places_for(campaign, seats, ROUNDS) * visit_cost_cents(campaign)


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


def _lines_of_room(campaign: Campaign) -> int:
    """Passages may leave gaps in their HITs, and a HIT with a gap still costs a whole reward."""
    sizes = campaign.pool.items.filter(is_ticked=True).order_by("pk").values_list("size", flat=True)
    hits = pack(sizes, int, campaign.lines_per_hit)
    return (len(hits) - 1) * campaign.lines_per_hit + sum(hits[-1]) if hits else 0


def estimate(campaign: Campaign) -> Estimate:
    pool, asked = campaign.pool, _lines_of_room(campaign)

    def cost(lines: int, answers: float, votes: float = 0, rounds: int = 0) -> int:
        seats = ceil(ceil(lines / campaign.lines_per_hit) * answers)
        if pool.checking and votes and lines:
            seats += ceil(checking_hits_for(campaign, lines * votes * VOTE_SECONDS)) + rounds
        visits = places_for(campaign, seats, ceil(answers) + rounds * pool.checking)
        return visits * visit_cost_cents(campaign, int(answers))

    most = cost(asked, pool.cap, max(pool.cap * VOTES_PER_ANSWER, 2 * VOTES_PER_LINE), 2 * ROUNDS)
    if pool.checking:
        likely = min(pool.wanted + EXTRA_ANSWERS_PER_LINE, pool.cap)
        ample = cost(asked, min(pool.wanted + 1, pool.cap), 2 * VOTES_PER_LINE, 2 * ROUNDS)
    else:
        likely = min(pool.wanted * EXPECTED_ANSWERS_PER_ACCEPTED, pool.cap)
        ample = cost(asked, pool.wanted * 2)
    expected = cost(asked, likely, VOTES_PER_LINE, ROUNDS)
    return Estimate(
        hits=ceil(asked / campaign.lines_per_hit),
        least_cents=cost(asked, pool.wanted, votes=1),
        expected_cents=expected,
        checking_cents=expected - cost(asked, likely),
        most_cents=most,
        paper_cents=cost(campaign.plan.get("lines", asked), PAPER_ANSWERS_PER_LINE),
        suggested_budget_cents=ceil(min(most, ample) * (1 + BONUS_SHARE)),
        hourly_cents=round(campaign.visit_reward_cents * 60 / visit_minutes(campaign)),
    )
