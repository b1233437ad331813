"""How a campaign is going."""

from statistics import median
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from hits.campaigns.stuck import what_is_stuck
from hits.checking.progress import waits
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.ledger import unapproved_cents
from hits.training.material import training_of
from quality.models import Answer, Pool, Verdict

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


def progress(campaign: Campaign) -> Progress:
    pool = campaign.pool
    items = pool.items.aggregate(all=Count("pk"), done=Count("pk", filter=is_done(pool)))
    free = campaign.hits.filter(HAS_FREE_SEAT).aggregate(n=Sum(F("seats") - F("taken"), default=0))
    assignments = Assignment.objects.filter(hit__campaign=campaign)
    seats = dict(assignments.values_list("state").annotate(Count("pk")).order_by())
    verdicts = dict(pool.verdicts.values_list("state").annotate(Count("pk")).order_by())
    times = assignments.exclude(seconds=None).order_by("-pk").values_list("seconds", flat=True)
    latest = [seconds for seconds in times[:TIMED_HITS] if seconds]
    hourly_cents = round(campaign.reward_cents * 3600 / median(latest)) if latest else None
    return Progress(
        items=items["all"],
        items_done=items["done"],
        free_seats=free["n"],
        workers_now=seats.get(Assignment.State.IN_PROGRESS, 0),
        hits_submitted=seats.get(Assignment.State.SUBMITTED, 0),
        waiting=Answer.objects.filter(due_at__isnull=False, item__pool=pool).count(),
        accepted=verdicts.get(Verdict.State.ACCEPTED, 0),
        held=verdicts.get(Verdict.State.HELD, 0),
        excluded=verdicts.get(Verdict.State.EXCLUDED, 0),
        median_seconds=median(latest) if latest else None,
        hourly_cents=hourly_cents,
        unapproved_cents=unapproved_cents(campaign),
        checking=waits(campaign)._asdict(),
        funnel=_funnel(campaign),
        stuck=what_is_stuck(campaign, hourly_cents if len(latest) >= HITS_TO_JUDGE_PAY else None),
    )


def _funnel(campaign: Campaign) -> dict[str, int]:
    trained = Q(trained_at__isnull=False)
    steps = {"Invited" if marketplace_of(campaign).is_invited else "Arrived": Q(pk__isnull=False)}
    steps["Consented"] = Q(consented_at__isnull=False)
    for number in range(1, len(training_of(campaign).tests) + 1):
        steps[f"Passed test {number}"] = trained | Q(tests_passed__gte=number)
    steps["Answered"] = Q(author__judged__gt=0)
    counts = {f"step{n}": Count("pk", filter=step) for n, step in enumerate(steps.values())}
    return dict(zip(steps, campaign.enrolments.aggregate(**counts).values(), strict=True))
