"""Waiting between HITs, and leaving."""

from typing import Any

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse

from hits.marketplaces import marketplace_of
from hits.models import Payment, Visit
from hits.work import visits
from hits.work.pages import go, show, visit_page
from hits.work.seats import current_seat, take_seat
from quality.models import Answer

State = Visit.State
RETURNED = "This work was returned, or its time ran out. Please go back and look for other work."


@visit_page("GET")
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker: whichever step they are at."""
    campaign, enrolment = visit.campaign, visit.enrolment
    market = marketplace_of(campaign)
    if visit.state == State.RETURNED:
        return show("closed", campaign, 403, reason=RETURNED)
    if visit.state not in (State.OPEN, State.ABANDONED) and not market.is_invited:
        return show("finished", campaign, visit=visit, exit=market.exit(visit))
    if enrolment.blocked_at and not market.is_invited:
        return show("closed", campaign, 403)
    if not enrolment.consented_at:
        return go("consent", visit)
    if not enrolment.trained_at:
        return go("test" if enrolment.attempts.exists() else "lessons", visit)
    if seat := current_seat(visit):
        return go("hit", visit, seat.pk)
    context: dict[str, Any] = {
        "visit": visit,
        "is_invited": market.is_invited,
        "news": request.GET.get("news"),
    }
    if campaign.is_demo:
        own = Answer.objects.filter(author=enrolment.author_id).select_related("verdict")
        context["answers"] = answers = own.order_by("-pk")[: campaign.lines_per_hit]
        context["is_checking"] = not all(hasattr(answer, "verdict") for answer in answers)
    return show("lobby", campaign, **context)


@visit_page("POST")
def take(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker. Only a trained one is given a HIT."""
    if not visit.enrolment.trained_at:
        return go("home", visit)
    return next_hit(visit)


def next_hit(visit: Visit) -> HttpResponse:
    visit = visits.next_visit(visit)
    if assignment := take_seat(visit):
        return go("hit", visit, assignment.pk)
    if not marketplace_of(visit.campaign).pays_per_hit:
        visits.finish(visit)  # They came in good faith, so they still reach the completion page.
    return go("home", visit, query="?news=none")


@visit_page("GET")
def earnings(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker: what they have earned in this campaign."""
    campaign, own = visit.campaign, visit.enrolment.visits
    if not marketplace_of(campaign).is_invited:
        return go("home", visit)
    payments = Payment.objects.filter(visit__in=own.all()).exclude(state=Payment.State.CANCELLED)
    totals = dict(payments.values_list("state").annotate(Sum("cents")).order_by())
    return show(
        "earnings",
        campaign,
        visit=visit,
        waiting=own.filter(state=State.SUBMITTED).count() * campaign.visit_reward_cents,
        approved=totals.get(Payment.State.PENDING, 0) + totals.get(Payment.State.UNKNOWN, 0),
        paid=totals.get(Payment.State.PAID, 0),
        notes=payments.exclude(kind=Payment.Kind.REWARD).order_by("-pk"),
    )
