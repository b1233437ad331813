"""Reading work and deciding on it. Each page is for the campaign's own organiser."""

import secrets

from django.contrib import messages
from django.db.models import Count, Exists, Max, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from corpus_text.errors import InputError
from hits.campaigns.comments import commented, with_shown_comments
from hits.marketplaces import LINK, marketplace_of
from hits.marketplaces.matching import Match, match_export
from hits.marketplaces.syncing import dismiss
from hits.models import Assignment, Campaign, Visit
from hits.money import approval, disputes
from hits.organiser.access import campaign_page
from hits.organiser.forms import (
    ApproveAllForm,
    BonusForm,
    ExportForm,
    RefusalForm,
    ReturnForm,
    WorkFilterForm,
)
from quality.models import Answer, Vote
from web.forms import errors_on
from web.paging import page_of
from web.templatetags.ui import money

State = Visit.State
GRANTED_BEFORE = (
    "That form had already granted a bonus of {amount}, so nothing more was granted. "
    "To give another on top of it, use the form below."
)
LEFT_OUT = (
    "Those only in the export were not added, because they may include a worker who was erased. "
    "If any of them is still waiting on the platform, decide there."
)
HAS_WORK = ~Q(state=State.OPEN) & ~Q(state=State.ABANDONED, hits_done=0)
SHOWN = {
    "waiting": Q(state=State.SUBMITTED),
    "attention": ~Q(error=""),
    "unconfirmed": Q(state=State.FINISHED),
    "comments": Q(Exists(commented().filter(visit=OuterRef("pk")))),
}


@campaign_page("GET", "POST", tab="work")
def work(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting approves the waiting work that the page counted, or matches a platform's export."""
    action = request.POST.get("action")
    if action == "approve":
        if not (shown := ApproveAllForm(request.POST)).is_valid():
            raise InputError("That page was out of date. Nothing was approved.")
        count = approval.approve_shown_soon(campaign, **shown.cleaned_data)
        messages.success(request, f"Approving {count:,} now, which takes a few seconds.")
        return redirect("hits:money", campaign.pk)
    export = ExportForm(request.POST, request.FILES) if action == "match" else ExportForm()
    if export.is_valid():
        with errors_on(export, "file"):
            file = export.cleaned_data["file"]
            _report_match(request, match_export(campaign, file.read(), file.name))
            return redirect("hits:work", campaign.pk)
    filters = WorkFilterForm(request.GET)
    waiting = approval.on_the_timer(campaign).aggregate(count=Count("pk"), last=Max("due_at"))
    context = {
        "campaign": campaign,
        "export": export if marketplace_of(campaign) is LINK else None,
        "filters": filters,
        "page": page_of(request, _filtered_visits(campaign, filters)),
        "waiting": waiting,
        "waiting_cents": waiting["count"] * campaign.visit_reward_cents,
    }
    return render(request, "hits/work.html", context)


def _report_match(request: HttpRequest, match: Match) -> None:
    messages.success(
        request,
        f"Matched: {match.matched:,}. Only in the export: {match.only_there:,}. "
        f"Finished here and not confirmed: {match.only_here:,}.",
    )
    if match.left_out:
        messages.warning(request, LEFT_OUT)
    if match.disputed:
        messages.warning(
            request,
            f"In a payout file, but not paid by the platform's account: {match.disputed:,}. "
            "Show “Needing a decision”, and say of each whether it was paid.",
        )


def _filtered_visits(campaign: Campaign, filters: WorkFilterForm) -> QuerySet[Visit]:
    chosen = filters.cleaned_data if filters.is_valid() else {}
    visits = campaign.visits.filter(SHOWN.get(chosen.get("show", ""), HAS_WORK))
    if worker := chosen.get("worker"):
        is_named = Q(enrolment__worker__external_id=worker)
        visits = visits.filter(is_named | Q(enrolment__author__pseudonym=worker))
    comments = Prefetch("assignments", commented(), to_attr="commented")
    return visits.select_related("enrolment__worker").prefetch_related(comments).order_by("-pk")


@campaign_page("GET", "POST", tab="work")
def visit_detail(request: HttpRequest, campaign: Campaign, visit_id: int) -> HttpResponse:
    """Posting decides on the visit or its disputed pay, asks for its return, or grants a bonus."""
    visit = get_object_or_404(campaign.visits, pk=visit_id)
    action = request.POST.get("action")
    if action == "approve":
        approval.approve_now(visit)
        return redirect(request.path)
    if action == "dismiss":
        dismiss(visit)
        return redirect(request.path)
    if action in ("was_paid", "was_not_paid"):
        disputes.resolve(visit, was_paid=action == "was_paid")
        return redirect(request.path)

    asking = ReturnForm(request.POST if action == "return" else None, prefix="return")
    if asking.is_valid():
        with errors_on(asking, "reason"):
            disputes.ask_to_return(visit, **asking.cleaned_data)
            return redirect(request.path)

    refusal = RefusalForm(request.POST if action == "refuse" else None, prefix="refusal")
    if (shortest := marketplace_of(campaign).shortest_refusal) > 1:
        refusal.fields["reason"].help_text = f"At least {shortest} characters."
    if refusal.is_valid():
        with errors_on(refusal, "reason"):
            approval.refuse(visit, **refusal.cleaned_data)
            return redirect(request.path)

    key = secrets.token_hex(8)
    bonus = BonusForm(request.POST if action == "bonus" else None, initial={"key": key})
    if bonus.is_valid() and (earlier := approval.bonus_under(visit, bonus.cleaned_data["key"])):
        # Back keeps a form's key, and so would this page if it came back with an error.
        amount = money(earlier.cents, earlier.currency)
        messages.warning(request, GRANTED_BEFORE.format(amount=amount))
        return redirect(request.path)
    if bonus.is_valid():
        with errors_on(bonus, "cents"):
            approval.grant_bonus(visit, **bonus.cleaned_data)
            messages.success(request, "Granted the bonus.")
            return redirect(request.path)

    hits = with_shown_comments().filter(visit=visit, state=Assignment.State.SUBMITTED)
    answers = Answer.objects.filter(
        author=visit.enrolment.author_id, item__entries__hit__in=hits.values("hit")
    )
    may_ask = marketplace_of(campaign).asks_to_return and visit.error != disputes.ASKED
    context = {
        "campaign": campaign,
        "visit": visit,
        "hits": hits.order_by("pk"),
        "votes": Vote.objects.filter(assignments__in=hits, state=Vote.State.GIVEN).count(),
        "answers": answers.select_related("item", "verdict").order_by("pk"),
        # A form that was sent is shown with its errors, even if the work has been decided since.
        "refusal": refusal if refusal.is_bound or visit.state == State.SUBMITTED else None,
        "asking": asking
        if asking.is_bound or (may_ask and visit.state == State.SUBMITTED)
        else None,
        "is_disputed": campaign.visits.filter(disputes.DISPUTED, pk=visit.pk).exists(),
        "bonus": bonus if bonus.is_bound or visit.state in approval.PAYABLE else None,
    }
    return render(request, "hits/visit.html", context)
