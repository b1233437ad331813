"""Doing one HIT."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite
from corpus_text.writing import blocks
from hits.campaigns.contexts import section_around
from hits.campaigns.withdrawals import leave_empty_hit
from hits.checking.questions import CHECKING, checking_questions
from hits.kinds import kind_of
from hits.kinds.base import Asking, Question
from hits.kinds.read import Sheet
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Visit
from hits.work.pages import go, show, visit_page
from hits.work.questions import (
    add_suggestions,
    hit_questions,
    read_replies,
    sample_questions,
)
from hits.work.reading_views import passage_page
from hits.work.seats import UNSENT, keep_seat, resume, take_seat_ahead
from hits.work.stages import Stage, stage_of
from hits.work.submitting import submit, why_gone
from hits.work.visit_views import next_hit
from hits.work.visits import STOPPED, abandon, end_early, free_seat, new_invited_visit

MAX_COMMENT_CHARACTERS = 2000
State = Assignment.State


def hit_page(
    campaign: Campaign, questions: Sequence[Question], kind: Asking | None = None, **context: Any
) -> HttpResponse:
    if campaign.show_suggestions and kind is not CHECKING:
        add_suggestions(questions)
    seat = context.get("assignment")
    address = reverse("work:hit", args=[context["visit"].token, seat.pk]) if seat else ""
    for question in questions:
        question.address = address
    context["stage"] = stage_of(context["visit"]) if seat else Stage.READY
    context["address"] = address
    has_errors = any(question.errors for question in questions)
    shown = {
        "campaign": campaign,
        "kind": kind or kind_of(campaign),
        "questions": questions,
        "is_invited": marketplace_of(campaign).is_invited,
        "has_errors": has_errors,
        "has_warnings": any(question.warnings for question in questions),
    }
    body = render_to_string("work/hit_body.html", shown | context, using="jinja2")
    # Jinja has escaped it.
    return show("hit", campaign, 200, body=mark_safe(body), has_errors=has_errors, **context)


def sample_hit_page(campaign: Campaign, notice: str) -> HttpResponse:
    return hit_page(
        campaign, kind_of(campaign).as_sample(campaign, sample_questions(campaign)), preview=notice
    )


def _asked(seat: Assignment) -> tuple[Asking, list[Question]]:
    if questions := hit_questions(seat.hit_id):
        kind = kind_of(seat.visit.campaign)
        return kind, kind.as_dealt(seat, questions)
    return CHECKING, checking_questions(seat)


@visit_page("GET", "POST")
def hit(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """The worker who took this seat."""
    visit, posted = assignment.visit, request.POST
    if assignment.state not in UNSENT:
        return _after(assignment, is_repeat=bool(posted))
    if visit.enrolment.blocked_at:
        return _blocked(assignment, posted)
    if "leave" in posted:
        return _leave(assignment)
    kind, questions = _asked(assignment)
    if not questions:
        return _after(assignment) if leave_empty_hit(assignment) else next_hit(visit)
    is_held = assignment.state == State.IN_PROGRESS or resume(assignment)
    visit, campaign = assignment.visit, visit.campaign
    if "skip" in posted:
        free_seat(assignment, State.SKIPPED)
        return next_hit(visit)
    if isinstance(sheet := questions[0], Sheet) and ("read" in posted or not sheet.is_read):
        return passage_page(request, assignment, sheet) if is_held else go("home", visit)
    comment = clean(posted.get("comment", ""))[:MAX_COMMENT_CHARACTERS]
    context = {"visit": visit, "assignment": assignment, "comment": comment}
    replies = read_replies(kind, questions, posted.dict()) if posted else None
    if replies is None:
        news = "" if posted else request.GET.get("news")
        gone = "" if is_held else why_gone(visit)
        return hit_page(campaign, questions, kind, news=news, gone=gone, **context)
    try:
        return _send(assignment, kind, replies, comment, stop="stop" in posted)
    except InputError as error:
        return hit_page(campaign, questions, kind, gone=error, **context)


def _after(seat: Assignment, *, is_repeat: bool = False) -> HttpResponse:
    """Move on from a seat that is settled, perhaps by another click a moment ago."""
    seat.refresh_from_db(fields=["state", "seconds"])
    if seat.state != State.SUBMITTED:
        return go("home", seat.visit)
    if seat.seconds is None:
        return go("home", seat.visit, news="withdrawn")
    return go("home", seat.visit, news="again" if is_repeat else "sent")


def _blocked(seat: Assignment, posted: QueryDict) -> HttpResponse:
    """Show only what they typed. A link may be revoked because it is in the wrong hands."""
    names = [*(f"text-{question.id}" for question in _asked(seat)[1]), "comment"]
    typed = {name: posted.get(name, "") for name in names}
    context = {"visit": seat.visit, "stage": Stage.BLOCKED, "assignment": seat, "typed": typed}
    return show("blocked", seat.visit.campaign, 200, **context)


def _leave(seat: Assignment) -> HttpResponse:
    """Stop without sending. An invited worker gets the seat back later, if it is still free."""
    visit, market = seat.visit, marketplace_of(seat.visit.campaign)
    if not market.pays_per_hit:
        end_early(visit, STOPPED)
    elif market.is_invited and seat.state == State.IN_PROGRESS:
        abandon(visit)
    return go("home", visit)


def _send(
    seat: Assignment, kind: Asking, replies: list[Any], comment: str, *, stop: bool
) -> HttpResponse:
    """Store the answers and move on. As a rule, one commit covers them and the next seat."""
    with transaction.atomic():
        is_new = submit(seat, replies, comment, kind)
        if stop or not is_new:
            return go("home", seat.visit, news="sent" if is_new else "again")
        visit = seat.visit
        if marketplace_of(visit.campaign).is_invited:
            visit = new_invited_visit(visit.campaign, visit.enrolment) or visit
        ahead = take_seat_ahead(visit) if visit.state == Visit.State.OPEN else None
    if ahead and (questions := hit_questions(ahead.hit_id)):
        # A redirect would cost a round trip. The form has its own address, and a repeat is safe.
        return hit_page(visit.campaign, questions, visit=visit, assignment=ahead, news="sent")
    return next_hit(visit, after_sending=True)


@visit_page("POST")
def check(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """The worker who took this seat: what is wrong with one answer so far."""
    kind, questions = _asked(assignment)
    if not (questions and _hold_on(assignment)):
        return JsonResponse({"errors": [], "warnings": [], "is_gone": True})
    question = next((q for q in questions if q.id == request.POST.get("item")), None)
    text = clean_rewrite(request.POST.get("text", ""))
    errors, warnings = kind.check(question, text) if question and text else ([], [])
    return JsonResponse({"errors": errors, "warnings": warnings})


def _hold_on(seat: Assignment) -> bool:
    """Typing keeps a seat, or gets it back. Return False if the HIT can no longer be sent."""
    if seat.state == State.EXPIRED:
        return resume(seat)
    if is_held := seat.state == State.IN_PROGRESS and stage_of(seat.visit) is not Stage.BLOCKED:
        keep_seat(seat.visit)
    return is_held


@visit_page("GET")
def section(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """The worker who holds this seat: the part of the document that one question is from."""
    visit = assignment.visit
    may_read = assignment.state in UNSENT and not visit.enrolment.blocked_at
    questions = _asked(assignment)[1] if may_read else []
    question = next((q for q in questions if q.id == request.GET.get("of")), None)
    if not (question and (found := section_around(question.item))):
        return show("section", visit.campaign, 404)
    return show("section", visit.campaign, title=question.title, blocks=list(blocks(found)))
