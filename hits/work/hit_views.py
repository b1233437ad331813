"""Doing one HIT."""

from collections.abc import Sequence

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from db.prepared import Given, Select
from hits.campaigns.ratings import SCALE
from hits.campaigns.withdrawals import leave_empty_hit
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Visit
from hits.work.pages import go, show, visit_page
from hits.work.questions import (
    CONFIDENCE,
    Question,
    add_suggestions,
    check_text,
    hit_questions,
    read_answers,
    sample_questions,
)
from hits.work.seats import keep_seat, take_seat
from hits.work.submitting import submit
from hits.work.visit_views import next_hit
from hits.work.visits import free_seat, next_visit
from quality.models import Answer

MAX_COMMENT_CHARACTERS = 2000
UNANSWERED = (Assignment.State.IN_PROGRESS, Assignment.State.EXPIRED)
_SEAT = Select(lambda: Assignment.objects.filter(pk=Given("pk"), visit=Given("visit")))


def hit_page(campaign: Campaign, questions: Sequence[Question], **context: object) -> HttpResponse:
    if campaign.show_suggestions:
        add_suggestions(questions)
    asked = {"questions": questions, "confidence": CONFIDENCE, "scale": SCALE}
    cards = render_to_string(
        "work/questions.html", asked | {"kind": campaign.pool.kind}, using="jinja2"
    )
    return show(
        "hit",
        campaign,
        200,
        cards=mark_safe(cards),  # Jinja has escaped it.
        is_invited=marketplace_of(campaign).is_invited,
        has_errors=any(question.errors for question in questions),
        has_warnings=any(question.warnings for question in questions),
        **context,
    )


def sample_hit_page(campaign: Campaign, notice: str) -> HttpResponse:
    return hit_page(campaign, sample_questions(campaign), preview=notice)


def _own_seat(visit: Visit, assignment_id: int) -> Assignment:
    is_an_id = assignment_id.bit_length() < 64
    if not (is_an_id and (assignment := _SEAT.first(pk=assignment_id, visit=visit.pk))):
        raise Http404
    assignment.visit = visit
    return assignment


@visit_page("GET", "POST")
def hit(request: HttpRequest, visit: Visit, assignment_id: int) -> HttpResponse:
    """The worker who took this seat."""
    assignment = _own_seat(visit, assignment_id)
    if assignment.state not in UNANSWERED:
        news = "?news=sent" if assignment.seconds else "?news=withdrawn"
        return go("home", visit, query="" if assignment.state == Assignment.State.SKIPPED else news)
    campaign = visit.campaign
    if visit.enrolment.blocked_at:
        return show("closed", campaign, 403)
    questions = hit_questions(assignment.hit_id)
    if not questions:
        is_done = leave_empty_hit(assignment)
        return go("home", visit, query="?news=withdrawn") if is_done else next_hit(visit)
    if "skip" in request.POST:
        free_seat(assignment, Assignment.State.SKIPPED)
        return next_hit(visit)
    comment = clean(request.POST.get("comment", ""))[:MAX_COMMENT_CHARACTERS]
    context = {"visit": visit, "assignment": assignment, "comment": comment}
    answers = read_answers(questions, request.POST.dict(), campaign) if request.POST else None
    if answers is None:
        return hit_page(campaign, questions, **context)
    try:
        return _send(assignment, answers, comment, stop="stop" in request.POST)
    except InputError as error:
        return hit_page(campaign, questions, refusal=error, **context)


def _send(seat: Assignment, answers: list[Answer], comment: str, *, stop: bool) -> HttpResponse:
    """Store the answers and move on. As a rule, one commit covers them and the next seat."""
    with transaction.atomic():
        if not submit(seat, answers, comment) or stop:
            return go("home", seat.visit, query="?news=sent")
        visit = next_visit(seat.visit)
        ahead = take_seat(visit, wait=False)
    if ahead and (questions := hit_questions(ahead.hit_id)):
        # A redirect would cost a round trip. The form has its own address, and a repeat is safe.
        return hit_page(visit.campaign, questions, visit=visit, assignment=ahead)
    return next_hit(visit)


@visit_page("POST")
def check(request: HttpRequest, visit: Visit, assignment_id: int) -> HttpResponse:
    """The worker who took this seat: what is wrong with one answer so far."""
    assignment = _own_seat(visit, assignment_id)
    keep_seat(visit)
    originals = {str(q.item.pk): q.item.text for q in hit_questions(assignment.hit_id)}
    original = originals.get(request.POST.get("item", ""))
    text = clean(request.POST.get("text", ""))
    errors, warnings = check_text(original, text) if original and text else ([], [])
    return JsonResponse({"errors": errors, "warnings": warnings})
