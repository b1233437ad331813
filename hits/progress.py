"""How a campaign is going, and what is stuck."""

from datetime import timedelta
from statistics import median
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils.timezone import now

from hits.marketplaces import marketplace_of
from hits.marketplaces.prolific import floor_cents_per_hour
from hits.models import Assignment, Campaign
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.budget import visit_cost_cents
from hits.stuck import stuck_money
from hits.training.material import training_of
from quality.models import Answer, Verdict
from web.templatetags.ui import money

TIMED_HITS = 500  # The median is over the latest ones.
LATEST_COMMENTS = 5
QUIET = timedelta(hours=1)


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
    funnel: dict[str, int]
    stuck: list[str]

    @property
    def verdicts(self) -> list[tuple[str, int]]:
        names = ["Accepted", "Held for review", "Excluded", "Being checked"]
        return list(
            zip(names, [self.accepted, self.held, self.excluded, self.waiting], strict=True)
        )


def progress(campaign: Campaign) -> Progress:
    pool = campaign.pool
    items = pool.items.aggregate(
        all=Count("pk"),
        done=Count("pk", filter=Q(quota__gt=0, shortfall=0, judged__gte=F("quota"))),
        short=Count("pk", filter=Q(shortfall__gt=0)),
    )
    free = campaign.hits.filter(HAS_FREE_SEAT).aggregate(n=Sum(F("seats") - F("taken"), default=0))
    assignments = Assignment.objects.filter(hit__campaign=campaign)
    seats = dict(assignments.values_list("state").annotate(Count("pk")).order_by())
    verdicts = dict(pool.verdicts.values_list("state").annotate(Count("pk")).order_by())
    times = assignments.exclude(seconds=None).order_by("-pk").values_list("seconds", flat=True)
    seconds = median(latest) if (latest := [t for t in times[:TIMED_HITS] if t]) else None
    report = Progress(
        items=items["all"],
        items_done=items["done"],
        free_seats=free["n"],
        workers_now=seats.get(Assignment.State.HELD, 0),
        hits_submitted=seats.get(Assignment.State.SUBMITTED, 0),
        waiting=Answer.objects.filter(due_at__isnull=False, item__pool=pool).count(),
        accepted=verdicts.get(Verdict.State.ACCEPTED, 0),
        held=verdicts.get(Verdict.State.HELD, 0),
        excluded=verdicts.get(Verdict.State.EXCLUDED, 0),
        median_seconds=seconds,
        hourly_cents=round(campaign.reward_cents * 3600 / seconds) if seconds else None,
        funnel=_funnel(campaign),
        stuck=[],
    )
    return report._replace(stuck=_stuck(campaign, report, items["short"]))


def latest_comments(campaign: Campaign) -> list[Assignment]:
    commented = Assignment.objects.filter(hit__campaign=campaign).exclude(comment="")
    return list(commented.select_related("enrolment__worker").order_by("-pk")[:LATEST_COMMENTS])


def _funnel(campaign: Campaign) -> dict[str, int]:
    trained = Q(trained_at__isnull=False)
    steps = {"Invited" if marketplace_of(campaign).is_invited else "Arrived": Q(pk__isnull=False)}
    steps["Consented"] = Q(consented_at__isnull=False)
    for number in range(1, len(training_of(campaign).tests) + 1):
        steps[f"Passed test {number}"] = trained | Q(tests_passed__gte=number)
    steps["Answered"] = Q(author__judged__gt=0)
    counts = {f"step{n}": Count("pk", filter=step) for n, step in enumerate(steps.values())}
    return dict(zip(steps, campaign.enrolments.aggregate(**counts).values(), strict=True))


def _stuck(campaign: Campaign, report: Progress, short_items: int) -> list[str]:
    """Each message says what is wrong and what to do."""
    running, stuck = campaign.state == Campaign.State.RUNNING, []
    room = campaign.budget_cents - campaign.reserved_cents
    unfunded = short_items or (report.free_seats and campaign.places == campaign.places_taken > 0)
    if running and unfunded and room < visit_cost_cents(campaign) * campaign.pool.wanted:
        stuck.append("Some lines need more answers than the budget can buy. Raise it below.")
    if running and report.free_seats and not report.workers_now and _is_quiet(campaign):
        stuck.append(
            "Seats are free, but nobody has started in the last hour. A worker answers a line only "
            "once, so the campaign may need new people."
        )
    if (
        report.hourly_cents
        and report.hourly_cents < floor_cents_per_hour(campaign.currency)
        and report.hits_submitted > 4
    ):
        rate = money(report.hourly_cents, campaign.currency)
        stuck.append(f"Workers earn only {rate} an hour. Make it up with bonuses on the Work tab.")
    return [*stuck_money(campaign), *stuck]


def _is_quiet(campaign: Campaign) -> bool:
    since = now() - QUIET
    is_new = campaign.launched_at is None or campaign.launched_at > since
    return not is_new and not campaign.visits.filter(started_at__gt=since).exists()
