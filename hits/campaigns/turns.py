"""Giving campaigns their turns at a job, so that one that fails keeps its error and waits."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from hits.models import Campaign
from jobs.claims import work_on
from jobs.models import due_in


def take_turns(campaigns: QuerySet[Campaign], needs: Q, step: Callable[[Campaign], bool]) -> bool:
    """Make due those that `needs` finds, and take one step on each. Return whether any has more."""
    idle = campaigns.filter(needs, due_at=None)
    if idle.exists():  # An idle sweep takes no write lock.
        idle.update(**due_in())
    more: list[bool] = []
    while work_on(campaigns, lambda rows: more.append(step(*rows)), is_long=True):
        pass
    return any(more)
