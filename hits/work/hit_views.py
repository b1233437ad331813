"""Doing one HIT."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Visit
from hits.ratings import SCALE
from hits.seats import keep_seat
from hits.submitting import submit
from hits.visits import free_seat
from hits.work.pages import go, show, visit_page
from hits.work.questions import (
    CONFIDENCE,
    Question,
    add_context,
    check_text,
    load_questions,
    read_answers,
)
from hits.work.visit_views import next_hit
from quality.models import Item

MAX_COMMENT_CHARACTERS = 2000
UNANSWERED = (Assignment.State.HELD, Assignment.State.EXPIRED)


def hit_page(campaign: Campaign, questions: Sequence[Question], **context: object) -> HttpResponse:
    add_context(questions, campaign)
    return show(
        "hit",
        campaign,
        200,
        questions=questions,
        question_template=f"work/kinds/{campaign.pool.kind}.html",
        confidence=CONFIDENCE.items(),
        scale=SCALE.items(),
        is_invited=marketplace_of(campaign).is_invited,
        has_errors=any(question.errors for question in questions),
        has_warnings=any(question.warnings for question in questions),
        **context,
    )


def sample_hit_page(campaign: Campaign, notice: str) -> HttpResponse:
    first = campaign.pool.items.order_by("pk").values("pk")[: campaign.lines_per_hit]
    return hit_page(campaign, load_questions(Item.objects.filter(pk__in=first)), preview=notice)


@visit_page("GET", "POST")
def hit(request: HttpRequest, visit: Visit, assignment_id: int) -> HttpResponse:
    """The worker who took this seat."""
    assignment = get_object_or_404(visit.assignments, pk=assignment_id)
    if assignment.state not in UNANSWERED:
        return go("home", visit, query="?news=sent" if assignment.seconds else "")
    campaign = visit.campaign
    if visit.enrolment.blocked_at:
        return show("closed", campaign, 403)
    questions = load_questions(Item.objects.filter(entries__hit=assignment.hit_id))
    if not questions or "skip" in request.POST:
        free_seat(assignment, Assignment.State.SKIPPED)
        return next_hit(visit)
    comment = clean(request.POST.get("comment", ""))[:MAX_COMMENT_CHARACTERS]
    context = {"visit": visit, "assignment": assignment, "comment": comment}
    answers = read_answers(questions, request.POST.dict(), campaign) if request.POST else None
    if answers is None:
        return hit_page(campaign, questions, **context)
    try:
        stored = submit(assignment, answers, comment)
    except InputError as error:
        return hit_page(campaign, questions, refusal=error, **context)
    if stored and "stop" not in request.POST:
        return next_hit(visit)
    return go("home", visit, query="?news=sent")


@visit_page("POST")
def check(request: HttpRequest, visit: Visit, assignment_id: int) -> HttpResponse:
    """The worker who took this seat: what is wrong with one answer so far."""
    assignment = get_object_or_404(visit.assignments, pk=assignment_id)
    keep_seat(visit)
    items = Item.objects.filter(entries__hit=assignment.hit_id).values_list("pk", "text")
    original = {str(pk): text for pk, text in items}.get(request.POST.get("item", ""))
    text = clean(request.POST.get("text", ""))
    errors, warnings = check_text(original, text) if original and text else ([], [])
    return JsonResponse({"errors": errors, "warnings": warnings})
