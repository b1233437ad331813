"""What a worker is told about their pay."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from hits.models import Assignment, Campaign, HitItem, Payment, Visit
from hits.models.campaigns import askable
from quality.models import Item, Pool

State = Payment.State


class Earnings(NamedTuple):
    waiting_cents: int
    approved_cents: int
    paid_cents: int


class Note(NamedTuple):
    """A bonus or a refusal, with what lets the worker know which work it is for."""

    payment: Payment
    sent_at: datetime | None
    first_line: str
    was_checking: bool


def _payments(visits: QuerySet[Visit]) -> QuerySet[Payment]:
    return Payment.objects.filter(visit__in=visits).exclude(state=State.CANCELLED)


def earnings_of(campaign: Campaign, visits: QuerySet[Visit]) -> Earnings:
    totals = dict(_payments(visits).values_list("state").annotate(Sum("cents")).order_by())
    waiting = visits.filter(state=Visit.State.SUBMITTED).count() * campaign.visit_reward_cents
    paid = totals.pop(State.PAID, 0)
    return Earnings(waiting, sum(totals.values()), paid)


def notes_on(campaign: Campaign, visits: QuerySet[Visit]) -> list[Note]:
    """The latest comes first. No line of a withdrawn document is quoted."""
    payments = _payments(visits).exclude(kind=Payment.Kind.REWARD)
    sent = Assignment.objects.filter(
        visit__in=payments.values("visit"), state=Assignment.State.SUBMITTED
    )
    checking = set(sent.filter(hit__is_checking=True).values_list("visit", flat=True))
    lines = {} if campaign.pool.kind == Pool.Kind.READ else _first_lines(sent)
    return [
        Note(one, one.visit.finished_at, lines.get(one.visit_id, ""), one.visit_id in checking)
        for one in payments.select_related("visit").order_by("-pk")
    ]


def _first_lines(seats: QuerySet[Assignment]) -> dict[int, str]:
    """By visit."""
    items = askable(Item.objects.filter(entries__hit__in=seats.values("hit")))
    entries = HitItem.objects.filter(item__in=items).order_by("-item")
    by_hit = dict(entries.values_list("hit", "item__text"))
    latest_first = seats.order_by("-pk").values_list("visit", "hit")
    return {visit: by_hit[hit] for visit, hit in latest_first if hit in by_hit}
