"""Doing one HIT."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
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
from hits.work.seats import keep_seat, take_seat_ahead
from hits.work.submitting import submit
from hits.work.visit_views import next_hit
from hits.work.visits import free_seat, new_invited_visit

MAX_COMMENT_CHARACTERS = 2000
UNANSWERED = (Assignment.State.IN_PROGRESS, Assignment.State.EXPIRED)


def hit_page(
    campaign: Campaign, questions: Sequence[Question], kind: Asking | None = None, **context: Any
) -> HttpResponse:
    if campaign.show_suggestions and kind is not CHECKING:
        add_suggestions(questions)
    seat = context.get("assignment")
    address = reverse("work:hit", args=[context["visit"].token, seat.pk]) if seat else ""
    for question in questions:
        question.address = address
    has_errors = any(question.errors for question in questions)
    shown = {
        "campaign": campaign,
        "kind": kind or kind_of(campaign),
        "questions": questions,
        "is_invited": marketplace_of(campaign).is_invited,
        "has_errors": has_errors,
        "has_warnings": any(question.warnings for question in questions),
        "address": address,
        "reverse": reverse,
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
    visit = assignment.visit
    if assignment.state not in UNANSWERED:
        news = "?news=sent" if assignment.seconds else "?news=withdrawn"
        return go("home", visit, query="" if assignment.state == Assignment.State.SKIPPED else news)
    campaign = visit.campaign
    if visit.enrolment.blocked_at:
        return show("closed", campaign, 403)
    kind, questions = _asked(assignment)
    if not questions:
        is_done = leave_empty_hit(assignment)
        return go("home", visit, query="?news=withdrawn") if is_done else next_hit(visit)
    if "skip" in request.POST:
        free_seat(assignment, Assignment.State.SKIPPED)
        return next_hit(visit)
    if isinstance(sheet := questions[0], Sheet) and ("read" in request.POST or not sheet.is_read):
        return passage_page(request, assignment, sheet)
    comment = clean(request.POST.get("comment", ""))[:MAX_COMMENT_CHARACTERS]
    context = {"visit": visit, "assignment": assignment, "comment": comment}
    replies = read_replies(kind, questions, request.POST.dict()) if request.POST else None
    if replies is None:
        return hit_page(campaign, questions, kind, **context)
    try:
        return _send(assignment, kind, replies, comment, stop="stop" in request.POST)
    except InputError as error:
        return hit_page(campaign, questions, kind, refusal=error, **context)


def _send(
    seat: Assignment, kind: Asking, replies: list[Any], comment: str, *, stop: bool
) -> HttpResponse:
    """Store the answers and move on. As a rule, one commit covers them and the next seat."""
    with transaction.atomic():
        if not submit(seat, replies, comment, kind) or stop:
            return go("home", seat.visit, query="?news=sent")
        visit = seat.visit
        if marketplace_of(visit.campaign).is_invited:
            visit = new_invited_visit(visit.campaign, visit.enrolment) or visit
        ahead = take_seat_ahead(visit) if visit.state == Visit.State.OPEN else None
    if ahead and (questions := hit_questions(ahead.hit_id)):
        # A redirect would cost a round trip. The form has its own address, and a repeat is safe.
        return hit_page(visit.campaign, questions, visit=visit, assignment=ahead)
    return next_hit(visit)


@visit_page("POST")
def check(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """The worker who took this seat: what is wrong with one answer so far."""
    keep_seat(assignment.visit)
    kind, questions = _asked(assignment)
    question = next((q for q in questions if q.id == request.POST.get("item")), None)
    text = clean_rewrite(request.POST.get("text", ""))
    errors, warnings = kind.check(question, text) if question and text else ([], [])
    return JsonResponse({"errors": errors, "warnings": warnings})


@visit_page("GET")
def section(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """The worker who holds this seat: the part of the document that one question is from."""
    visit = assignment.visit
    may_read = assignment.state in UNANSWERED and not visit.enrolment.blocked_at
    questions = _asked(assignment)[1] if may_read else []
    question = next((q for q in questions if q.id == request.GET.get("of")), None)
    if not (question and (found := section_around(question.item))):
        return show("section", visit.campaign, 404)
    return show("section", visit.campaign, title=question.title, blocks=list(blocks(found)))
