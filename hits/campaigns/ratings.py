"""Starting a campaign that has people rate given simplifications."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import User
from hits.campaigns.lifecycle import create_campaign
from hits.models import Campaign
from quality.models import Pool
from quality.pools.items import NewItem


class RatedPair(NamedTuple):
    line_id: int | None
    original: str
    rewrite: str
    entries: Sequence[str] = ()  # The names of the leaderboard's entries that gave it.


def start_rating_campaign(owner: User, name: str, pairs: Sequence[RatedPair]) -> Campaign:
    """Return a draft. Workers are never told where a rewrite came from."""
    items = [
        NewItem(pair.original, pair.line_id, {"rewrite": pair.rewrite, "entries": pair.entries})
        for pair in pairs
    ]
    return create_campaign(owner, name, kind=Pool.Kind.RATE, items=items, target_level=None)
