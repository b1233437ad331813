"""Figures that take a pass over a whole pool. A job keeps those of a large pool ready.

While answers come in, the kept figures lag by a few seconds, and say so. After what a person
decides, withdraws or erases, they are not used until they have been counted again.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from importlib.metadata import version
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.utils.timezone import now

from documents.models import Document, is_withdrawn
from jobs.claims import work_on
from jobs.models import due_in
from quality.models import Pool, Tally

LARGE = 2000  # Items or answers. A pool with no more is counted whenever it is shown.
# Whoever looks at older figures has them counted again, in case a change went unnoticed.
TRUSTED_FOR = timedelta(minutes=1)
POOLS_AT_ONCE = 20
_RELEASE = version("everyday-corpus")  # Another may keep its figures in another shape.


class Counted(NamedTuple):
    figures: Any
    as_of: datetime | None = None  # Given only if the pool may have changed since.


class Census(NamedTuple):
    """`count` returns what JSON can hold. A change in `setting` makes its figures useless."""

    name: str
    count: Callable[[Pool], Any]
    setting: Callable[[Pool], object] = lambda pool: None

    def of(self, pool: Pool, *, may_lag: bool) -> Counted:
        if not (pool.items.all()[LARGE:].exists() or pool.verdicts.all()[LARGE:].exists()):
            return Counted(self.count(pool))
        kept, _ = Tally.objects.get_or_create(pool=pool, name=self.name)
        if kept.stamp != self._stamp(pool) or (kept.due_at and not may_lag):
            return Counted(self._take(kept, pool))
        if not kept.due_at and kept.counted_at < now() - TRUSTED_FOR:
            Tally.objects.filter(pk=kept.pk, due_at=None).update(**due_in())
        return Counted(kept.figures, kept.counted_at if kept.due_at else None)

    def take_due(self) -> None:
        """Once each, since a busy pool is due again at once."""
        rows = Tally.objects.filter(name=self.name).select_related("pool").defer("figures")
        work_on(
            rows,
            lambda due: [self._take(kept, kept.pool) for kept in due],
            batch=POOLS_AT_ONCE,
            is_long=True,
        )

    def _take(self, kept: Tally, pool: Pool) -> Any:
        """Nothing is stored if the row has been discarded, or a later count was quicker."""
        began, stamp = now(), self._stamp(pool)
        figures = self.count(pool)
        row = Tally.objects.filter(pk=kept.pk, counted_at__lte=began)
        row.update(figures=figures, stamp=stamp, counted_at=began)
        return figures

    def _stamp(self, pool: Pool) -> str:
        is_correction = Q(supersedes__isnull=False, state=Document.State.PUBLISHED)
        changed = Document.objects.filter(is_withdrawn() | is_correction)
        texts = changed.values_list("state").annotate(Count("pk"), Sum("pk")).order_by("state")
        return repr((_RELEASE, list(texts), self.setting(pool)))


def count_again(pool_ids: Collection[int]) -> None:
    """The figures may lag until a job has done so."""
    rows = Tally.objects.filter(Q(due_at=None) | ~Q(claim=""), pool__in=pool_ids)
    # After the commit, so that no judge waits for these rows. Most pools have none.
    transaction.on_commit(lambda: rows.exists() and rows.update(**due_in()), robust=True)


def discard_counts(pool_ids: Collection[int]) -> None:
    rows = Tally.objects.filter(pool__in=pool_ids)
    transaction.on_commit(lambda: rows.exists() and rows.delete(), robust=True)
