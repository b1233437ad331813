"""How a campaign is going."""

from statistics import median
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from hits.campaigns.stuck import what_is_stuck
from hits.checking.progress import waits
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign
from hits.models.work import seats_in_progress
from hits.money.ledger import unapproved_cents
from hits.training.material import training_of
from quality.models import Pool
from quality.review.reports import verdict_counts

TIMED_HITS = 500  # The median is over the latest ones.
HITS_TO_JUDGE_PAY = 5


class Progress(NamedTuple):
    items: int
    items_done: int
    free_seats: int
    workers_now: int
    hits_submitted: int
    waiting: int
    accepted: int
    held: int
    excluded: int
    median_seconds: float | None
    hourly_cents: int | None
    unapproved_cents: int
    funnel: dict[str, int]
    stuck: list[str]
    checking: dict[str, int]  # See `Waits`.

    @property
    def verdicts(self) -> list[tuple[str, int]]:
        return [
            ("Accepted", self.accepted),
            ("Held for review", self.held),
            ("Excluded", self.excluded),
            ("Being judged", self.waiting),
        ]


def is_done(pool: Pool) -> Q:
    """Of an item. Without checking, one that reached the cap is done even if none was accepted."""
    is_written = Q(quota__gt=0, shortfall=0, judged__gte=F("quota"))
    return Q(is_confirmed=True) if pool.checking else is_written


class LineCounts(NamedTuple):
    """The part of `Progress` that takes a pass over all of a campaign's lines or answers."""

    items: int
    items_done: int
    accepted: int
    held: int
    excluded: int
    checking: dict[str, int]


def count_lines(campaign: Campaign) -> LineCounts:
    pool = campaign.pool
    items = pool.items.aggregate(items=Count("pk"), items_done=Count("pk", filter=is_done(pool)))
    verdicts = verdict_counts(pool.present_verdicts())
    return LineCounts(**items, **verdicts, checking=waits(campaign)._asdict())


def progress(campaign: Campaign, lines: LineCounts | None = None) -> Progress:
    # First, so that once nothing waits, the verdicts that are counted below are all there.
    waiting = campaign.pool.unjudged_answers().count()
    seats = campaign.hits.aggregate(all=Sum("seats", default=0), used=Sum("taken", default=0))
    workers_now, latest = seats_in_progress(campaign).count(), _latest_seconds(campaign)
    hourly_cents = round(campaign.reward_cents * 3600 / median(latest)) if latest else None
    return Progress(
        **(lines or count_lines(campaign))._asdict(),
        free_seats=seats["all"] - seats["used"],
        workers_now=workers_now,
        hits_submitted=max(seats["used"] - workers_now, 0),
        waiting=waiting,
        median_seconds=median(latest) if latest else None,
        hourly_cents=hourly_cents,
        unapproved_cents=unapproved_cents(campaign),
        funnel=_funnel(campaign),
        stuck=what_is_stuck(campaign, hourly_cents if len(latest) >= HITS_TO_JUDGE_PAY else None),
    )


def _latest_seconds(campaign: Campaign) -> list[float]:
    """HITs are handed out in order, so the latest work is on the last that have any."""
    hits = campaign.hits.filter(taken__gt=0).order_by("-pk").values("pk")[:TIMED_HITS]
    timed = Assignment.objects.filter(hit__in=hits, seconds__gt=0).order_by("-pk")
    return list(filter(None, timed.values_list("seconds", flat=True)[:TIMED_HITS]))


def _funnel(campaign: Campaign) -> dict[str, int]:
    trained = Q(trained_at__isnull=False)
    steps = {"Invited" if marketplace_of(campaign).is_invited else "Arrived": Q(pk__isnull=False)}
    steps["Consented"] = Q(consented_at__isnull=False)
    for number in range(1, len(training_of(campaign).tests) + 1):
        steps[f"Passed test {number}"] = trained | Q(tests_passed__gte=number)
    steps["Answered"] = Q(author__judged__gt=0)
    counts = {f"step{n}": Count("pk", filter=step) for n, step in enumerate(steps.values())}
    return dict(zip(steps, campaign.enrolments.aggregate(**counts).values(), strict=True))
