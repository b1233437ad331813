"""What the progress page shows, without counting a large campaign's lines each time."""

from datetime import datetime
from typing import NamedTuple

from hits.campaigns.outcome import Outcome, outcome
from hits.campaigns.progress import LineCounts, Progress, count_lines, progress
from hits.models import Campaign
from quality.census import Census
from quality.models import Pool


class Watched(NamedTuple):
    progress: Progress
    outcome: Outcome
    as_of: datetime | None  # Of the lines' and answers' counts, if more have been judged since.


def _count(pool: Pool) -> tuple[LineCounts, Outcome]:
    lines = count_lines(pool.campaign)
    return lines, outcome(pool.campaign, lines)


LINES = Census("lines", _count, lambda pool: (str(pool.campaign.state), pool.wanted, pool.cap))


def watch(campaign: Campaign) -> Watched:
    (lines, so_far), as_of = LINES.of(campaign.pool, may_lag=True)
    return Watched(progress(campaign, LineCounts(*lines)), Outcome(*so_far), as_of)
