"""Waiting between HITs, and leaving."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from hits.marketplaces import marketplace_of
from hits.models import Assignment, Visit
from hits.work import visits
from hits.work.pages import go, show, visit_page
from hits.work.pay import earnings_of, notes_on
from hits.work.seats import may_resume, take_seat, unsent_seat
from hits.work.stages import SHUT_OUT, Stage, stage_of
from quality.models import Answer


def stage_on_return(visit: Visit) -> Stage:
    """For a page that someone from a marketplace may load after their visit has gone idle."""
    market = marketplace_of(visit.campaign)
    is_idle = visit.state == Visit.State.ABANDONED and not market.is_invited
    if is_idle and not visits.reopen(visit) and not market.pays_per_hit:
        visits.end_early(visit, visits.WENT_IDLE)  # We have no place left, so they get the code.
    return stage_of(visit)


@visit_page("GET")
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker: whichever step they are at."""
    stage, news = stage_on_return(visit), request.GET.get("news", "")
    if stage is Stage.CONSENT:
        return go("consent", visit)
    if stage is Stage.TRAINING:
        return go("test" if visit.enrolment.attempts.exists() else "lessons", visit)
    seat = None if stage in SHUT_OUT else unsent_seat(visit)
    if seat and seat.state == Assignment.State.IN_PROGRESS:
        return go("hit", seat.visit, seat.pk, news=news)
    can_go_on = stage is Stage.READY or stage is Stage.RETURNED
    if not can_go_on and not marketplace_of(visit.campaign).pays_per_hit:
        visits.end_visit(visit)  # One reward covers the whole visit, so they need its way out.
        stage = Stage.DONE
    return _finished(visit, news) if stage is Stage.DONE else _lobby(visit, stage, seat, news)


def _finished(visit: Visit, news: str) -> HttpResponse:
    campaign = visit.campaign
    is_short = visit.hits_done < campaign.hits_per_visit
    return show(
        "finished",
        campaign,
        visit=visit,
        stage=Stage.DONE,
        news="" if visit.state == Visit.State.REFUSED else news,  # It may promise pay.
        exit=marketplace_of(campaign).exit(visit),
        is_short=is_short,
        ran_out=is_short and visits.ran_out_of_work(visit),
        notes=notes_on(campaign, Visit.objects.filter(pk=visit.pk)),
    )


def _lobby(visit: Visit, stage: Stage, lapsed: Assignment | None, news: str) -> HttpResponse:
    campaign = visit.campaign
    context: dict[str, Any] = {
        "visit": visit,
        "stage": stage,
        "news": news,
        "lapsed": lapsed,
        "may_resume": lapsed and may_resume(lapsed),
    }
    if campaign.is_demo:
        own = Answer.objects.filter(author=visit.enrolment.author_id).select_related("verdict")
        context["answers"] = answers = own.order_by("-pk")[: campaign.lines_per_hit]
        context["is_checking"] = not all(hasattr(answer, "verdict") for answer in answers)
    return show("lobby", campaign, **context)


@visit_page("POST")
def take(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker. Only a trained one is given a HIT."""
    if not visit.enrolment.trained_at:
        return go("home", visit)
    return next_hit(visit)


def next_hit(visit: Visit, *, after_sending: bool = False) -> HttpResponse:
    visit = visits.next_visit(visit)
    if seat := take_seat(visit):
        return go("hit", visit, seat.pk, news="sent" if after_sending else "")
    if stage_of(visit) is Stage.READY and not marketplace_of(visit.campaign).pays_per_hit:
        visits.finish(visit)  # They came in good faith, so they still reach the completion page.
    return go("home", visit, news="last" if after_sending else "none")


@visit_page("GET")
def earnings(request: HttpRequest, visit: Visit) -> HttpResponse:
    """An invited worker: what they have earned in this campaign. A marketplace tells its own."""
    campaign, own = visit.campaign, visit.enrolment.visits.all()
    if not marketplace_of(campaign).is_invited:
        return go("home", visit)
    earned, notes = earnings_of(campaign, own), notes_on(campaign, own)
    return show("earnings", campaign, visit=visit, earned=earned, notes=notes)
